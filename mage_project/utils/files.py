"""A file's bytes, by what it holds rather than by what it is called."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

from isal import igzip, isal_zlib

from mage_project.utils import limits
from mage_project.utils.errors import Refused

CHUNK_BYTES = limits.MB // 4
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz")
DATA_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".parquet", ".arrow", ".feather", ".xlsx"),
    *(".json", ".jsonl", ".ndjson", ".geojson", ".gpkg", ".shp"),
    *ARCHIVE_SUFFIXES,
)
GZIP_DAMAGE: tuple[Any, ...] = (igzip.BadGzipFile, isal_zlib.IsalError)
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html|head|body|\?xml|!--|h1|title)", re.I)

_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SHAPEFILE_MAGIC = b"\0\0\x27\x0a"
_SHAPEFILE_COMPANIONS = (".shx", ".dbf", ".prj", ".cpg")
NAME_THE_ENCODING = "name the file's encoding with --encoding, such as cp1252"

# What an encoding cannot decode becomes a byte that is not UTF-8, and so spoils only its own row.
codecs.register_error("bad_byte", lambda error: ("\udcff", error.end))  # type: ignore[attr-defined]


def starts_with(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(magic)) == magic


def open_bytes(path: Path) -> BinaryIO:
    return igzip.open(path) if starts_with(path, b"\x1f\x8b") else path.open("rb")


def read_chunks(path: Path, size: int = CHUNK_BYTES) -> Iterator[bytes]:
    packed, unpacked = path.stat().st_size, 0
    try:
        with open_bytes(path) as file:
            while chunk := file.read(size):
                unpacked += len(chunk)
                limits.check_unpacked_size(unpacked, packed)
                yield chunk
    except EOFError:
        raise Refused("it is cut off: its gzip stream ends early") from None
    except GZIP_DAMAGE as error:
        raise Refused(f"its gzip stream is damaged ({error})") from None


def read_utf8(path: Path, encoding: str | None = None) -> Iterator[bytes]:
    """Yields a text in UTF-8, from what its BOM says, or else from `encoding`."""
    start = first_bytes(path)
    encoding = next((name for bom, name in _BOMS.items() if start.startswith(bom)), encoding)
    chunks = read_chunks(path, CHUNK_BYTES)
    if codecs.lookup(encoding or "utf-8").name in ("utf-8", "utf-8-sig"):
        yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    try:
        for text in codecs.iterdecode(chunks, str(encoding), "bad_byte"):
            yield text.encode(errors="surrogateescape")
    except UnicodeError as error:
        raise Refused(f"it is not {encoding} ({error}); {NAME_THE_ENCODING}") from None


def first_bytes(path: Path) -> bytes:
    with closing(read_chunks(path, 1024)) as chunks:  # type: ignore[type-var]
        return next(chunks, b"")


def is_web_page(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_WEB_PAGE.match(file.read(1024)))


def is_json(path: Path) -> bool:
    return path.is_file() and first_bytes(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(
        (b"[", b"{")
    )


def read_json(path: Path, encoding: str | None = None, **hooks: Any) -> Any:
    content = bytearray()
    for chunk in read_utf8(path, encoding):
        content += chunk
        if len(content) > limits.MAX_JSON_BYTES:
            raise Refused(f"it is JSON of over {limits.MAX_JSON_BYTES // limits.MB} MB, the limit")
    try:
        return json.loads(content.decode(), **hooks)
    except UnicodeDecodeError:
        raise Refused(f"it is not UTF-8; {NAME_THE_ENCODING}") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Refused(f"its JSON is cut off or damaged ({error})") from None


def with_companions(path: Path) -> list[Path]:
    """Returns a file with those that belong to it: a shapefile's values are in files beside it."""
    if not starts_with(path, SHAPEFILE_MAGIC):
        return [path]
    beside = (each for each in sorted(path.parent.iterdir()) if each.stem == path.stem)
    return [path, *(each for each in beside if each.suffix.lower() in _SHAPEFILE_COMPANIONS)]


def plain_stem(file_name: str) -> str:
    """`Trips (1).CSV.gz` is `trips`: no letter case, formats, or the mark of a copy."""
    formats = "|".join(map(re.escape, DATA_SUFFIXES))
    return re.sub(rf"({formats}| ?\(\d+\)|( -)? copy( \d+)?)+$", "", file_name.lower())
