"""Judges pNEUMA's lines one by one: whole, broken in two, or cut off."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mage_project.utils.errors import Refused
from mage_project.utils.readers.lines import (
    BAD_BYTES,
    TextFile,
    count_bytes,
    has_bad_bytes,
    printable,
)

_SAMPLE_WIDTH = 6
_MAX_TRACK_ID = 2**31 - 1
_NUMBER_BYTES = b"0123456789.-+eE "
_BROKEN = "the line is broken in two; see also line {:,}"


@dataclass
class Line:
    number: int
    text: bytes
    track: dict[str, Any] = field(default_factory=dict)
    samples: bytes = b""
    sample_count: int = 0
    problem: str | None = None


class LineSplitter:
    def __init__(self, separator: bytes, track_fields: list[str], has_index: bool) -> None:
        self.separator, self.track_fields, self.has_index = separator, track_fields, has_index
        self.padding = b' \t"' + separator
        self.first_lines: dict[int, int] = {}

    def split_file(self, file: TextFile, first_row: int) -> Iterator[list[Line]]:
        """A chunk's last line waits for the next chunk, which may show it to be half of one."""
        lines: list[Line] = []
        for whole_chunk in file.chunks():
            chunk = whole_chunk.from_line(first_row)
            for number, text in enumerate(chunk.lines(), chunk.first_line):
                if text.lstrip(self.padding):
                    lines.append(self._judge(Line(number, text), lines[-1] if lines else None))
            if chunk.is_unfinished() and lines and chunk.data.endswith(lines[-1].text):
                self._refuse_if_cut_off(lines)
            if len(lines) > 2:
                yield lines[:-2]
                lines = lines[-2:]
        yield lines

    def _judge(self, line: Line, previous: Line | None) -> Line:
        try:
            self._split(line)
        except ValueError as error:
            line.problem = str(error)
        if previous and self._is_second_half(line, previous):
            line.problem = _BROKEN.format(previous.number)
            previous.problem = _BROKEN.format(line.number)
        if not line.problem:
            first = self.first_lines.setdefault(line.track["track_id"], line.number)
            if first != line.number:
                line.problem = f"track {line.track['track_id']} is already on line {first:,}"
        return line

    def _split(self, line: Line) -> None:
        text = line.text.replace(b'"', b"") if b'"' in line.text else line.text
        if self.separator != b"," and b"," in text:
            text = text.replace(b",", b".")
        *track, samples = text.split(self.separator, 4 + self.has_index)[self.has_index :] or [b""]
        line.samples = samples.rstrip(self.padding)
        if len(track) < 4 or not line.samples:
            raise ValueError("it has no samples")
        line.sample_count, surplus = divmod(
            count_bytes(line.samples, self.separator) + 1, _SAMPLE_WIDTH
        )
        for name, value in zip(self.track_fields, track, strict=True):
            if has_bad_bytes(value.decode(errors="surrogateescape")):
                raise ValueError(BAD_BYTES)
            line.track[name] = _track_value(name, printable(value).strip())
        if surplus:
            raise ValueError(f"its last sample has {surplus} of {_SAMPLE_WIDTH} values")

    def _is_second_half(self, line: Line, previous: Line) -> bool:
        """A break between two samples, or inside a time or an id, leaves one half looking whole."""
        if previous.text.strip().isdigit():
            return not line.problem and line.track["track_id"] <= max(self.first_lines, default=0)
        if not line.problem or line.text.translate(None, _NUMBER_BYTES + self.padding + b","):
            return False
        values = line.text.strip(self.padding).count(self.separator) + 1
        rest_of_a_time = 0 if self._is_closed(previous) else 1
        return bool(previous.problem) or values % _SAMPLE_WIDTH <= rest_of_a_time

    def _is_closed(self, line: Line) -> bool:
        return line.text.rstrip(b" ").endswith(self.separator)

    def _refuse_if_cut_off(self, lines: list[Line]) -> None:
        """Cut inside a time, a line has all its values but lacks the others' closing separator."""
        *before, last = map(self._is_closed, lines[-2:])
        has_whole_samples = lines[-1].samples.count(self.separator) % _SAMPLE_WIDTH == 5
        if not has_whole_samples or (any(before) and not last and b"; " in lines[-1].text):
            raise Refused(f"it is cut off in the middle of line {lines[-1].number:,}")


def _track_value(name: str, text: str) -> str | int | float:
    if name == "vehicle_type":
        if not re.match(r"[^\W\d_]", text):
            raise ValueError(f"{text[:40]!r} is not a vehicle type")
        return text
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if name == "track_id" and number.is_integer() and abs(number) <= _MAX_TRACK_ID:
        return int(number)
    if name != "track_id" and math.isfinite(number):
        return number
    raise ValueError(f"{name} {text[:40]!r} is not a {'whole ' * (name == 'track_id')}number")
