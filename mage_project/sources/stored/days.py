"""The days that a source covers: whether they fit its name, and whether another has them too."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from itertools import combinations
from pathlib import Path

from mage_project.storage.sources import Source

_STRAY_SHARE = 0.2
"""A day with under this share of a usual day's rows holds only strays."""
_LONGEST_GAP_DAYS = 7
_DAY_US = 24 * 3600 * 10**6


def with_days(source: Source, path: Path | None, column: str) -> Source:
    """Sets its first and last day: the stretch of busy days around its middle row."""
    import numpy as np
    import pyarrow.parquet as pq

    if not path or column not in (file := pq.ParquetFile(path)).schema_arrow.names:
        return source
    counts: dict[int, int] = defaultdict(int)
    with file:
        for batch in file.iter_batches(2**18, columns=[column], use_threads=False):
            if times := batch[column].drop_null():
                days = times.to_numpy().view(np.int64) // _DAY_US
                for day in (by_day := np.bincount(days - (low := days.min()))).nonzero()[0]:
                    counts[int(low + day)] += int(by_day[day])
    if not counts:
        return source
    days = np.array(sorted(counts))
    rows = np.array([counts[day] for day in days])
    middle = np.searchsorted(rows.cumsum(), rows.sum() / 2)
    busy = days[rows >= rows[middle] * _STRAY_SHARE]
    stretches = np.split(busy, np.flatnonzero(np.diff(busy) > _LONGEST_GAP_DAYS) + 1)
    stretch = next(each for each in stretches if days[middle] in each)
    first, last = (np.datetime64(int(day), "D").item() for day in stretch[[0, -1]])
    return replace(source, first_day=first, last_day=last) if isinstance(last, date) else source


def overlaps(sources: Iterable[Source]) -> list[tuple[Source, Source]]:
    """The pairs of taxi sources that have trips of one service on the same days."""
    by_table = defaultdict(list)
    for source in sources:
        if source.dataset == "taxi" and source.first_day:
            by_table[source.raw_tables[0]].append(source)
    pairs = (pair for group in by_table.values() for pair in combinations(group, 2))
    return [pair for pair in pairs if _share_days(*pair)]


def _share_days(one: Source, other: Source) -> bool:
    """A single day at the edge is a month's last trips, unless it is all that a source has."""
    assert one.first_day and one.last_day and other.first_day and other.last_day
    shared = min(one.last_day, other.last_day) - max(one.first_day, other.first_day)
    is_one_day = one.first_day == one.last_day or other.first_day == other.last_day
    return shared.days >= (0 if is_one_day else 1)
