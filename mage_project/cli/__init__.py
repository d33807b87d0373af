"""The `wayhouse` command. Each command imports what is slow only when it runs."""

import importlib
import os
import pkgutil
import signal
import sys
import threading

import click

from mage_project.services.memory import hold_little_memory
from mage_project.utils.errors import WayhouseError

_STDERR = 2  # not sys.stderr, which Mage replaces while a block runs


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="wayhouse")
def wayhouse() -> None:
    """A city's traffic and air data in a PostgreSQL warehouse. Start with `wayhouse demo`."""


for module in pkgutil.iter_modules(__path__):
    for command in getattr(importlib.import_module(f"{__name__}.{module.name}"), "COMMANDS", ()):
        wayhouse.add_command(command)


def main() -> None:
    _stop_at_once_on_ctrl_c()
    hold_little_memory()
    try:
        wayhouse(prog_name="wayhouse")
    except (WayhouseError, OSError) as error:
        click.secho(str(error), fg="red", err=True)
        sys.exit(1)


def _stop_at_once_on_ctrl_c() -> None:
    """Every change is made whole or not at all, so there is nothing to wind down.

    A thread does it, because Python's handlers wait for as long as the main thread is in C code.
    A command that sets a handler of its own is left to it.
    """

    def leave_to_the_thread(*_: object) -> None:
        pass

    def watch() -> None:
        while number := os.read(signals, 1)[0]:
            if number == signal.SIGINT and signal.getsignal(number) is leave_to_the_thread:
                show_cursor = "\x1b[?25h" if os.isatty(_STDERR) else ""
                os.write(_STDERR, f"{show_cursor}\nStopped.\n".encode())
                os._exit(128 + number)

    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup)
    signal.signal(signal.SIGINT, leave_to_the_thread)
    threading.Thread(target=watch, daemon=True).start()
