"""Brings the patches into each process that Mage starts, whether by fork or by spawn.

A spawned process imports this module while it is not yet allowed to start processes, and Mage's
scheduler starts one on import. Hence the imports inside functions.
"""

import multiprocessing
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from mage_ai.orchestration.job_manager import get_job_manager
from mage_ai.orchestration.queue import process_queue
from mage_ai.orchestration.queue.process_queue import ProcessQueue, poll_job_and_execute

from mage_project.services.mage.patches import replace, wrap

_targets: dict[str, Callable[..., None]] = {}


@cache
def install_everywhere() -> None:
    """Installs what the server, the scheduler and the runs all need. A fork already has it."""
    from mage_ai.server import scheduler_manager, websocket_server

    import wayhouse.blocks  # noqa: F401 (installs the hand-over, which also shows its outputs)
    from mage_project.services.mage.patches import (
        failures,
        notebook,
        privacy,
        retries,
        scheduling,
        triggered_runs,
    )

    for module in (failures, notebook, privacy, retries, scheduling, triggered_runs):
        module.install()
    for owner, name in ((scheduler_manager, "run_scheduler"), (websocket_server, "run_pipeline")):
        _targets[name] = getattr(owner, name)
        replace(owner, name, partial(_run_patched, name))
    wrap(scheduler_manager.SchedulerManager, "start_scheduler", _fork_only_once)
    replace(process_queue, "poll_job_and_execute", _run_pool)
    wrap(ProcessQueue, "clean_up_jobs", _revive_pool)


def _fork_only_once(start_scheduler: Callable[..., None], *arguments: Any) -> None:
    """Showing an output starts Polars' threads in the server. A later fork, such as a scheduler
    that replaces a dead one, would wait for those threads for ever."""
    start_scheduler(*arguments)
    multiprocessing.set_start_method("spawn", force=True)


def _run_patched(name: str, *arguments: Any) -> None:
    install_everywhere()
    _targets[name](*arguments)


def _run_pool(*arguments: Any) -> None:
    replace(process_queue, "Worker", _Worker)
    poll_job_and_execute(*arguments)


class _Worker(process_queue.Worker):
    def start(self) -> None:
        """Waits until the job is taken, or the pool would fill itself with workers for that job."""
        super().start()
        while self.is_alive() and self.pid not in self.job_dict.values():
            time.sleep(0.02)

    def run(self) -> None:
        install_everywhere()
        # A spawned worker has a queue of its own, and so would take running blocks for crashed.
        own = get_job_manager().queue
        own.queue, own.job_dict = self.queue, self.job_dict
        super().run()


def _revive_pool(clean_up_jobs: Callable[..., None], queue: Any) -> None:
    """Mends two races: a job that a worker is just taking is cleaned up as lost, and one that
    arrives as the idle pool ends waits for ever."""
    if queue.is_worker_pool_alive():
        return
    if queue.queue.empty():
        clean_up_jobs(queue)
    else:
        queue.start_worker_pool()
