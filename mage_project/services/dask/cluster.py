"""An executor whose work is done by a Dask cluster. Imported only when there is one."""

import asyncio
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from distributed import Client, KilledWorker, Security, rpc

from mage_project.services.dask import WorkerFailed
from mage_project.services.dask.checks import OTHER_WAYHOUSE, Needs, needs_of
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError
from mage_project.utils.scratch import remove_abandoned

_CONNECT_S = 10
_ANSWER_S = 120
_WITHOUT_WORKERS_S = 60
"""Long enough for a worker to be restarted."""
_POLL_S = 2
_LEAST_BACKLOG = 64


@dataclass(frozen=True, repr=False)
class _Task:
    """Dask logs a task's arguments. This has none, and shows no password or signed URL."""

    needs: Needs
    call: Callable[[], Any]

    def __call__(self) -> Any:
        if lack := self.needs.basic_lack():
            raise WorkerFailed(f"a Dask worker that joined late {lack}")
        try:
            return self.call()
        finally:
            # Dask pauses a worker for good over memory that Arrow merely keeps for later.
            pa.default_memory_pool().release_unused()


class Cluster(ThreadPoolExecutor):
    """Each thread here only waits for one task; Dask places it, and repeats it if need be."""

    def __init__(self, client: Client, address: str, needs: Needs, most: int | None) -> None:
        self._client, self._address, self._needs = client, address, needs
        self._loss: WayhouseError | None = None
        self.threads_by_worker = self._check_workers()
        super().__init__(most or max(2 * sum(self.threads_by_worker.values()), _LEAST_BACKLOG))

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        task = _Task(self._needs, partial(function, *arguments, **named))
        return super().submit(self._perform, task)

    def _perform(self, task: _Task) -> Any:
        with self._watching_scheduler():
            future = self._client.submit(task, key=f"wayhouse-{uuid.uuid4().hex}")
        last_seen = time.monotonic()
        while True:
            with self._watching_scheduler():
                try:
                    with suppress(TimeoutError):
                        return future.result(_POLL_S)
                except KilledWorker:
                    raise WorkerFailed(
                        "every Dask worker that took it died; do they have enough memory?"
                    ) from None
                if self._running_workers():
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > _WITHOUT_WORKERS_S:
                self._loss = WayhouseError(
                    f"The Dask cluster at {self._address} has no running worker left; start one, "
                    "or give the paused ones more memory, and load again."
                )

    def _check_workers(self) -> dict[str, int]:
        with self._watching_scheduler():
            deadline = time.monotonic() + _CONNECT_S
            while not (workers := self._running_workers()) and time.monotonic() < deadline:
                time.sleep(0.2)
            if not workers:
                raise WayhouseError(
                    f"The Dask cluster at {self._address} has no running worker; "
                    f"start one with `dask worker {self._address}`."
                )
            answers = self._client.run(
                self._needs.any_lack, on_error="return", callback_timeout=_ANSWER_S
            )
        for worker, answer in sorted(answers.items()):
            # One that has just died is Dask's to replace. Any other error is in loading the check.
            if answer and not isinstance(answer, OSError):
                lack = answer if isinstance(answer, str) else OTHER_WAYHOUSE
                raise WayhouseError(f"The Dask worker at {worker} {lack}.")
        return workers

    def _running_workers(self) -> dict[str, int]:
        return self._client.sync(self._client.scheduler.ncores_running, callback_timeout=_ANSWER_S)

    @contextmanager
    def _watching_scheduler(self) -> Iterator[None]:
        """Once one task finds the cluster lost, none of the others waits for it."""
        if not self._loss:
            try:
                yield
                return
            except WayhouseError:
                raise
            except Exception as error:
                if self._client.status == "running" and not isinstance(
                    error, OSError | CancelledError
                ):
                    raise WayhouseError(
                        f"The Dask cluster at {self._address} could not run a task "
                        f"({type(error).__name__}); start its scheduler and workers from the "
                        "same Wayhouse as this."
                    ) from None
        self._loss = self._loss or WayhouseError(
            f"The Dask cluster at {self._address} stopped answering; load again when it is back."
        )
        raise self._loss from None


@contextmanager
def open_cluster(
    settings: Settings, files: Iterable[Path] = (), most: int | None = None
) -> Iterator[Cluster]:
    """Checks first that every worker is fit, and sees `files`. `most` tasks run at once."""
    address = settings.values["DASK_SCHEDULER_ADDRESS"]
    client = _connect(address)
    try:
        with needs_of(settings, files) as needs, Cluster(client, address, needs, most) as cluster:
            yield cluster
    finally:
        with suppress(OSError):
            client.close(timeout=_CONNECT_S)
        remove_abandoned(settings.home)  # what killed workers left


def _connect(address: str) -> Client:
    """Asks who is there first, since Dask's client waits for ever on a port that stays silent."""

    async def kind_of_server() -> str:
        security = Security().get_connection_args("client")
        async with rpc(address, connection_args=security) as server, asyncio.timeout(_CONNECT_S):
            return str((await server.identity())["type"])

    # In a thread, because the notebook's own event loop is running in this one.
    with suppress(Exception), ThreadPoolExecutor(1) as thread:
        if thread.submit(asyncio.run, kind_of_server()).result() == "Scheduler":
            return Client(address, timeout=_CONNECT_S, set_as_default=False, name="wayhouse")
    raise WayhouseError(
        f"No Dask scheduler answers at {address}; start it, or check DASK_SCHEDULER_ADDRESS."
    )
