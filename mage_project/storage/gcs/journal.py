"""What a lake remembers about a bucket, so that it deletes only what it has itself given up.

The journal lies in the lake's ledger, and is lost with it: a new lake has given up nothing.
"""

import hashlib
import json
from collections.abc import Collection, Iterable

from mage_project.storage.gcs.layout import Place, from_label, to_label
from mage_project.storage.lake.folder import Lake
from mage_project.storage.lake.records import flush_to_disk
from mage_project.storage.sources import Version


class Journal:
    """Changed only under the mirror's lock, and always before the bucket is."""

    def __init__(self, lake: Lake, place: Place) -> None:
        key = hashlib.sha256(str(place).encode()).hexdigest()[:16]
        self._file = lake.root / "_ledger" / "mirrors" / f"{key}.json"
        saved = json.loads(self._file.read_text()) if self._file.exists() else {}
        versions = filter(None, map(from_label, saved.get("held", ())))
        self.held: dict[int, Version] = {version.source_id: version for version in versions}
        """The versions that this lake has had, and that the bucket may have."""
        self.claimed: set[str] = set(saved.get("claimed", ()))
        """The names that were loaded or unloaded here since the bucket last followed."""

    def note(self, versions: Iterable[Version], claimed: Collection[str] = ()) -> None:
        new = {each.source_id: each for each in versions if each.source_id not in self.held}
        self.held |= new
        self.claimed |= {*claimed, *(version.name for version in new.values())}
        self._save()

    def settle(self, versions: Iterable[Version], unsent: Collection[str]) -> None:
        """The bucket now has these versions and no others of ours, but for the `unsent` names."""
        kept = {source_id: each for source_id, each in self.held.items() if each.name in unsent}
        self.held = kept | {version.source_id: version for version in versions}
        self.claimed &= set(unsent)
        self._save()

    def _save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        draft = self._file.with_suffix(".new")
        labels = [*map(to_label, self.held.values())]
        draft.write_text(json.dumps({"held": labels, "claimed": sorted(self.claimed)}, indent=1))
        flush_to_disk(draft)
        draft.replace(self._file)
