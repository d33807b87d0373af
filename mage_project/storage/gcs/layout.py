"""Where the lake's files lie in a bucket: as in the lake, under a prefix."""

import json
import re
from dataclasses import dataclass, fields
from typing import Self

from mage_project.storage.sources import Version
from mage_project.storage.tables import LAKE_KEY, Table
from mage_project.utils.errors import WayhouseError

DEFAULT_PREFIX = "wayhouse"
LAKE_FILE = re.compile(rf"[^/]+/{LAKE_KEY}=(?P<name>[^/]+)/data\.parquet")
"""A path under the prefix that Wayhouse may have written. It touches no other."""


class BucketError(WayhouseError):
    """The message continues a sentence that names the bucket."""


class ObjectChanged(BucketError):
    """An object is no longer as it was listed."""


@dataclass(frozen=True)
class Place:
    bucket: str
    prefix: str
    """Empty, or ending in a slash."""

    @classmethod
    def of(cls, bucket: str, prefix: str = DEFAULT_PREFIX) -> Self:
        name = bucket.strip().removeprefix("gs://").rstrip("/")
        if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{1,220}[a-z0-9]", name):
            raise BucketError(
                f"{bucket!r} is no bucket's name; GCS_BUCKET takes the name, GCS_PREFIX the folder"
            )
        folders = [folder for folder in prefix.strip().split("/") if folder]
        if not prefix.isprintable() or re.search(r"[*?#\[\]=]", prefix) or {".", ".."} & {*folders}:
            raise BucketError(
                f"readers would not take {prefix!r} for a plain folder; change GCS_PREFIX"
            )
        return cls(name, "".join(f"{folder}/" for folder in folders))

    def __str__(self) -> str:
        return f"gs://{self.bucket}/{self.prefix}".rstrip("/")


@dataclass(frozen=True)
class Object:
    path: str
    """Under the prefix."""
    name: str
    """Its source's."""
    version: Version | None
    """What Wayhouse labelled it with; None if something else wrote it."""
    checksum: str
    generation: int


def object_path(table: Table, name: str) -> str:
    return f"{table.folder}/{LAKE_KEY}={name}/data.parquet"


def to_label(version: Version) -> str:
    return json.dumps({each.name: getattr(version, each.name) for each in fields(Version)})


def from_label(label: str) -> Version | None:
    try:
        values = json.loads(label)
        return Version(**{each.name: values[each.name] for each in fields(Version)})
    except (ValueError, KeyError, TypeError):
        return None
