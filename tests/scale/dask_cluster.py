"""A real `dask scheduler` and real `dask worker` processes, on loopback."""

import os
import subprocess

from distributed import Client

from mage_project.services.ports import LOOPBACK, free_port, is_listening
from tests.support import BIN, wait_until


class DaskCluster:
    def __init__(self, folder):
        self.folder, self.workers, port = folder, [], free_port()
        self.address = f"tcp://{LOOPBACK}:{port}"
        self.scheduler = self._start("scheduler", "--port", port)
        wait_until(lambda: is_listening(port))
        self.client = Client(self.address, set_as_default=False, timeout=120)

    def have_workers(self, count, **env):
        """They have no nanny, so one that is killed stays dead."""
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = ("--no-nanny", "--nthreads", 2, "--local-directory", self.folder)
        while len(self.workers) < count:
            self.workers.append(self._start("worker", self.address, *options, **env))
        pids = {worker.pid for worker in self.workers}
        wait_until(lambda: {*self.client.run(os.getpid, on_error="ignore").values()} == pids)

    def finished_tasks(self):
        def keys(dask_scheduler):
            return [move.key for move in dask_scheduler.transition_log if move.finish == "memory"]

        return set(self.client.run_on_scheduler(keys))

    def kill_workers(self):
        for worker in self.workers:
            worker.kill()
            worker.wait()

    def stop(self):
        self.client.close(timeout=60)
        self.kill_workers()
        self.scheduler.kill()
        self.scheduler.wait()

    def log(self):
        return (self.folder / "log").read_text()

    def _start(self, *arguments, **env):
        on_loopback = ("--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0")
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [BIN / "dask", *map(str, arguments), *on_loopback],
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=os.environ | env,
            )
