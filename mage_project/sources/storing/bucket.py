"""The bucket's block: Google Cloud Storage follows the lake."""

import warnings
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tenacity import retry, retry_if_exception_type, stop_after_attempt

from mage_project.settings import Settings
from mage_project.sources.entries import WRITTEN, Status
from mage_project.sources.handover import Sources
from mage_project.sources.run import Run
from mage_project.storage.gcs.journal import Journal
from mage_project.storage.gcs.layout import (
    DEFAULT_PREFIX,
    BucketError,
    ObjectChanged,
    Place,
)
from mage_project.storage.gcs.plan import Plan, Upload, plan
from mage_project.storage.sources import Version
from mage_project.utils.console import progress, say
from mage_project.utils.locks import locked
from mage_project.utils.text import count_of, some_of

if TYPE_CHECKING:
    from mage_project.storage.gcs.bucket import Bucket

Item = TypeVar("Item")

_REQUESTS_AT_ONCE = 4
_STORED = (*WRITTEN, Status.UNCHANGED)


def update_bucket(sources: Sources, run: Run) -> Sources:
    """Covers the whole lake. A failure is handed on, so that the marts are still built."""
    if run.dry_run:
        return sources
    if not has_bucket(run.settings):
        if run.is_in_notebook:
            say("There is no bucket to update: GCS_BUCKET is not set.", style="dim")
        return sources
    try:
        done = _follow_lake(
            run, {entry.name for entry in sources.entries if entry.status in _STORED}
        )
    except (BucketError, OSError) as error:
        problem = f"The mirror to Google Cloud Storage failed: {str(error).rstrip('.')}."
        return replace(sources, problems=(*sources.problems, problem))
    say(
        f"{place_of(run.settings)} is up to date: {count_of(len(done.uploads), 'file')} sent, "
        f"{len(done.deletions):,} deleted."
    )
    if done.yielded:
        say(f"It keeps another lake's copy of {some_of(done.yielded, 1)}.", style="yellow")
    return sources


def note_unloading(version: Version, run: Run) -> None:
    """Comes before the lake forgets it, so that any later run can complete the removal."""
    if has_bucket(run.settings):
        with suppress(BucketError), _alone_with_the_bucket(run):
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


@retry(retry=retry_if_exception_type(ObjectChanged), stop=stop_after_attempt(3), reraise=True)
def _follow_lake(run: Run, claimed: Collection[str], sending: bool = True) -> Plan:
    with _alone_with_the_bucket(run):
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
    if broken := {source.name for source in stored if run.lake.damage(source)}:
        raise BucketError(
            f"the lake's files of {some_of(broken, 1)} are lost or damaged; "
            "`wayhouse doctor` says more"
        )
    return todo


def _send(bucket: "Bucket", run: Run, upload: Upload) -> bool:
    """False if the lake no longer has the file whole. A run that replaced it sends the new one."""
    source = upload.source
    with run.pending.lock(source.name):
        if run.lake.named(source.name) != source or run.lake.damage(source):
            return False
        with run.lake.file(upload.table, source.name).open("rb") as file:
            bucket.send(file, source, upload.table, upload.over)
    return True


def _alone_with_the_bucket(run: Run) -> AbstractContextManager[None]:
    return locked(run.home, "_bucket", "another run that is updating the bucket")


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
