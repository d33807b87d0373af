"""Works out what makes a bucket follow the lake."""

from collections.abc import Sequence
from dataclasses import dataclass

from mage_project.storage.gcs.journal import Journal
from mage_project.storage.gcs.layout import Object, object_path
from mage_project.storage.lake.folder import Lake
from mage_project.storage.sources import Source
from mage_project.storage.tables import Table


@dataclass(frozen=True)
class Upload:
    source: Source
    table: Table
    over: Object | None


@dataclass(frozen=True)
class Plan:
    deletions: list[Object]
    """All come before any upload, so that no row is ever there under two names."""
    uploads: list[Upload]
    yielded: set[str]
    """Sources of which another lake has sent a later version, or the same rows."""


def plan(
    lake: Lake, sources: Sequence[Source], objects: Sequence[Object], journal: Journal
) -> Plan:
    by_name = {source.name: source for source in sources}
    by_content = {source.content_key: source for source in sources}

    def is_ours(listed: Object) -> bool:
        if listed.name in journal.claimed:
            return True
        return (
            listed.version.source_id in journal.held if listed.version else listed.name in by_name
        )

    def twin_of(listed: Object) -> Source | None:
        """The source that has its rows under another name."""
        twin = by_content.get(listed.version.content_key) if listed.version else None
        return twin if twin and twin.name != listed.name else None

    yielded = set()
    for listed in objects:
        if listed.version and not is_ours(listed):
            yielded |= {listed.name} & by_name.keys()
            twin = twin_of(listed)
            if twin and (listed.version.is_named or not twin.is_named):
                yielded.add(twin.name)

    wanted = {object_path(t, s.name): (s, t) for s in sources for t in s.checksums}

    def is_stale(listed: Object) -> bool:
        twin = twin_of(listed)
        is_taken_over = twin is not None and twin.name not in yielded
        if not is_ours(listed):
            return is_taken_over
        if listed.name not in by_name and listed.name not in journal.claimed:
            # An unload takes the files too. If they are there, it is the record that was lost.
            return is_taken_over or not (lake.root / listed.path).exists()
        is_outdated = listed.name in yielded and not _is_of(listed, by_name[listed.name])
        return is_taken_over or is_outdated or listed.path not in wanted

    staying = {listed.path: listed for listed in objects if not is_stale(listed)}
    uploads = [
        Upload(source, table, staying.get(path))
        for path, (source, table) in wanted.items()
        if source.name not in yielded and not _is_current(staying.get(path), source, table)
    ]
    return Plan([listed for listed in objects if listed.path not in staying], uploads, yielded)


def _is_of(listed: Object, source: Source) -> bool:
    return listed.version is not None and listed.version.source_id == source.source_id


def _is_current(listed: Object | None, source: Source, table: Table) -> bool:
    """By the ledger's checksum, so that a run need not read the whole lake."""
    return bool(listed and _is_of(listed, source) and listed.checksum == source.checksums[table])
