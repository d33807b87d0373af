"""The program that dbt runs in: `python -m ... ARGUMENTS`. It prints its failures as JSON."""

import gc
import json
import os
import sys
from contextlib import redirect_stdout
from threading import Thread
from typing import Any


def main() -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    # Both save seconds: the process is short-lived, and no schema of dbt's needs that parser.
    gc.disable()
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    with redirect_stdout(sys.stderr):
        from dbt.cli.main import dbtRunner

        gc.freeze()
        gc.set_threshold(200_000)
        gc.enable()
        outcome = dbtRunner().invoke(sys.argv[1:])
    results = [_described(result) for result in getattr(outcome.result, "results", ())]
    error = outcome.exception and (str(outcome.exception) or repr(outcome.exception))
    print(json.dumps({"error": error, "results": results}), flush=True)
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
