"""Lets blocks take rows, while what travels between them is one small object.

Mage hands a block's output to the next block as it is, by way of its own store on disk. A month of
trips is too large for that, and has to stay apart from other months. So Wayhouse's blocks return a
Handover, and these patches give every other kind of block the rows in the form that it expects.
"""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from functools import cache, wraps
from itertools import zip_longest
from typing import Any

from mage_project.services.mage.environment import running_dbt_block
from mage_project.services.mage.patches import wrap
from mage_project.utils.console import console, say
from mage_project.utils.errors import FinalError, WayhouseError, describe_error
from mage_project.variables import is_on

LAZY, EAGER, PANDAS, WHOLE = "LazyFrame", "Polars DataFrame", "pandas DataFrame", "Sources"
"""What a function can ask for by the annotation of its parameter."""


@dataclass(frozen=True)
class BlockCall:
    """A block's function with all that Mage would call it with."""

    block: str
    code: str
    function: Callable[..., Any]
    inputs: Sequence[Any]
    position: int
    """Of the first Handover among the inputs."""
    kind: str
    variables: Mapping[str, Any]

    def run(self, *inputs: Any, **more_variables: Any) -> Any:
        parameters = inspect.signature(self.function).parameters.values()
        if any(each.kind == each.VAR_KEYWORD for each in parameters):
            return self.function(*inputs, **{**self.variables, **more_variables})
        return self.function(*inputs)


class Handover(ABC):
    @abstractmethod
    def transformed_by(self, call: BlockCall) -> object:
        """Calls the block once for each source, and returns its output."""

    @abstractmethod
    def each_source(self, kind: str) -> Iterator[tuple[str, Any]]:
        """Each source's name and rows."""

    @abstractmethod
    def all_rows(self, kind: str, with_examples: bool = False) -> Any:
        """The rows of all sources in one frame, or None if there is no source."""

    @abstractmethod
    def preview(self) -> tuple[Any, int]:
        """A small pandas frame for the page to show, and the count of rows that it stands for."""


@cache
def install() -> None:
    from mage_ai.data_preparation.models.block import Block, outputs

    wrap(Block, "execute_block", _execute_block)
    wrap(Block, "execute_block_function", _execute_function)
    wrap(Block, "fetch_input_variables", _fetch_inputs)
    wrap(Block, "run_tests", _run_tests)
    wrap(outputs, "format_output_data", _format_output)


def _execute_block(execute: Callable[..., Any], block: Any, **options: Any) -> Any:
    """Notes the code that runs, which in the notebook is the editor's, and shows its prints."""
    block.running_code = options.get("custom_code")
    variables = options.get("global_vars") or {}
    if is_on(variables, "dry_run") and _may_write(block):
        say(f"A dry run leaves out {block.uuid}.")
        return {"output": []}
    with redirect_stdout(console.file), ExitStack() as held:
        thresholds = held.enter_context(running_dbt_block(variables)) if block.type == "dbt" else {}
        try:
            return execute(block, **options | {"global_vars": {**variables, **thresholds}})
        except Exception as error:
            error.failed_block = block.uuid  # type: ignore[attr-defined]
            raise


def _may_write(block: Any) -> bool:
    is_ours = "wayhouse.blocks" in _code(block)
    return not is_ours and (block.type in ("data_exporter", "dbt") or block.language == "sql")


def _check_order(block: Any, inputs: Sequence[Any]) -> None:
    """In the notebook, Mage would run a block on nothing, or on a failed block's old output."""
    if not any("wayhouse.blocks" in _code(each) for each in block.get_all_upstream_blocks()):
        return
    for earlier, given in zip_longest(block.upstream_blocks, inputs[: len(block.upstream_blocks)]):
        has_nothing = given is None or (isinstance(given, list) and not given)
        if earlier.status == "failed" or (has_nothing and earlier.status != "executed"):
            raise WayhouseError(
                f"{block.uuid} needs the output of {earlier.uuid}; run that block first."
            )


def _execute_function(
    execute: Callable[..., Any], block: Any, function: Any, inputs: list[Any], **options: Any
) -> Any:
    """Calls a transformer for each source, and an exporter once, as it may replace a table."""
    position = next((n for n, each in enumerate(inputs) if isinstance(each, Handover)), None)
    if position is None or (kind := _kind(function, position)) == WHOLE:
        return execute(block, function, inputs, **options)
    given = inputs[position]
    if block.type in ("transformer", "custom"):
        variables = options.get("global_vars") or {}
        call = BlockCall(block.uuid, _code(block), function, inputs, position, kind, variables)
        return given.transformed_by(call)
    rows = [each.all_rows(kind) if isinstance(each, Handover) else each for each in inputs]
    if rows[position] is None:
        say(f"There are no rows for {block.uuid}.")
        return given
    output = execute(block, function, rows, **options)
    is_nothing = isinstance(output, list) and not output
    return given if is_nothing and block.type == "data_exporter" else output


def _fetch_inputs(fetch: Callable[..., Any], block: Any, *arguments: Any, **options: Any) -> Any:
    """Charts, and blocks in SQL or R, have no function to call: they fetch their inputs."""
    inputs, variables, upstream = fetch(block, *arguments, **options)
    if block.type != "chart" and block.language == "python":
        if options.get("from_notebook"):
            _check_order(block, inputs)
        return inputs, variables, upstream

    def rows_of(number: int, given: Any) -> Any:
        code = _code(block)
        if block.type == "chart":
            kind = LAZY if re.search(r": *\w*\.?LazyFrame", code) else PANDAS
            return given.all_rows(kind, with_examples=True)
        if block.type == "dbt":
            is_read = f"{block.pipeline_uuid}_{upstream[number]}" in code
        else:  # a SQL block fetches twice, and uses what it fetches without variables
            is_second = options.get("global_vars") is None
            is_read = block.language != "sql" or (is_second and f"df_{number + 1}" in code)
        return given.all_rows(PANDAS) if is_read else given

    rows = [
        rows_of(n, each) if isinstance(each, Handover) else each for n, each in enumerate(inputs)
    ]
    return rows, variables, upstream


def _run_tests(run_tests: Callable[..., Any], block: Any, **options: Any) -> Any:
    """Has each of the block's tests called once for each source."""
    in_notebook = bool(options.get("from_notebook"))

    def for_each_source(test: Callable[..., None]) -> Callable[..., None]:
        @wraps(test)
        def call(*outputs: Any, **variables: Any) -> None:
            given = outputs[0] if outputs else None
            if not isinstance(given, Handover) or (kind := _kind(test, 0)) == WHOLE:
                return _run_test(test, block.uuid, "", in_notebook, outputs, variables)
            for name, rows in given.each_source(kind):
                _run_test(test, block.uuid, f" on {name}", in_notebook, [rows], variables)
            return None

        return call

    tests = getattr(block, "test_functions", None) or []
    if options.get("update_tests", True) or not tests:
        return run_tests(block, **options)
    block.test_functions, block.module = [*map(for_each_source, tests)], None
    try:
        return run_tests(block, **options)
    finally:
        block.test_functions = tests


def _run_test(
    test: Callable[..., None],
    block: str,
    on: str,
    in_notebook: bool,
    outputs: Sequence[Any],
    variables: Mapping[str, Any],
) -> None:
    """The notebook has a panel for failed assertions. Anywhere else the sentence is the error."""
    try:
        with redirect_stdout(console.file):
            test(*outputs, **variables)
    except WayhouseError:
        raise
    except Exception as error:
        sentence = f"The test {test.__name__} of the block {block}{on} {describe_error(error)}."
        if in_notebook:
            raise AssertionError(sentence) from error
        raise FinalError(f"{sentence} The run was stopped.") from None


def _format_output(
    format_: Callable[..., Any], block: Any, data: Any, *rest: Any, **options: Any
) -> Any:
    """Shows a Handover as a table."""
    if not isinstance(data, Handover):
        return format_(block, data, *rest, **options)
    rows, count = data.preview()
    shown, is_product = format_(block, rows, *rest, **options)
    return shown | {"shape": [count, len(rows.columns)]}, is_product


def _kind(function: Callable[..., Any], position: int) -> str:
    parameters = [*inspect.signature(function).parameters.values()]
    annotation = str(parameters[position].annotation) if position < len(parameters) else ""
    patterns = {LAZY: r"LazyFrame", EAGER: r"\b(polars|pl)\.", WHOLE: r"\bSources\b"}
    return next((kind for kind, mark in patterns.items() if re.search(mark, annotation)), PANDAS)


def _code(block: Any) -> str:
    running = getattr(block, "running_code", None)
    return str(running if running and running.strip() else block.content or "")
