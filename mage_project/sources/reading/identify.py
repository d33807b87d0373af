"""Which source a file is: by the publisher's name for it, or else by its content."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from mage_project.datasets import Dataset, Delivery, Options
from mage_project.utils.archives import is_archive, unpack
from mage_project.utils.errors import Refused
from mage_project.utils.files import is_web_page, plain_stem
from mage_project.utils.parallel import map_in_order

_ID_DIGITS = 12  # 48 bits, which JavaScript and spreadsheets hold exactly


@dataclass(frozen=True)
class Identity:
    name: str
    publishers_name: str | None
    sha256: str
    content_key: str

    @property
    def source_id(self) -> int:
        """Needs no counter, so the lake and any warehouse agree on it."""
        return int(_digest(self.name, self.content_key)[:_ID_DIGITS], 16)

    @classmethod
    def of(cls, dataset: Dataset, path: Path, delivery: Delivery) -> Self:
        content = _checksum(_files(dataset, delivery.path))
        key = _digest(dataset.name, _table(dataset, delivery.options), content)
        archive = replace(delivery, stem=plain_stem(path.name))
        given = dataset.publishers_name(delivery) or (
            dataset.publishers_name(archive) if archive != delivery else None
        )
        slug = re.sub(r"[^\w-]+", "_", archive.stem, flags=re.ASCII).strip("_-")[:60] or "file"
        sha256 = content if delivery.path == path else _checksum([path])
        return cls(given or f"{slug}-{key[:8]}", given, sha256, key)


def stamp_of(dataset: Dataset, path: Path, options: Options) -> str:
    """Changes whenever the file does: nothing can set its change time back."""
    states = [file.stat() for file in _files(dataset, path)]
    marks = [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in states]
    return _digest(dataset.name, _table(dataset, options), path, marks)


def open_delivery(dataset: Dataset, path: Path, options: Options, scratch: Path) -> Delivery:
    """Takes the source out of its archive, if it is in one."""
    work, unpacked = scratch / "work", scratch / "unpacked"
    for folder in (work, unpacked):
        folder.mkdir(parents=True)
    if path.is_file() and is_web_page(path):
        raise Refused("it is a web page, not data; was its download answered with an error?")
    if dataset.members and is_archive(path):
        unpack(path, unpacked, lambda name: plain_stem(name) in dataset.members)
        path = unpacked
    elif dataset.members and path.is_file():
        raise Refused(f"it is no archive or folder of {', '.join(dataset.members)}")
    elif is_archive(path):
        files = unpack(path, unpacked, lambda name: not re.match("readme|licen", name, re.I))
        if len(files) != 1:
            raise Refused(
                f"the archive holds {len(files)} files; unpack it and load those you want"
            )
        path = files[0]
    return Delivery(path, plain_stem(path.name), options, work)


def _table(dataset: Dataset, options: Options) -> str:
    """One file may be loaded into several tables of the user's naming."""
    return "" if dataset.tables else options.table


def _files(dataset: Dataset, path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    members = (file for file in path.iterdir() if plain_stem(file.name) in dataset.members)
    return sorted(members, key=lambda file: file.name.lower())


def _checksum(files: list[Path]) -> str:
    return _sha256(files[0]) if len(files) == 1 else _digest(*map_in_order(_sha256, files))


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()
