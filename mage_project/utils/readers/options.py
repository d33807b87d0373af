"""The options that settle what a file leaves open.

Each field is an option of `load` and `trigger` and a pipeline variable, and is kept with a source.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from mage_project.utils.errors import WayhouseError

SQL_TYPES = (
    *("text", "boolean", "smallint", "integer", "bigint", "double precision"),
    *("date", "time", "timestamp", "timestamptz", "uuid", "jsonb"),
)
_OTHER_NAMES = {
    "int": "integer",
    "bool": "boolean",
    "json": "jsonb",
    **dict.fromkeys(["double", "float", "float8"], "double precision"),
}
_MOST_DIGITS = 38


def _option(help_text: str, *choices: str) -> Any:
    return field(default=None, metadata={"help": help_text, "choices": choices})


def _flag(help_text: str) -> Any:
    return field(default=False, metadata={"help": help_text, "choices": ("true", "false")})


@dataclass(frozen=True)
class ReadingOptions:
    """`help` is shown by the command. A field whose default is False is a flag."""

    max_rejects: int | None = _option("Take a file with up to this many unreadable rows.")
    encoding: str | None = _option("The encoding of text that is not UTF-8, such as cp1252.")
    dates: str | None = _option("dmy or mdy: whether 05/02/2024 has the day first.", "dmy", "mdy")
    years_from: int | None = _option("The earliest year that two digits stand for, such as 1950.")
    timezone: str | None = _option(
        "ignore or convert: what to do with a zone on a wall-clock time.", "ignore", "convert"
    )
    decimal: str | None = _option("point or comma: the decimal mark.", "point", "comma")
    quotes: str | None = _option(
        "csv or none: whether quotes enclose values or are plain text.", "csv", "none"
    )
    null: str | None = _option("What stands for no value, with commas between, such as -,-999.")
    header: bool = _flag("A table's first row holds its names, although it looks like data.")
    no_header: bool = _flag("A table has no header; its columns become column_1, column_2, ...")
    sheet: str | None = _option("The sheet of a workbook, layer of a GeoPackage or list in JSON.")
    types: str | None = _option("The types of a table's columns, such as zip=text,n=bigint.")

    @classmethod
    def of(cls, given: Mapping[str, str]) -> Self:
        """Reads and checks the options that were given, each as text that is not empty."""
        values: dict[str, Any] = {}
        for option in fields(cls):
            if not (text := given.get(option.name)):
                continue
            flag, choices = f"--{option.name.replace('_', '-')}", option.metadata["choices"]
            if choices and (text := text.lower()) not in choices:
                raise WayhouseError(f"{flag} takes {' or '.join(choices)}, not {text!r}.")
            if option.type == int | None:
                if not text.isdecimal():
                    raise WayhouseError(f"{flag} takes a whole number, not {text!r}.")
                values[option.name] = int(text)
            else:
                values[option.name] = text == "true" if option.type is bool else text
        return cls(**values)

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise WayhouseError(
                f"--encoding takes a name such as cp1252 or utf-16-le, not {self.encoding!r}."
            ) from None
        if self.header and self.no_header:
            raise WayhouseError("Give either --header or --no-header.")
        if self.years_from is not None and not 1000 <= self.years_from <= 9900:
            raise WayhouseError("--years-from takes a year of four digits, such as 1950.")
        self.column_types()

    def null_texts(self) -> list[str]:
        return [text.strip() for text in self.null.split(",")] if self.null else []

    def column_types(self) -> dict[str, str]:
        """Returns the SQL types that `types` gives, by column name."""
        pairs = re.findall(r"([^=]*)=?((?:\([^)]*\)|[^,])*),?", self.types or "")
        return {name.strip(): _sql_type(name, given) for name, given in pairs if name or given}


def _sql_type(name: str, given: str) -> str:
    sql_type = " ".join(given.lower().split())
    sql_type = _OTHER_NAMES.get(sql_type, sql_type)
    digits = re.fullmatch(r"(?:numeric|decimal) ?\( ?([1-9][0-9]?) ?, ?([0-9]{1,2}) ?\)", sql_type)
    if digits and int(digits[2]) <= int(digits[1]) <= _MOST_DIGITS:
        return f"numeric({digits[1]},{int(digits[2])})"
    if sql_type not in SQL_TYPES:
        raise WayhouseError(
            f"--types takes pairs such as zip=text,n=bigint, and {given!r} is no type for "
            f"{name.strip()!r}; there are {', '.join(SQL_TYPES)} and numeric(digits,decimals)."
        )
    return sql_type


NO_OPTIONS = ReadingOptions()
