"""The bucket exporter's step: Google Cloud Storage follows the lake."""

import warnings
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import pandas as pd
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from mage_project.settings import Settings
from mage_project.sources.entries import Entry, Status, from_manifest, to_manifest
from mage_project.sources.run import Run
from mage_project.storage.gcs.journal import Journal
from mage_project.storage.gcs.layout import (
    DEFAULT_PREFIX,
    BucketError,
    Overtaken,
    Place,
    object_path,
)
from mage_project.storage.gcs.plan import Plan, Upload, plan
from mage_project.storage.sources import Version
from mage_project.utils.console import count_of, progress, say

if TYPE_CHECKING:
    from mage_project.storage.gcs.bucket import Bucket

Item = TypeVar("Item")

_REQUESTS_AT_ONCE = 4
_LOCK = "_mirror"
_STORED = (Status.LOADED, Status.REPLACED, Status.UNCHANGED)


def mirror_sources(manifest: pd.DataFrame, run: Run) -> pd.DataFrame:
    """Covers the whole lake. A failure becomes one more entry, so that the marts are built."""
    entries = from_manifest(manifest)
    if not has_bucket(run.settings):
        if not (entries and all(entry.has_failed for entry in entries)):  # an error stands alone
            say("The mirror to Google Cloud Storage is off: GCS_BUCKET is not set.", style="dim")
        return manifest
    try:
        done = _follow_lake(run, {entry.name for entry in entries if entry.status in _STORED})
    except (BucketError, OSError) as error:
        failure = Entry(
            name="The mirror to Google Cloud Storage",
            dataset=entries[0].dataset if entries else "",
            location=run.settings.values["GCS_BUCKET"],
        )
        return to_manifest([*entries, failure.become(Status.FAILED, error)])
    say(
        f"{place_of(run.settings)} is up to date: {count_of(len(done.uploads), 'file')} sent, "
        f"{len(done.deletions):,} deleted."
    )
    if done.yielded:
        say(f"It keeps another lake's copy of {_some(done.yielded)}.", style="yellow")
    return manifest


def note_unloading(version: Version, run: Run) -> None:
    """Comes before the lake forgets it, so that any later run can complete the removal."""
    if has_bucket(run.settings):
        with suppress(BucketError), run.waiting_room.lock(_LOCK):
            Journal(run.lake, place_of(run.settings)).note([version], {version.name})


def noted_versions(run: Run) -> dict[str, Version]:
    """By name, what this lake has had and the bucket may still have."""
    if has_bucket(run.settings):
        with suppress(BucketError):
            held = Journal(run.lake, place_of(run.settings)).held
            return {version.name: version for version in held.values()}
    return {}


def delete_unloaded(run: Run) -> None:
    """Of the three steps of an unload, only this one reports a bucket that is set wrongly."""
    if has_bucket(run.settings):
        _follow_lake(run, (), sending=False)


def has_bucket(settings: Settings) -> bool:
    return "GCS_BUCKET" in settings.values


def place_of(settings: Settings) -> Place:
    values = settings.values
    return Place.of(values["GCS_BUCKET"], values.get("GCS_PREFIX", DEFAULT_PREFIX))


def open_bucket(settings: Settings) -> "Bucket":
    # Google's client urges a newer Python, which Mage does not allow.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        from mage_project.storage.gcs.bucket import Bucket

    key_file = settings.values.get("GOOGLE_SERVICE_ACC_KEY_FILEPATH")
    return Bucket(place_of(settings), Path(key_file).expanduser() if key_file else None)


@retry(retry=retry_if_exception_type(Overtaken), stop=stop_after_attempt(3), reraise=True)
def _follow_lake(run: Run, claimed: Collection[str], sending: bool = True) -> Plan:
    with run.waiting_room.lock(_LOCK):
        sources = run.lake.sources()
        journal = Journal(run.lake, place_of(run.settings))
        journal.note(sources, {source.name for source in sources if source.name in claimed})
        bucket = open_bucket(run.settings)
        todo = plan(run.lake, sources, bucket.objects(), journal)
        _do_all(bucket.delete, todo.deletions, "Deleting")
        sent = _do_all(partial(_send, bucket, run), todo.uploads if sending else [], "Uploading")
        unsent = {each.source.name for each, done in zip_longest(todo.uploads, sent) if not done}
        journal.settle(sources, unsent)
    stored = (source for name in unsent if sending and (source := run.lake.named(name)))
    if broken := {source.name for source in stored if not run.lake.is_whole(source)}:
        raise BucketError(f"the lake has lost files of {_some(broken)}; load or unload that")
    return todo


def _send(bucket: "Bucket", run: Run, upload: Upload) -> bool:
    """False if the lake no longer has the file. A run that replaced it sends the new one."""
    source, room = upload.source, run.waiting_room
    with room.lock(source.name):
        if not (found := room.find(source.name, source.source_id)):
            return False
        try:
            file = found[1][upload.table].open("rb")
        except FileNotFoundError:
            return False
        with file:
            bucket.send(file, object_path(upload.table, source.name), source, upload.over)
    return True


def _do_all(action: Callable[[Item], object], items: Sequence[Item], title: str) -> list[object]:
    """Stops at the first failure, because the rest would only wait to fail the same way."""
    pool = ThreadPoolExecutor(_REQUESTS_AT_ONCE)
    try:
        futures = [pool.submit(action, item) for item in items]
        with progress(title, len(futures), "bytes") as advance:
            for future in as_completed(futures):
                future.result()
                advance()
    finally:
        pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _some(names: Collection[str]) -> str:
    return min(names) + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")
