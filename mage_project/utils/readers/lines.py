"""Any text file as numbered blocks of whole lines, in UTF-8 and ended by LF or CRLF."""

import codecs
import io
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import charset_normalizer
import numpy as np

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import read_chunks

BLOCK_BYTES = 3 * limits.MB
BLOCK_LINES = 100_000
_HEAD_LINES = 100
_LINES_IN_ONE_VALUE = 1000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Chunk:
    first_line: int
    data: bytes
    """Only a file's last block can lack the final LF."""
    line_ends: int

    def lines(self) -> Iterator[bytes]:
        return (line.rstrip(b"\r\n") for line in io.BytesIO(self.data))

    def with_texts(self, problems: Iterable[tuple[int, str]]) -> list[tuple[int, str, str]]:
        """Makes rejects of (line, problem), in the order of the lines."""
        by_line = sorted(problems)
        lines = list(self.lines()) if by_line else []
        return [(n, why, printable(lines[n - self.first_line])) for n, why in by_line]

    def line_count(self) -> int:
        return self.line_ends + self.is_unfinished()

    def is_unfinished(self) -> bool:
        return bool(self.data) and not self.data.endswith(b"\n")

    def from_line(self, line: int) -> "Chunk":
        skipped = max(line - self.first_line, 0)
        parts = self.data.split(b"\n", skipped)
        rest = parts[-1] if len(parts) > skipped else b""
        return Chunk(self.first_line + skipped, rest, max(self.line_ends - skipped, 0))


def read_blocks(path: Path) -> Iterator[Chunk]:
    first_line, held, held_lines = 1, bytearray(), 0
    for chunk in _with_line_feeds(_as_utf8(read_chunks(path))):
        held += chunk
        held_lines += count_bytes(chunk, b"\n")
        if len(held) - held.rfind(b"\n") > limits.MAX_LINE_BYTES:
            raise Refused(
                f"line {first_line + held_lines:,} is longer than "
                f"{limits.MAX_LINE_BYTES // limits.MB} MB, the limit"
            )
        is_full = len(held) >= BLOCK_BYTES or held_lines >= BLOCK_LINES
        if is_full and (end := _last_record_end(held)):
            lines_left = held.count(b"\n", end)
            yield Chunk(first_line, bytes(memoryview(held)[:end]), held_lines - lines_left)
            held = held[end:]
            first_line, held_lines = first_line + held_lines - lines_left, lines_left
    if held:
        yield Chunk(first_line, bytes(held), held_lines)


def first_lines(path: Path) -> list[str]:
    """Enough of them to find a header under any title, and to see how values are spelled."""
    block = next(read_blocks(path), None)
    if block is None or block.data.isspace():
        raise Refused("it is empty")
    return [printable(line) for line in islice(block.lines(), _HEAD_LINES)]


def lines_at(path: Path, numbers: Collection[int]) -> dict[int, str]:
    wanted = set(numbers)
    return {
        number: printable(line)
        for block in (read_blocks(path) if wanted else ())
        for number, line in enumerate(block.lines(), block.first_line)
        if number in wanted
    }


def count_bytes(data: bytes, byte: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    return np.count_nonzero(np.frombuffer(data, np.uint8) == ord(byte))


def printable(line: bytes) -> str:
    """Spells out the bytes that PostgreSQL cannot hold as text."""
    return line.decode(errors="backslashreplace").replace("\0", "\\x00")


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first, second = next(chunks, b""), next(chunks, b"")
    whole_characters = first[: first.rfind(b"\n")] if second else first
    match = charset_normalizer.from_bytes(
        whole_characters, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Refused("it is not text in UTF-8, UTF-16 or Windows-1252")
    if match.encoding == "utf_8":
        return chain([first.removeprefix(codecs.BOM_UTF8), second], chunks)
    texts = codecs.iterdecode(chain([first, second], chunks), match.encoding, "replace")
    return (text.encode() for text in texts)


def _with_line_feeds(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Turns a lone CR into LF. A CRLF stays, as taking it apart would cost more than reading it."""
    after_return = False
    for chunk in chunks:
        rest = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        yield re.sub(rb"\r(?!\n)", b"\n", rest) if _has_lone_return(rest) else rest


def _has_lone_return(chunk: bytes) -> bool:
    codes = np.frombuffer(chunk, np.uint8)
    return b"\r" in chunk and (
        chunk.endswith(b"\r") or bool(((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n"))).any())
    )


def _last_record_end(data: bytearray) -> int:
    """The last line end outside quotes, or 0. Long after a stray quote, any line end does."""
    end = last = data.rfind(b"\n") + 1
    quotes = data.count(b'"', 0, end) if b'"' in data else 0
    for _ in range(_LINES_IN_ONE_VALUE):
        if quotes % 2 == 0:
            return end if end or len(data) < limits.MAX_LINE_BYTES else last
        previous = data.rfind(b"\n", 0, end - 1) + 1
        quotes, end = quotes - data.count(b'"', previous, end), previous
    return last
