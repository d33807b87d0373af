"""Any text file as numbered chunks of whole lines, in UTF-8. LF, CRLF and CR all end a line."""

import io
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import NAME_THE_ENCODING, read_utf8

CHUNK_BYTES = 3 * limits.MB
CHUNK_LINES = 100_000
HEAD_ROWS = 100
"""Enough to find a header under any title, and to see how values are spelled."""
BAD_BYTES = f"it holds bytes that are not text in its encoding; {NAME_THE_ENCODING}"
TOO_LONG = f"is longer than {limits.MAX_LINE_BYTES // limits.MB} MB, the limit"
_HEAD_LINES = 20 * HEAD_ROWS  # as a value may hold line ends


@dataclass(frozen=True)
class Chunk:
    first_line: int
    data: bytes
    """Only a file's last chunk can lack the final line end."""
    line_ends: int

    def lines(self) -> Iterator[bytes]:
        return (line.rstrip(b"\r\n") for line in self._ended_lines())

    def texts(self) -> Iterator[str]:
        """Yields the lines with their ends. Bytes that are not UTF-8 become surrogates."""
        return (line.decode(errors="surrogateescape") for line in self._ended_lines())

    def texts_at(self, numbers: Collection[int]) -> dict[int, str]:
        numbered = enumerate(self.lines(), self.first_line)
        return {number: printable(line) for number, line in numbered if number in numbers}

    def line_count(self) -> int:
        return self.line_ends + self.is_unfinished()

    def is_unfinished(self) -> bool:
        return bool(self.data) and not self.data.endswith((b"\n", b"\r"))

    def from_line(self, line: int) -> "Chunk":
        if (skipped := line - self.first_line) <= 0:
            return self
        start = sum(map(len, islice(self._ended_lines(), skipped)))
        return Chunk(line, self.data[start:], max(self.line_ends - skipped, 0))

    def _ended_lines(self) -> Iterable[bytes]:
        if _lone_returns(self.data):
            return self.data.splitlines(keepends=True)
        return io.BytesIO(self.data)  # lazy, and several times as fast


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str | None = None

    def chunks(self) -> Iterator[Chunk]:
        first_line, held, held_lines, end = 1, bytearray(), 0, 0
        for piece in _with_whole_line_ends(read_utf8(self.path, self.encoding)):
            if line_ends := count_bytes(piece, b"\n") + _lone_returns(piece):
                end = len(held) + max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1
            held += piece
            held_lines += line_ends
            if len(held) - end > limits.MAX_HELD_BYTES:
                raise Refused(f"line {first_line + held_lines:,} {TOO_LONG}")
            if end and (len(held) >= CHUNK_BYTES or held_lines >= CHUNK_LINES):
                yield Chunk(first_line, bytes(memoryview(held)[:end]), held_lines)
                first_line, held, held_lines, end = first_line + held_lines, held[end:], 0, 0
        if held:
            yield Chunk(first_line, bytes(held), held_lines)

    def first_lines(self) -> list[str]:
        """Returns them as `Chunk.texts` does. Refuses a file that is empty or not UTF-8."""
        lines: list[str] = []
        size = 0
        for chunk in self.chunks():
            lines += islice(chunk.texts(), _HEAD_LINES - len(lines))
            size += len(chunk.data)
            if len(lines) == _HEAD_LINES or size >= limits.MB:
                break
        if all(line.isspace() for line in lines):
            raise Refused("it is empty")
        self._check_encoding(lines[:HEAD_ROWS])
        return lines

    def texts_at(self, numbers: Collection[int]) -> dict[int, str]:
        wanted = set(numbers)
        return {n: text for chunk in self.chunks() for n, text in chunk.texts_at(wanted).items()}

    def _check_encoding(self, lines: list[str]) -> None:
        """A few bad lines among letters that are rightly encoded are only rejects."""
        name = self.encoding or "UTF-8"
        if lines[0].count("\0") * 3 > len(lines[0]):
            raise Refused(
                f"it is not text in {name}; if it is text, name its encoding with --encoding, "
                "such as utf-16-le"
            )
        beyond_ascii = [(n, line) for n, line in enumerate(lines, 1) if not line.isascii()]
        bad = [(number, line) for number, line in beyond_ascii if has_bad_bytes(line)]
        if len(bad) * 2 > len(beyond_ascii) or has_bad_bytes(lines[0]):
            number, line = bad[0]
            shown = printable(line.strip()[:60])
            raise Refused(
                f"it is not {name}, as line {number} shows ({shown}); {NAME_THE_ENCODING}"
            )


def count_bytes(data: bytes, byte: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return np.count_nonzero(np.frombuffer(data, np.uint8) == ord(byte))


def has_bad_bytes(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def printable(line: bytes | str) -> str:
    """Spells out the bytes that PostgreSQL cannot hold as text."""
    data = line.encode(errors="surrogateescape") if isinstance(line, str) else line
    return data.decode(errors="backslashreplace").replace("\0", "\\x00")


def _with_whole_line_ends(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Holds back a final CR, which may be half of a CRLF."""
    held = b""
    for piece in pieces:
        joined = held + piece
        held = b"\r" if joined.endswith(b"\r") else b""
        yield joined.removesuffix(held)
    yield held


def _lone_returns(data: bytes) -> int:
    if b"\r" not in data:
        return 0
    codes = np.frombuffer(data, np.uint8)
    inside = np.count_nonzero((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n")))
    return inside + data.endswith(b"\r")
