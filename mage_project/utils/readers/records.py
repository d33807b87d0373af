"""Turns the records of a JSON document into typed rows and rejects."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl

from mage_project.utils.readers.lines import printable
from mage_project.utils.readers.rows import LINE, Rows, rejects_frame, split_off_problems
from mage_project.utils.values.conversion import Types, convert_frame
from mage_project.utils.values.notation import Notation


def convert_records(
    records: Sequence[Any],
    fields_of: Callable[[Any], Mapping[str, Any]],
    types: Types,
    required: Sequence[str],
) -> Rows:
    """A record's LINE is its position. `fields_of` may fail on a record of another shape."""
    texts = [_texts(record, fields_of, types) for record in records]
    frame = pl.DataFrame(texts, schema=dict.fromkeys(types, pl.String), orient="row")
    numbered = frame.with_row_index(LINE, 1)
    sound, problems = split_off_problems(convert_frame(numbered, types, Notation(), required))
    rejects = ((line, problem, json.dumps(records[line - 1])) for line, problem in problems)
    return Rows(sound, rejects_frame(rejects), len(records))


def _texts(
    record: Any, fields_of: Callable[[Any], Mapping[str, Any]], types: Types
) -> list[str | None]:
    try:
        values = [*map(fields_of(record).get, types)]
    except (LookupError, TypeError, ValueError, AttributeError):
        values = [None] * len(types)
    return [
        None if value is None else printable(str(value).encode(errors="backslashreplace"))
        for value in values
    ]
