"""Works on many sources at once. One that fails does not stop the others."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from polars.exceptions import PanicException

from mage_project.datasets import NotPublished
from mage_project.steps.manifest import Entry, Status
from mage_project.steps.run import Run
from mage_project.utils.console import progress
from mage_project.utils.errors import Refused, WayhouseError
from mage_project.utils.parallel import THREADS

Job = tuple[Entry, Callable[[Entry], Entry] | None]
"""A source, and the work to do on it, if any."""


def work_through(
    jobs: Sequence[Job], title: str, unit: str, run: Run, threads: int = THREADS
) -> list[Entry]:
    """Returns every entry, in the order given."""
    with ThreadPoolExecutor(threads) as pool:
        futures = [work and pool.submit(_attempt, work, entry) for entry, work in jobs]
        submitted = [future for future in futures if future]
        with progress(title, len(submitted), unit) as advance:
            for _ in as_completed(submitted):
                advance()
    return [f.result() if f else entry for f, (entry, _) in zip(futures, jobs, strict=True)]


def _attempt(work: Callable[[Entry], Entry], entry: Entry) -> Entry:
    try:
        return work(entry)
    except NotPublished as reason:
        return entry.become(Status.SKIPPED, reason)
    except Refused as cause:
        return entry.become(Status.REFUSED, cause)
    except (WayhouseError, OSError) as error:
        return entry.become(Status.FAILED, error)
    except (Exception, PanicException) as error:
        logging.getLogger(__name__).debug("%s failed", entry.name, exc_info=True)
        return entry.become(Status.FAILED, f"Wayhouse has a fault here ({error!r:.300})")
