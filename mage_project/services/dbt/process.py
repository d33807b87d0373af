"""The program that dbt runs in: it reads a job as a line of JSON, and prints a report as one."""

import gc
import json
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import partialmethod
from multiprocessing.pool import ThreadPool
from queue import Queue
from threading import Thread
from typing import Any, NoReturn


def main() -> None:
    jobs: Queue[bytes] = Queue()
    Thread(target=_listen_to_parent, args=[jobs], daemon=True).start()
    # Both save seconds: the process is short-lived, and no schema of dbt's needs that parser.
    gc.disable()
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    # dbt gives its threads no handler, and would wait for ever for one that has raised.
    submit = partialmethod(ThreadPool.apply_async, error_callback=_report)
    ThreadPool.apply_async = submit  # type: ignore[assignment, method-assign]
    with redirect_stdout(sys.stderr):
        from dbt.cli.main import dbtRunner

        gc.freeze()
        gc.set_threshold(200_000)
        gc.enable()
        job = json.loads(jobs.get())
        os.environ.update(job["env"])
        os.chdir(job["folder"])
        outcome = dbtRunner().invoke(job["arguments"])
    _report(outcome.exception, getattr(outcome.result, "results", ()))


def _report(error: BaseException | None, results: Iterable[Any] = ()) -> NoReturn:
    report = {
        "error": error and (str(error) or repr(error)),
        "results": [*map(_described, results)],
    }
    print(json.dumps(report), file=sys.__stdout__, flush=True)
    os._exit(0)


def _listen_to_parent(jobs: Queue[bytes]) -> None:
    """The parent holds the other end of stdin, which closes however it dies."""
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(1)


def _described(result: Any) -> dict[str, str]:
    return {
        "kind": result.node.resource_type.replace("_", " "),
        "name": result.node.name,
        "status": result.status,
        "message": result.message or "",
    }


if __name__ == "__main__":
    main()
