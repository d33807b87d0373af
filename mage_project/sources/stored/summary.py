"""What `wayhouse status` says of each dataset. Quick to import."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from mage_project.services.dbt.runner import Dbt
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.sources.stored.days import overlaps
from mage_project.sources.stored.stock import Stock
from mage_project.storage.lake.folder import Lake
from mage_project.storage.postgres import builds, ledger
from mage_project.storage.postgres.database import Cursor, one_value
from mage_project.storage.postgres.tables.schema import named
from mage_project.storage.sources import Source
from mage_project.utils.text import some_of
from mage_project.utils.values.months import months_between

HEADER = ("dataset", "sources", "rows", "rejects", "filtered", "period", "lake", "tables")

_SIZE = """
    WITH tables AS (SELECT to_regclass(name) AS oid FROM unnest(%s::text[]) AS name)
    SELECT coalesce(sum(pg_total_relation_size(oid)), 0) FROM (
        TABLE tables UNION SELECT inhrelid FROM pg_inherits JOIN tables ON inhparent = oid
    ) AS with_partitions"""


def by_dataset(
    sources: Sequence[Source], stock: Stock, lake: Lake, cursor: Cursor | None
) -> Iterator[tuple[str, ...]]:
    """A row under HEADER for each. The last column is the size of the whole tables."""
    for dataset in dict.fromkeys(source.dataset for source in sources):
        group = [source for source in sources if source.dataset == dataset]
        counts = ("rows_loaded", "rows_rejected", "rows_filtered")
        totals = (len(group), *(sum(getattr(each, name) for each in group) for name in counts))
        days = [day for each in group for day in (each.first_day, each.last_day) if day]
        in_lake = filter(None, (stock.lake.sources.get(each.name) for each in group))
        yield (
            dataset,
            *(f"{total:,}" for total in totals),
            f"{min(days)} to {max(days)}" if days else "",
            _megabytes(sum(_bytes_in(lake, each) for each in in_lake)),
            _megabytes(_bytes_of_tables(cursor, group)) if cursor else "",
        )


def remarks(
    sources: Sequence[Source], pattern: str, settings: Settings, cursor: Cursor | None
) -> list[str]:
    """On gaps, days that are there twice, stale marts and refused files."""
    lines = [f"{series} lacks {some_of(months, 6)}." for series, months in _gaps(sources).items()]
    lines += [
        f"{one.name} and {other.name} cover the same days, so trips may count twice."
        for one, other in overlaps(sources)
    ]
    if not cursor:
        return lines
    dbt = Dbt(settings, warehouse(settings))
    modelled, project = filter(dbt.has_models, {each.dataset for each in sources}), dbt.checksum()
    if stale := [name for name in modelled if not builds.is_current(cursor, name, project)]:
        lines.append(f"The marts of {some_of(stale, 9)} are stale; `wayhouse build` builds them.")
    return lines + [
        f"{location} was refused by {dataset}: {reason}."
        for dataset, location, reason in ledger.refusals(cursor)
        if pattern == dataset or pattern in location
    ]


def _gaps(sources: Sequence[Source]) -> dict[str, list[str]]:
    """For each service or station, the months that are missing between its first and its last."""
    stored: dict[str, set[date]] = defaultdict(set)
    for source in (each for each in sources if each.is_named):
        if match := re.fullmatch(r"(.+)_([12]\d{3})[-_](0?[1-9]|1[0-2])", source.name):
            stored[match[1]].add(date(int(match[2]), int(match[3]), 1))
    gaps = {
        series: [f"{m:%Y-%m}" for m in months_between(min(months), max(months)) if m not in months]
        for series, months in stored.items()
    }
    return {series: months for series, months in gaps.items() if months}


def _bytes_in(lake: Lake, source: Source) -> int:
    with suppress(FileNotFoundError):
        return sum(path.stat().st_size for path in lake.files(source).values())
    return 0


def _bytes_of_tables(cursor: Cursor, sources: Sequence[Source]) -> int:
    names = {table for source in sources for table in source.raw_tables}
    return int(one_value(cursor, _SIZE, [named(name).as_string(cursor) for name in names]))


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
