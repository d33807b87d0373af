"""Reads several tables side by side, by a key of whole numbers, without holding any of them."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

ROWS_AT_ONCE = 50_000
_SAMPLING_STEP = 1000


class OutOfOrder(Exception):
    pass


def side_by_side(
    tables: Sequence[Iterator[pl.DataFrame]], key: str
) -> Iterator[list[pl.DataFrame]]:
    """Yields every table's rows for one stretch of keys after another, so no key is in two.

    Each table is at least one frame, and its keys must not fall.
    """
    unread = {number: _rising(frames, key) for number, frames in enumerate(tables)}
    held = [next(frames) for frames in unread.values()]
    while unread:
        for number, frames in list(unread.items()):
            while not _is_enough(held[number][key]):
                if (frame := next(frames, None)) is None:
                    del unread[number]
                    break
                held[number] = pl.concat([held[number], frame])
        # A table's last key may go on in its next frame, so it waits.
        end = min((held[number][key][-1] for number in unread), default=None)
        cuts = [len(f) if end is None else f[key].search_sorted(end, "left") for f in held]
        yield [frame[:cut] for frame, cut in zip(held, cuts, strict=True)]
        held = [frame[cut:] for frame, cut in zip(held, cuts, strict=True)]


def _rising(frames: Iterable[pl.DataFrame], key: str) -> Iterator[pl.DataFrame]:
    last = pl.Series(dtype=pl.Int64)
    for frame in frames:
        keys = pl.concat([last, frame[key]])
        if (keys < keys.shift()).any():
            raise OutOfOrder
        last = keys.tail(1)
        yield frame


def _is_enough(keys: pl.Series) -> bool:
    return len(keys) >= ROWS_AT_ONCE and keys[0] != keys[-1]


def sorted_on_disk(
    frames: Iterable[pl.DataFrame], key: str, scratch: Path
) -> Iterator[pl.DataFrame]:
    """Each frame is sorted and put aside, and then gives its piece to each stretch of keys.

    Rows with equal keys keep their order.
    """
    folder = Path(tempfile.mkdtemp(dir=scratch))
    runs: list[Path] = []
    some_keys: list[int] = []
    for frame in frames:
        yield frame.clear()  # so that even a table with no rows shows its columns
        in_order = frame.sort(key, maintain_order=True).rechunk()
        runs.append(folder / f"{len(runs)}.arrow")
        in_order.write_ipc(runs[-1], compat_level=pl.CompatLevel.oldest())
        some_keys.extend(in_order[key].gather_every(_SAMPLING_STEP))
    starts = sorted(set(sorted(some_keys)[:: ROWS_AT_ONCE // _SAMPLING_STEP]))
    for stretch in zip(*(_pieces(run, key, starts) for run in runs), strict=True):
        rows = pa.concat_tables(
            _mapped(run).take(np.arange(a, b)) for run, a, b in stretch if a < b
        )
        yield pl.DataFrame(rows.combine_chunks()).sort(key, maintain_order=True)


def _pieces(run: Path, key: str, starts: list[int]) -> list[tuple[Path, int, int]]:
    keys = _mapped(run)[key].to_numpy()
    return [(run, *rows) for rows in pairwise([*np.searchsorted(keys, starts), len(keys)])]


def _mapped(run: Path) -> pa.Table:
    with pa.memory_map(str(run)) as file:
        return pa.ipc.open_file(file).read_all()
