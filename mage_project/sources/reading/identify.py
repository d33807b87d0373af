"""Which source a file is: by the publisher's name for it, or else by its content."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from mage_project.datasets import Dataset, Delivery, Options
from mage_project.sources.entries import Entry
from mage_project.storage.sources import Source, digest, source_id_of
from mage_project.utils.archives import is_archive, unpack
from mage_project.utils.errors import Refused
from mage_project.utils.files import is_json, is_web_page, plain_stem, with_companions
from mage_project.utils.parallel import map_in_order
from mage_project.utils.readers.part_folders import part_files


def identify(dataset: Dataset, entry: Entry, delivery: Delivery) -> Source:
    """The source as far as it is known before its rows are read."""
    path, table = Path(entry.path), delivery.options.table
    content = _checksum(dataset, delivery.path)
    key = digest(dataset.name, table, content)  # one file may go into several tables of the user's
    archive = replace(delivery, stem=plain_stem(path.name))
    given = dataset.publishers_name(delivery) or (
        dataset.publishers_name(archive) if archive != delivery else None
    )
    if given and table:
        given = f"{given}-in-{_slug(table)}" + f"-{digest(table)[:8]}" * (_slug(table) != table)
    name = given or f"{_slug(archive.stem)}-{key[:8]}"
    return Source(
        source_id=source_id_of(name, key),
        dataset=dataset.name,
        name=name,
        is_named=given is not None,
        content_key=key,
        sha256=content if delivery.path == path else _checksum(dataset, path),
        location=entry.location,
        path=entry.path,
        address_key=entry.address_key or digest(entry.location),
    )


def stamp_of(dataset: Dataset, path: Path, table: str) -> str:
    """Changes whenever the file does: nothing can set its change time back."""
    states = [file.stat() for file in _files(dataset, path)]
    marks = [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in states]
    return digest(dataset.name, table, path, marks)


def same_as(location: str, new: Source, stored: Source) -> str:
    """Explains why a file is listed under another name, if it is."""
    file_name = Path(location).name
    if new.content_key != stored.content_key:
        return f"{file_name} has the same rows"
    is_its_own = stored.name.lower().startswith(_slug(plain_stem(file_name)))
    return "" if is_its_own or "://" in location else f"{file_name} has the same bytes"


def may_be_cut(path: Path) -> bool:
    """Whether it is plain text with no final line end. Other formats show a cut by themselves."""
    if not path.is_file() or is_json(path) or is_archive(path):
        return False
    with path.open("rb") as file:
        is_packed = file.read(4).startswith((b"PAR1", b"PK", b"\x1f\x8b", b"SQLi"))
        file.seek(max(path.stat().st_size - 2, 0))
        return not is_packed and not file.read().rstrip(b"\0").endswith((b"\n", b"\r"))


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


def _slug(text: str) -> str:
    return re.sub(r"[^\w-]+", "_", text, flags=re.ASCII).strip("_-")[:60] or "file"


def _files(dataset: Dataset, path: Path) -> list[Path]:
    if path.is_file():
        return with_companions(path)
    if not dataset.members:
        return part_files(path)
    members = (file for file in path.iterdir() if plain_stem(file.name) in dataset.members)
    return sorted(members, key=lambda file: file.name.lower())


def _checksum(dataset: Dataset, path: Path) -> str:
    files = _files(dataset, path)
    # The folders of a table in parts are values of its rows.
    folders = [file.parent.relative_to(path) for file in files if path.is_dir()]
    keys = folders if any(folder.parts for folder in folders) else []
    return (
        _sha256(files[0])
        if len(files) == 1 and not keys
        else digest(*keys, *map_in_order(_sha256, files))
    )


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
