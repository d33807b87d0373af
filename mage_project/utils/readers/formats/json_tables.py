"""Reads JSON Lines, a JSON list of objects, or GeoJSON as a table with a column for each key."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import plain_stem, read_json, read_utf8
from mage_project.utils.readers import headers
from mage_project.utils.readers.formats.cells import CellTypes, cell_text
from mage_project.utils.readers.formats.choosing import chosen_table
from mage_project.utils.readers.lines import BAD_BYTES, Chunk, TextFile, has_bad_bytes, printable
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.rows import LINE, Rows, rejects_frame
from mage_project.utils.readers.tabular_file import Piece, TabularFile
from mage_project.utils.values.conversion import Types
from mage_project.utils.values.json_texts import json_text, jsonb_problem, parse_json
from mage_project.utils.values.notation import Hints

_RECORDS_IN_A_BATCH = 20_000
_COMMENTS = rb"\s*+((//|#|```)[^\r\n]*+\s*+)*+"  # not JSON, but they don't make a file CSV
_JSON = re.compile(_COMMENTS + rb'(\{\s*["}]|\[\s*(\{|\]\s*$))')
# A first line that ends in a bracket, comma or colon goes on in the next.
_JSON_LINES = re.compile(_COMMENTS + rb"\{([^\r\n]*[^\s\[,:])?[ \t]*[\r\n]\s*\{")


class _Record(NamedTuple):
    line: int
    value: Any
    text: str | None = None
    problem: str | None = None


def is_json_table(path: Path, reading: ReadingOptions) -> bool:
    """Looks closely, as a CSV header may start with a bracket too."""
    return bool(_JSON.match(next(read_utf8(path, reading.encoding), b"")))


class JsonFile(TabularFile):
    """A record's LINE is its line in JSON Lines, and otherwise its position."""

    def __init__(self, path: Path, reading: ReadingOptions, hints: Hints) -> None:
        self.text = TextFile(path, reading.encoding)
        self._listed: list[Any] | None = None
        notes: list[str] = []
        is_named_lines = re.search(
            r"\.(jsonl|ndjson)", path.name.lower()[len(plain_stem(path.name)) :]
        )
        if is_named_lines or _JSON_LINES.match(next(read_utf8(path, reading.encoding))):
            self.text.first_lines()  # refuses another encoding
        else:
            document = read_json(path, reading.encoding, parse_float=Decimal)
            self._listed, notes = _list_in(document, reading.sheet)
        types = CellTypes()
        for records in self._batches():
            for record in records:
                types.add(_cells(record.value).items())
                limits.check_column_count(len(types.seen))
        self._keys = dict(zip(headers.distinct_names(list(types.seen)), types.seen, strict=True))
        if not self._keys:
            raise Refused("it is JSON, but holds no objects to make rows of")
        super().__init__(dict.fromkeys(self._keys, pl.String()), reading, hints)
        self.declared = {n: kind for n, key in self._keys.items() if (kind := types.declared(key))}
        self.notes += notes

    def pieces(self) -> Iterator[Piece]:
        return (partial(self._rows, records) for records in self._batches())

    def _batches(self) -> Iterator[list[_Record]]:
        if self._listed is None:
            yield from map(_records_in, self.text.chunks())
            return
        for start in range(0, len(self._listed), _RECORDS_IN_A_BATCH):
            values = self._listed[start : start + _RECORDS_IN_A_BATCH]
            yield [_Record(line, value) for line, value in enumerate(values, start + 1)]

    def _rows(self, records: list[_Record], _: Types) -> Rows:
        columns = [(name, key, self.declared.get(name)) for name, key in self._keys.items()]
        rows, rejects = [], []
        for record in records:
            cells = _cells(record.value)
            try:
                row = [cell_text(cells.get(key), kind) for _, key, kind in columns]
                problem = record.problem or self._problem_with(record, row)
            except RecursionError:
                problem = "it is nested too deeply"
            if problem:
                rejects.append((record.line, problem, _text(record)))
            else:
                rows.append((*row, record.line))
        frame = pl.DataFrame(rows, {**self.schema, LINE: pl.Int64()}, orient="row")

        def texts_at(lines: Any) -> dict[int, str]:
            return {record.line: _text(record) for record in records if record.line in lines}

        return Rows(frame, rejects_frame(rejects), len(records), texts_at)

    def _problem_with(self, record: _Record, row: list[str | None]) -> str | None:
        if not isinstance(record.value, dict):
            return "it is not a JSON object"
        for name, text in zip(self.names, row, strict=True):
            is_checked = text and (self.declared.get(name) == "jsonb" or has_bad_bytes(text))
            if text and is_checked and (problem := jsonb_problem(text)):
                return f"{name} {problem}"
        return None


def _records_in(chunk: Chunk) -> list[_Record]:
    records = []
    for line, ended in enumerate(chunk.texts(), chunk.first_line):
        if not (text := ended.rstrip("\r\n")).strip():
            continue
        try:
            problem = BAD_BYTES if has_bad_bytes(text) else None
            records.append(_Record(line, None if problem else parse_json(text), text, problem))
        except (ValueError, ArithmeticError, RecursionError) as error:
            if not ended.endswith(("\n", "\r")):
                raise Refused(f"it is cut off in the middle of line {line:,}") from None
            records.append(
                _Record(line, None, text, f"it is not JSON ({getattr(error, 'msg', error)})")
            )
    return records


def features_in_degrees(collection: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """Returns the features of GeoJSON in longitude and latitude, and notes."""
    if not collection.get("crs"):
        return collection["features"], []
    from mage_project.utils.readers.formats.coordinates import convert_features  # slow to import

    return collection["features"], convert_features(collection)


def _list_in(document: Any, wanted: str | None) -> tuple[list[Any], list[str]]:
    """Finds the rows, which a service often wraps in an object. Also returns notes."""
    if isinstance(document, list):
        return document, []
    if document.get("type") == "FeatureCollection" and isinstance(document.get("features"), list):
        return features_in_degrees(document)
    if rows := _as_pandas_saves(document):
        return rows, []
    lists = [
        key
        for key, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    if not lists:
        return [document], []
    key = chosen_table(lists, wanted, "list")
    others = ", ".join(each for each in document if each != key)
    return document[key], [f"its rows are those of {key}; left out: {others}"] if others else []


def _as_pandas_saves(document: dict[str, Any]) -> list[dict[str, Any]]:
    """By default, pandas saves an object for each column, whose keys are the row numbers."""
    columns = list(document.values())
    if not columns or not all(
        isinstance(c, dict) and c.keys() == columns[0].keys() for c in columns
    ):
        return []
    numbers = columns[0] if all(map(str.isdecimal, columns[0])) else ()
    return [{name: column[number] for name, column in document.items()} for number in numbers]


def _cells(value: Any) -> dict[str, Any]:
    """A GeoJSON feature's cells are its properties, with its id and its geometry."""
    if not isinstance(value, dict):
        return {}
    properties = value.get("properties") or {}
    if (
        value.get("type") != "Feature"
        or "geometry" not in value
        or not isinstance(properties, dict)
    ):
        return value
    own = (key for key in value if key not in ("type", "properties", "bbox"))
    return properties | {f"feature_{k}" if k in properties else k: value[k] for k in own}


def _text(record: _Record) -> str:
    if record.text:
        return printable(record.text)
    try:
        return json_text(record.value).encode(errors="backslashreplace").decode()
    except RecursionError:
        return ""
