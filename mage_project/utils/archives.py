"""Takes the wanted files out of a zip or tar archive, and nothing else."""

import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.files import CHUNK_BYTES, GZIP_DAMAGE, first_bytes, open_bytes, starts_with

DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, *GZIP_DAMAGE)


class _Member(NamedTuple):
    path: str
    size: int
    is_plain_file: bool
    open: Callable[[], Any]


def is_archive(path: Path) -> bool:
    """Workbooks and zipped shapefiles don't count: their readers take them whole."""
    if not path.is_file() or is_workbook(path) or is_zipped_shapefile(path):
        return False
    return _is_zip(path) or first_bytes(path)[257:262] == b"ustar"


def is_workbook(path: Path) -> bool:
    return "xl/workbook.xml" in _zipped_names(path)


def is_zipped_shapefile(path: Path) -> bool:
    return any(name.lower().endswith(".shp") for name in _zipped_names(path))


def unpack(archive: Path, folder: Path, wanted: Callable[[str], bool]) -> list[Path]:
    """Into `folder` itself. Links, hidden files and paths that lead outside are passed over."""
    written: list[Path] = []
    unpacked = 0
    members = _zip_members(archive) if _is_zip(archive) else _tar_members(archive)
    try:
        for number, member in zip(count(1), members):
            unpacked += member.size
            limits.check_unpacked_size(unpacked, archive.stat().st_size)
            if number > limits.MAX_ARCHIVE_MEMBERS:
                raise Refused(f"it has over {limits.MAX_ARCHIVE_MEMBERS:,} members, the limit")
            path = PurePosixPath(member.path.replace("\\", "/"))
            name, leads_outside = path.name, path.is_absolute() or ".." in path.parts
            if (
                member.is_plain_file
                and not leads_outside
                and name[:1] not in ("", ".")
                and wanted(name)
            ):
                if folder / name in written:
                    raise Refused(f"it holds {name} twice; unpack it and load the folder")
                _write(member.open(), folder / name)
                written.append(folder / name)
    except DAMAGE as error:
        raise Refused(f"the archive is cut off or damaged ({error})") from None
    except RuntimeError as error:  # zipfile's word for a password or an unknown packing method
        raise Refused(f"the archive cannot be unpacked ({error})") from None
    return written


def _is_zip(path: Path) -> bool:
    return starts_with(path, b"PK\x03\x04")


def _zipped_names(path: Path) -> list[str]:
    with suppress(RuntimeError, *DAMAGE):  # unpacking says what is wrong
        if _is_zip(path):
            with zipfile.ZipFile(path) as archive:
                return archive.namelist()
    return []


def _write(content: IO[bytes], target: Path) -> None:
    with content, target.open("wb") as file:
        shutil.copyfileobj(content, file, CHUNK_BYTES)


def _zip_members(path: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise Refused("it is an office document, and no table; save it as xlsx or CSV")
        for info in archive.infolist():
            is_plain = not info.is_dir() and not stat.S_ISLNK(info.external_attr >> 16)
            yield _Member(info.filename, info.file_size, is_plain, partial(archive.open, info))


def _tar_members(path: Path) -> Iterator[_Member]:
    with open_bytes(path) as stream:
        with tarfile.open(fileobj=stream, mode="r|", bufsize=CHUNK_BYTES) as archive:
            for info in archive:
                yield _Member(
                    info.name, info.size, info.isfile(), partial(archive.extractfile, info)
                )
        stream.read(CHUNK_BYTES)  # gzip checks its checksum only at the end
