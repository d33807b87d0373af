"""Finds for each column of a text file the narrowest type that holds every value unchanged."""

import polars as pl

from mage_project.storage.tables import Column
from mage_project.utils.readers.delimited import DelimitedFile
from mage_project.utils.values.conversion import Notation, convert
from mage_project.utils.values.dates import AmbiguousDates

_NARROWEST_FIRST = ("boolean", "bigint", "double precision", "date", "timestamp", "timestamptz")
# No leading zero and no plus: 00501 and +372 are codes.
_WHOLE = r"-?(0|[1-9][0-9]*)"
_DIGITS_OF_A_DOUBLE = 17


def infer_types(file: DelimitedFile) -> tuple[dict[str, str], list[str]]:
    """By a pass over the whole file. Also returns what the user should be told."""
    candidates: dict[str, list[str]] = {}
    notes = [f"its table starts below a title: {line[:60]}" for line in file.title[:1]]
    for rows in file.read(dict.fromkeys(file.names)):
        for name in file.names:
            values = rows.frame[name].str.strip_chars().replace("", None).drop_nulls()
            if values.is_empty():
                continue
            remaining = candidates.get(name, _NARROWEST_FIRST)
            try:
                candidates[name] = _holding(values, list(remaining), file.notation)
            except AmbiguousDates as doubt:
                candidates[name] = []
                notes.append(f"its column {name} stays text: {doubt}")
    return {name: [*candidates.get(name, ()), "text"][0] for name in file.names}, notes


def _holding(values: pl.Series, types: list[str], notation: Notation) -> list[str]:
    """One value rules out most types, at less cost than all of them would."""
    return [
        sql_type
        for sql_type in types
        if all(_holds(sql_type, some, notation) for some in (values.head(1), values))
    ]


def _holds(sql_type: str, values: pl.Series, notation: Notation) -> bool:
    match sql_type:
        case "bigint":
            looks_right = values.str.contains(f"^{_WHOLE}$").all()
        case "double precision":
            looks_right = _are_exact_doubles(values, notation.decimal_mark or ".")
        case "date":
            looks_right = not values.str.contains(r":|\d \d\d?\.\d\d(\.\d\d)?$").any()
        case _:
            looks_right = True
    # Every spelling of a date has a year of four digits or slashes; 1.2.10 is a version.
    if sql_type in ("date", "timestamp"):
        looks_right = looks_right and values.str.contains(r"\d{4}|/|:").all()
    return looks_right and not convert(values, Column("", sql_type).dtype, notation).has_nulls()


def _are_exact_doubles(values: pl.Series, mark: str) -> bool:
    group = r"[\s.]" if mark == "," else r"[\s,]"
    fraction = rf"({_WHOLE}|-?|-?[1-9]\d{{0,2}}({group}\d{{3}})+)[{mark}]\d+"
    number = rf"^(-?(0|[1-9]\d{{0,14}})|({fraction})([eE][-+]?\d+)?|-?[1-9][eE][-+]\d+)$"
    long = values.filter(values.str.len_bytes() > _DIGITS_OF_A_DOUBLE)
    digits = long.str.replace_all(r"[eE].*|\D", "").str.strip_chars("0").str.len_bytes()
    return values.str.contains(number).all() and (digits <= _DIGITS_OF_A_DOUBLE).all()
