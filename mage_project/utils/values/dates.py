"""Dates as people spell them. The order of day and month is read from the file, never guessed."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

import polars as pl

from mage_project.utils.errors import Refused
from mage_project.utils.readers.rows import null_where

_24_HOURS = (" %H:%M:%S", " %H:%M", "T%H:%M:%S%.f", " %H:%M:%S%.f", "T%H:%M")
_OTHER_TIMES = (
    "",
    " %I:%M:%S %p",
    " %I:%M %p",
    ", %H:%M:%S",
    ", %I:%M:%S %p",
    " %H.%M.%S",
    " %H.%M",
)
_NAMED_MONTHS = ("%d %B %Y", "%d-%b-%Y", "%B %d, %Y", "%B %d %Y", "%Y %B %d", "%d-%b-%y")
# No country puts the month first between dots.
_PLAIN_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y", *_NAMED_MONTHS)
_DAY_FIRST = ("%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y")
_MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y")
_C_LIBRARY = "%b %d %H:%M:%S %Y"  # Mon Aug  2 18:23:45 2021
_WITH_OFFSET = [f"%Y-%m-%d{time}%#z" for time in _24_HOURS]

_EITHER_ORDER = r"^\d\d?(/\d\d?/(\d{4}|\d\d)|-\d\d?-\d{4})\b"
_OVER_12, _UP_TO_12 = r"(1[3-9]|2\d|3[01])", r"(0?[1-9]|1[0-2])"


class AmbiguousDates(Refused):
    pass


def is_day_first(texts: Iterable[str]) -> bool | None:
    """By the dates that can be read only one way; None if there are none, or both kinds."""

    def holds(text: str, first: str, second: str) -> bool:
        date = rf"(^|[^0-9/-]){first}(/{second}/(\d{{4}}|\d\d)|-{second}-\d{{4}})\b"
        return bool(pl.Series([text]).str.contains(date).any())

    day_first = month_first = False
    for text in texts:
        day_first = day_first or holds(text, _OVER_12, _UP_TO_12)
        month_first = month_first or holds(text, _UP_TO_12, _OVER_12)
    return None if day_first == month_first else day_first


def wall_clock_times(text: pl.Series, day_first: Callable[[], bool | None]) -> pl.Series:
    """Null where the text is no date, or names a time zone."""
    times = _parse(text, [_C_LIBRARY, *_with_times(_PLAIN_DATES)], pl.Datetime("us"))
    if times.null_count() == text.null_count():
        return times
    undecided = text.filter(text.str.contains(_EITHER_ORDER))
    if undecided.is_empty():
        return times
    by_day, by_month = (_with_times(dates) for dates in (_DAY_FIRST, _MONTH_FIRST))
    if (order := day_first()) is None:
        both_ways = _parse(undecided, by_day, times.dtype).ne_missing(
            _parse(undecided, by_month, times.dtype)
        )
        if both_ways.any():
            raise AmbiguousDates(
                f"the date {undecided.filter(both_ways)[0]!r} is ambiguous, as the file does not "
                "settle whether the day or the month comes first; save its dates as YYYY-MM-DD"
            )
    return times.fill_null(_parse(text, by_day if order else by_month, times.dtype))


def instants(text: pl.Series) -> pl.Series:
    """Null where the text is not an ISO time with an offset."""
    with_offset = null_where(~text.str.contains(r":\d\d.*[-+ZC]"), text)
    return _parse(with_offset.str.replace(r" ?UTC$", "Z"), _WITH_OFFSET, pl.Datetime("us", "UTC"))


def _with_times(dates: Iterable[str]) -> list[str]:
    return [date + time for date in dates for time in _24_HOURS + _OTHER_TIMES]


def _parse(text: pl.Series, formats: list[str], dtype: pl.DataType) -> pl.Series:
    """Each value by the first format that fits it."""
    times = pl.repeat(None, len(text), dtype=dtype, eager=True)
    open_rows = text.is_not_null().arg_true()
    for format_ in _likeliest_first(text.drop_nulls(), formats):
        parsed = _parse_as(text.gather(open_rows), format_)
        if len(open_rows) == len(text):
            times = parsed
        elif parsed.null_count() < len(parsed):
            times = times.scatter(open_rows, parsed)
        open_rows = open_rows.filter(parsed.is_null())
        if open_rows.is_empty():
            break
    return times.alias(text.name)


def _likeliest_first(text: pl.Series, formats: list[str]) -> Iterator[str]:
    """A file mostly keeps to the format of its first date, so the others seldom need a pass."""
    if not text.is_empty():
        yield from (each for each in formats if _parse_as(text.head(1), each).is_not_null().any())
        yield from formats


def _parse_as(text: pl.Series, format_: str) -> pl.Series:
    if format_ == _C_LIBRARY:  # three times as fast with no weekday and the day padded
        text = text.str.slice(4).str.replace("  ", " 0", literal=True)
    times = text.str.to_datetime(format_, time_unit="us", strict=False, cache=False)
    # %Y also takes the 24 of 1.5.24, as the year 24.
    is_early = times < pl.Series([datetime(1000, 1, 1)]).cast(times.dtype)
    return null_where(is_early & ~text.str.contains("[0-9]{4}"), times) if is_early.any() else times
