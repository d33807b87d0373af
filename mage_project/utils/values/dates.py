"""Dates as people spell them. The order of day and month, and the century, are never guessed."""

import re
from datetime import datetime
from functools import cache

import polars as pl

from mage_project.utils.readers.rows import null_where
from mage_project.utils.values.notation import Ambiguous, Notation

# %1 and %2 are the day and the month, in an order that the file must show.
_DATES = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"),
    *("%1/%2/%Y", "%1-%2-%Y", "%1.%2.%Y", "%1. %2. %Y", "%1/%2/%y", "%1.%2.%y"),
    *("%d %B %Y", "%d. %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y", "%Y %B %d"),
    *("%d-%B-%y", "%d %B %y"),
)
_CLOCKS = (
    *("%H:%M:%S", "%H:%M", "%H:%M:%S%.f", "%H.%M.%S", "%H.%M"),
    *("%I:%M:%S %p", "%I:%M %p", "%I:%M:%S%p", "%I:%M%p", "%I:%M:%S%.f %p"),
)
_TIMES = ("", *(joint + clock for joint in (" ", "T", ", ") for clock in _CLOCKS))
_C_LIBRARY = "%a %b %d %H:%M:%S %Y"  # Mon Aug  2 18:23:45 2021
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*"
_PATTERNS = {
    **dict.fromkeys(["%1", "%2", "%d", "%m", "%H", "%I"], "[0-9]{1,2}"),
    **dict.fromkeys(["%y", "%M", "%S"], "[0-9]{2}"),
    **dict.fromkeys(["%B", "%b"], _MONTH),
    **{"%Y": "[0-9]{4}", "%.f": r"\.[0-9]+", "%p": "[AaPp][Mm]", "%a": "[A-Za-z]{3}"},
    **{".": r"\.", " ": " +"},
}
_ZONE = " ?(Z|UTC|GMT|(?:UTC|GMT)?[-+][0-9]{2}(?::?[0-9]{2})?)"
_ZONED = f"^(.*:[0-9]{{2}}(?:\\.[0-9]+)?(?: ?[AP]M)?){_ZONE}$"
_NO_NOTATION = Notation()


class MarkedWithAZone(Ambiguous):
    pass


@cache
def _pattern(*formats: str) -> str:
    parts = re.split(r"(%\.?\w|[. ])", "|".join(formats))
    return f"(?:{''.join(_PATTERNS.get(part, part) for part in parts)})"


_WALL_CLOCK = f"(?:{_pattern(*_DATES)}{_pattern(*_TIMES)}|{_pattern(_C_LIBRARY)})"
LIKE_A_DATE = f"{_WALL_CLOCK}(?:{_ZONE})?"
ONLY_A_DATE = f"^{_pattern(*_DATES)}$"
LIKE_A_TIME = _pattern(*(clock for clock in _CLOCKS if ":" in clock))


def wall_clock_times(text: pl.Series, notation: Notation) -> pl.Series:
    """Null where the text is no date. A time that names its zone needs --timezone."""
    times = _parse(text, notation)
    if times.null_count() == text.null_count() or not text.str.contains(_ZONED).any():
        return times
    as_written, in_utc = _zoned_times(text, notation)
    return times.fill_null(without_zone(as_written, in_utc, text, notation))


def instants(text: pl.Series, notation: Notation = _NO_NOTATION) -> pl.Series:
    """Null where the text is not a time with a zone."""
    return _zoned_times(text, notation)[1]


def without_zone(
    as_written: pl.Series, moments: pl.Series, given: pl.Series, notation: Notation
) -> pl.Series:
    """Chooses between the clock time that is written and that on the dataset's own clock."""
    zone, choice = notation.hints.time_zone, notation.reading.timezone
    converted = moments.dt.convert_time_zone(zone or "UTC").dt.replace_time_zone(None)
    differs = (converted != as_written) if zone else as_written.is_not_null()
    if not choice and differs.any():
        raise MarkedWithAZone(
            given.name,
            given.filter(differs).head(1).cast(pl.String).item(),
            "it is marked with a time zone, which some programs add to a wall-clock time; pass "
            "--timezone ignore to keep the time as it is written, or --timezone convert to "
            f"convert it to {zone or 'UTC'}",
        )
    return converted if choice == "convert" else as_written


def times_of_day(text: pl.Series) -> pl.Series:
    on_a_day = "2000-01-01 " + null_where(~text.str.contains(f"^{LIKE_A_TIME}$"), text)
    return _parse(on_a_day, _NO_NOTATION).dt.time().alias(text.name)


def _zoned_times(text: pl.Series, notation: Notation) -> tuple[pl.Series, pl.Series]:
    """Returns the times as they are written, and in UTC."""
    zoned = null_where(~text.str.contains(_ZONED), text)
    clock = zoned.str.replace(f"{_ZONE}$", "")
    as_written = _parse(clock, notation)
    zones = zoned.str.slice(clock.str.len_chars().fill_null(0))
    minutes = {zone: _minutes_ahead(zone) for zone in zones.drop_nulls().unique()}
    ahead = zones.replace_strict(minutes, default=None, return_dtype=pl.Int64).cast(pl.Int64)
    in_utc = as_written - (ahead * 60_000_000).cast(pl.Duration("us"))
    return null_where(in_utc.is_null(), as_written), in_utc.dt.replace_time_zone("UTC")


def _minutes_ahead(zone: str) -> int | None:
    if not (offset := re.search(r"([-+])(\d\d):?(\d\d)?", zone)):
        return 0
    hours, minutes = int(offset[2]), int(offset[3] or 0)
    return (hours * 60 + minutes) * int(f"{offset[1]}1") if hours < 24 and minutes < 60 else None


def _parse(text: pl.Series, notation: Notation) -> pl.Series:
    """A file mostly keeps to the format of its first date, so one pass is usually enough."""
    times = pl.repeat(None, len(text), dtype=pl.Datetime("us"), eager=True).alias(text.name)
    if format_ := _format_of(text.drop_nulls().head(1).to_list()):
        times = _parse_as(text, format_, notation)
    if times.null_count() == text.null_count():
        return times
    open_rows = (times.is_null() & text.str.contains(f"^{_WALL_CLOCK}$")).arg_true()
    while format_ := _format_of((rest := text.gather(open_rows)).head(1).to_list()):
        fits = rest.str.contains(f"^{_pattern(format_)}$")
        times = times.scatter(
            open_rows.filter(fits), _parse_as(rest.filter(fits), format_, notation)
        )
        open_rows = open_rows.filter(~fits)
    return times


def _format_of(texts: list[str]) -> str | None:
    for text in texts:
        for day in (each for each in _DATES if re.match(_pattern(each), text)):
            for time in _TIMES:
                if re.fullmatch(_pattern(day + time), text):
                    return day + time
        if re.fullmatch(_pattern(_C_LIBRARY), text):
            return _C_LIBRARY
    return None


def _parse_as(text: pl.Series, format_: str, notation: Notation) -> pl.Series:
    by_day = format_.replace("%1", "%d").replace("%2", "%m")
    by_month = format_.replace("%1", "%m").replace("%2", "%d")
    day_first = True if by_day == by_month else notation.is_day_first(text.name)
    if day_first is None and format_.startswith("%1."):
        day_first = True  # no country puts the month first between dots
    times = _strptime(text, by_day if day_first else by_month)
    if day_first is None and (differs := times.ne_missing(_strptime(text, by_day))).any():
        raise Ambiguous(
            text.name,
            text.filter(differs)[0],
            "the file does not show whether the day or the month comes first; "
            "pass --dates dmy or --dates mdy",
        )
    return _in_their_century(times, text, notation) if "%y" in format_ else times


def _strptime(text: pl.Series, format_: str) -> pl.Series:
    if format_ == _C_LIBRARY:  # three times as fast with no weekday and the day padded
        text, format_ = text.str.slice(4).str.replace("  ", " 0", literal=True), format_[3:]
    times = text.str.to_datetime(format_, time_unit="us", strict=False, cache=False)
    # %Y also takes the 24 of 1.5.24 as the year 24, and years that few programs can hold.
    is_odd = ~times.is_between(datetime(1000, 1, 1), datetime.max)
    if not is_odd.any():
        return times
    is_early = times.is_between(datetime.min, datetime.max) & text.str.contains("0[0-9]{3}")
    return null_where(is_odd & ~is_early, times)


def _in_their_century(times: pl.Series, text: pl.Series, notation: Notation) -> pl.Series:
    if not times.count():
        return times
    if not (first := notation.reading.years_from or notation.hints.years_from):
        raise Ambiguous(
            text.name,
            text.filter(times.is_not_null())[0],
            "its year has two digits; pass the earliest year that is meant, such as "
            "--years-from 1950",
        )
    years = times.dt.year()
    moved = times.dt.offset_by((first + (years - first) % 100 - years).cast(pl.String) + "y")
    return null_where(moved.dt.day() != times.dt.day(), moved)  # 1900 had no 29 February
