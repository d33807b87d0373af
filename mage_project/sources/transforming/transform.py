"""Calls a block once for each source, with all rows of its main table."""

import io
import logging
import sys
import threading
import uuid
from contextlib import redirect_stdout
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from polars.exceptions import PanicException

from mage_project.services.mage.patches.handover import LAZY, BlockCall, Handover
from mage_project.sources.entries import Entry, Step
from mage_project.sources.handover import Sources
from mage_project.sources.report import hand_on
from mage_project.sources.run import Run
from mage_project.sources.transforming.frames import Frame, as_kind, scan_work, write_rows
from mage_project.sources.workers import attempt, work_through
from mage_project.utils.errors import Refused, WayhouseError, describe_error

_one_at_a_time = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class _Answered(Entry):
    """An entry with what a block gave besides rows, which a Dask worker has to send back."""

    printed: str = ""
    value: Any = None


def transform_sources(sources: Sources, call: BlockCall) -> object:
    """Returns the sources with their new rows. A block on a side branch may give anything else."""
    run, variables = Run.of(call.variables), call.variables
    code = run.code
    if not sources.folder:
        raise WayhouseError(f"{call.block} takes rows, so it must come after the parsing block.")
    if run.uses_dask:  # each task gets its own entry, and need not carry all the others
        inputs = [*call.inputs]
        inputs[call.position] = sources.with_entries(())
        call = replace(call, inputs=inputs, variables=run.portable_variables())
    work = partial(
        _transform,
        call,
        code.block_checksum(call.code),
        call.block in code.leading_to_exporter,
        sources.folder,
        run.project if run.uses_dask else None,
    )
    jobs = [(entry, work if entry.rows_file else None) for entry in sources.entries]
    entries = work_through(jobs, call.block, "rows", run, None if run.uses_dask else 1, bar=False)
    answers = [entry for entry in entries if isinstance(entry, _Answered)]
    entries = [
        Entry(**{each.name: getattr(e, each.name) for each in fields(Entry)}) for e in entries
    ]
    print(*(answer.printed for answer in answers), sep="", end="")
    if values := [answer.value for answer in answers if answer.value is not None]:
        return values[0] if len(values) == 1 else [values]
    return hand_on(sources, sources.with_entries(entries), run, variables)


def _transform(
    call: BlockCall,
    code: str,
    must_give_rows: bool,
    folder: Path,
    project: Path | None,
    entry: Entry,
) -> Entry:
    """`project` is set on a Dask worker, whose prints would otherwise end in its own log."""
    work = partial(_call_block, call, code, must_give_rows, folder, entry)
    if not project:
        return work()
    sys.path += [str(path) for path in (project, project.parent) if str(path) not in sys.path]
    with _one_at_a_time, redirect_stdout(io.StringIO()) as printed:
        answer = attempt(lambda _: work(), entry)
    return _Answered(**vars(answer) | {"printed": printed.getvalue()})


def _call_block(
    call: BlockCall, code: str, must_give_rows: bool, folder: Path, entry: Entry
) -> Entry:
    assert entry.rows_file and entry.source
    path, given = entry.rows_file, _inputs(call, entry)
    try:
        result = call.run(*given, source_name=entry.name)
        if not isinstance(result, Frame) and not must_give_rows:
            return _Answered(**vars(entry) | {"value": result})
        if not isinstance(result, Frame):
            raise WayhouseError(
                f"the block {call.block} returned {_kind_of(result)}, not a DataFrame"
            )
        if not (call.kind == LAZY and result is given[call.position]):  # only that can't be mutated
            path = _written(result, call, folder, entry.source.source_id)
    except WayhouseError:
        raise
    except (Exception, PanicException) as error:
        logging.getLogger(__name__).debug("%s failed", call.block, exc_info=True)
        how = describe_error(error, call.function.__code__.co_filename)
        raise WayhouseError(f"the block {call.block} {how}") from None
    return replace(entry, steps=(*entry.steps, Step(call.block, code, path)))


def _inputs(call: BlockCall, entry: Entry) -> list[Any]:
    """Where several upstream blocks hand on rows, each gives those of this source."""

    def rows_of(given: Any) -> Any:
        if not isinstance(given, Handover):
            return given
        own = given is call.inputs[call.position]
        same = (
            entry
            if own
            else next((e for e in cast(Sources, given).entries if e.name == entry.name), None)
        )
        return as_kind(scan_work(same.rows_file), call.kind) if same and same.rows_file else None

    return [*map(rows_of, call.inputs)]


def _written(result: Frame, call: BlockCall, folder: Path, source_id: int) -> Path:
    path = folder / f"{source_id}-{uuid.uuid4().hex[:8]}.parquet"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        write_rows(result, path, source_id)
    except Refused as cause:
        raise Refused(f"the result of the block {call.block} cannot be stored: {cause}") from None
    return path


def _kind_of(result: object) -> str:
    return "nothing" if result is None else f"a {type(result).__name__}"
