"""The program that dbt runs in: `python -m ... ARGUMENTS`. It prints its failures as JSON."""

import gc
import json
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import partialmethod
from multiprocessing.pool import ThreadPool
from threading import Thread
from typing import Any, NoReturn


def main() -> None:
    Thread(target=_end_with_parent, daemon=True).start()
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
        outcome = dbtRunner().invoke(sys.argv[1:])
    _report(outcome.exception, getattr(outcome.result, "results", ()))


def _report(error: BaseException | None, results: Iterable[Any] = ()) -> NoReturn:
    report = {
        "error": error and (str(error) or repr(error)),
        "results": [*map(_described, results)],
    }
    print(json.dumps(report), file=sys.__stdout__, flush=True)
    os._exit(0)


def _end_with_parent() -> None:
    """The parent holds the other end of stdin, which closes however it dies."""
    os.read(sys.stdin.fileno(), 1)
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
