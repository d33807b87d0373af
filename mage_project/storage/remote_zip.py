"""Reads single members of a zip archive on a server, by HTTP ranges."""

import shutil
import struct
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import remotezip
import requests

from mage_project.storage import downloads, hosts
from mage_project.storage.downloads import DownloadFailed, Transfer

_LOCAL_HEADER = struct.Struct("<26xHH")


@dataclass(frozen=True)
class RemoteMember:
    url: str
    info: zipfile.ZipInfo
    last_byte: int

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.info.filename).name


@hosts.with_retries
def list_members(url: str) -> list[RemoteMember]:
    try:
        with remotezip.RemoteZip(
            url, headers=hosts.own_headers(), timeout=downloads.TIMEOUT_S
        ) as archive:
            infos = sorted(archive.infolist(), key=lambda info: info.header_offset)
            ends = [info.header_offset for info in infos[1:]] + [archive.start_dir]
    except remotezip.RemoteIOError as error:
        cause = error.__context__ or error
        if isinstance(cause, requests.HTTPError) and cause.response is not None:
            hosts.check_status(cause.response)
        raise hosts.network_failure(url, cause) from None
    except (remotezip.RemoteZipError, zipfile.BadZipFile):
        raise DownloadFailed("the server did not send a part of a zip archive") from None
    return [RemoteMember(url, info, end - 1) for info, end in zip(infos, ends, strict=False)]


def download_member(member: RemoteMember, cache: Path) -> Path:
    """The archive's own checksum says whether the cached copy is still the publisher's."""
    info = member.info
    key = f"{member.url} {info.filename} {info.CRC} {info.file_size}"
    target = downloads.cached_path(cache, key, member.file_name)
    with downloads.lock_on(target):
        if not target.exists():
            span = (info.header_offset, member.last_byte)
            packed = Transfer(member.url, target.with_name(".packed"), span).run()
            try:
                _unpack(packed, info, target.with_name(".unpacked")).replace(target)
            finally:
                packed.unlink()
    return target


def _unpack(packed: Path, info: zipfile.ZipInfo, target: Path) -> Path:
    try:
        with packed.open("rb") as stream, target.open("wb") as file:
            stream.seek(sum(_LOCAL_HEADER.unpack(stream.read(_LOCAL_HEADER.size))), 1)
            shutil.copyfileobj(zipfile.ZipExtFile(stream, "r", info), file)
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError) as error:
        target.unlink()
        raise DownloadFailed(f"the archive's member cannot be unpacked ({error})") from None
    return target
