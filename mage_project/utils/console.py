"""Where users are told things: the terminal, a notebook cell or a run's log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from threading import Timer

from rich import progress as bars
from rich.console import Console

# Markup is off because file names and values are printed as they are.
console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, force_jupyter=False)
_NOTICED_WAIT_S = 3
_counters: list[Callable[[int], None]] = []


def say(text: str, style: str | None = None) -> None:
    console.print("".join(c if c.isprintable() or c == "\n" else "?" for c in text), style=style)


def remarks_on_stderr() -> AbstractContextManager[object]:
    """For commands whose output a program may read."""
    return redirect_stdout(sys.stderr)


@contextmanager
def waiting_for(what: str) -> Iterator[None]:
    """Says what is waited for, if the wait turns out long enough to be noticed."""
    timer = Timer(_NOTICED_WAIT_S, say, [f"Waiting for {what} ..."])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def progress(title: str, steps: int | None, unit: str = "") -> Iterator[Callable[[], None]]:
    """Shows a bar on a terminal, and yields the function that moves it one step on."""
    if not console.is_terminal:
        yield lambda: None
        return
    figure = bars.TextColumn("{task.fields[figure]}")
    columns = (title, bars.BarColumn(), figure, bars.TimeElapsedColumn())
    with bars.Progress(*columns, console=console, transient=True) as bar:
        task, total = bar.add_task(title, total=steps, figure=""), 0

        def count(amount: int) -> None:
            nonlocal total
            total += amount
            bar.update(task, figure=f"{total:,} {unit}")

        _counters.append(count)
        try:
            yield lambda: bar.advance(task)
        finally:
            _counters.remove(count)


def count_progress(amount: int) -> None:
    """Adds rows or bytes to the figure beside the bar, so that one long step is seen to move."""
    for count in _counters[-1:]:
        count(amount)
