"""Works on many sources at once, here or on Dask. One that fails does not stop the others."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from polars.exceptions import PanicException

from mage_project.datasets import NotPublished
from mage_project.services.dask import WorkerFailed
from mage_project.sources.entries import Entry, Status
from mage_project.sources.run import Run
from mage_project.utils.console import progress
from mage_project.utils.errors import Refused, TemporaryError, WayhouseError
from mage_project.utils.parallel import THREADS

# A large source keeps several cores busy by itself, and holds over 100 MB while it does.
_SOURCES_AT_ONCE = min(THREADS, 3)

Job = tuple[Entry, Callable[[Entry], Entry] | None]
"""A source, and the work to do on it, if any. Dask repeats work whose worker has died."""


class Interrupted(KeyboardInterrupt):
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries


def work_through(
    jobs: Sequence[Job],
    title: str,
    unit: str,
    run: Run,
    threads: int | None = None,
    bar: bool = True,
) -> list[Entry]:
    """Returns every entry, in the order given. With `threads`, only so many are at work at once.

    Without `bar`, what the work prints is left as it is.
    """
    if not (at_work := [entry for entry, work in jobs if work]):
        return [entry for entry, _ in jobs]
    with _executor(run, at_work, threads) as pool:
        futures = [work and pool.submit(attempt, work, entry) for entry, work in jobs]
        try:
            with progress(title, len(at_work), unit) if bar else nullcontext(int) as advance:
                for _ in as_completed(filter(None, futures)):
                    advance()
        except KeyboardInterrupt:  # from the notebook; what has begun is finished
            for future in filter(None, futures):
                future.cancel()
            raise Interrupted(_outcomes(futures, jobs)) from None
    return _outcomes(futures, jobs)


def _executor(
    run: Run, entries: Sequence[Entry], threads: int | None
) -> AbstractContextManager[Executor]:
    if not run.uses_dask:
        return ThreadPoolExecutor(threads or _SOURCES_AT_ONCE)
    from mage_project.services.dask.cluster import open_cluster

    files = [Path(entry.path) for entry in entries if entry.status == Status.FOUND and entry.path]
    return open_cluster(run.settings, files, threads)


def _outcomes(futures: Sequence[Future[Entry] | None], jobs: Sequence[Job]) -> list[Entry]:
    return [_outcome(future, entry) for future, (entry, _) in zip(futures, jobs, strict=True)]


def _outcome(future: Future[Entry] | None, entry: Entry) -> Entry:
    try:
        return future.result() if future else entry
    except CancelledError:
        return entry.become(Status.SKIPPED, "the run was interrupted before its turn")
    except WorkerFailed as error:
        return entry.become(Status.FAILED, error)


def attempt(work: Callable[[Entry], Entry], entry: Entry) -> Entry:
    try:
        return work(entry)
    except NotPublished as reason:
        return entry.become(Status.SKIPPED, reason)
    except (WayhouseError, OSError) as error:
        failed = entry.become(
            Status.REFUSED if isinstance(error, Refused) else Status.FAILED, error
        )
        return replace(failed, may_pass=isinstance(error, TemporaryError))
    except (Exception, PanicException) as error:
        logging.getLogger(__name__).debug("%s failed", entry.name, exc_info=True)
        return entry.become(Status.FAILED, f"Wayhouse has a fault here ({error!r:.300})")
