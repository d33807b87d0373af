"""Reads several tables side by side, by a key of whole numbers, without holding any of them."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import polars as pl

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
        if not keys.is_sorted():
            raise OutOfOrder
        last = keys.tail(1)
        yield frame


def _is_enough(keys: pl.Series) -> bool:
    return len(keys) >= ROWS_AT_ONCE and keys[0] != keys[-1]


class _Run(NamedTuple):
    """One frame, sorted and put aside."""

    path: Path
    first: int
    last: int


def sorted_on_disk(
    frames: Iterable[pl.DataFrame], key: str, scratch: Path
) -> Iterator[pl.DataFrame]:
    """Rows with equal keys keep their order."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    runs: list[_Run] = []
    some_keys: list[int] = []
    for frame in frames:
        yield frame.clear()  # so that even a table with no rows shows its columns
        if frame.height:
            in_order = frame.sort(key, maintain_order=True)
            runs.append(_Run(folder / f"{len(runs)}.arrow", in_order[key][0], in_order[key][-1]))
            in_order.write_ipc(runs[-1].path)
            some_keys += [*in_order[key].gather_every(_SAMPLING_STEP), runs[-1].last]
    starts = sorted(some_keys)[:: ROWS_AT_ONCE // _SAMPLING_STEP]
    for first, end in pairwise(sorted({*starts, max(some_keys, default=0) + 1})):
        pieces = (
            _between(r.path, key, first, end) for r in runs if r.first < end and r.last >= first
        )
        yield pl.concat(pieces, rechunk=True).sort(key, maintain_order=True)


def _between(path: Path, key: str, first: int, end: int) -> pl.DataFrame:
    frame = pl.read_ipc(path, memory_map=True, rechunk=False)
    start, stop = frame[key].search_sorted([first, end], "left")
    return frame[start:stop]
