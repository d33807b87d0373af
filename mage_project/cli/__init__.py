"""The `wayhouse` command. Each command imports what is slow only when it runs."""

import importlib
import os
import pkgutil
import signal
import sys

import click

from mage_project.utils.errors import WayhouseError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="wayhouse")
def wayhouse() -> None:
    """A city's traffic and air data in a PostgreSQL warehouse. Start with `wayhouse demo`."""


for module in pkgutil.iter_modules(__path__):
    for command in getattr(importlib.import_module(f"{__name__}.{module.name}"), "COMMANDS", ()):
        wayhouse.add_command(command)


def main() -> None:
    signal.signal(signal.SIGINT, _stop_at_once)
    try:
        wayhouse(prog_name="wayhouse")
    except (WayhouseError, OSError) as error:
        click.secho(str(error), fg="red", err=True)
        sys.exit(1)


def _stop_at_once(*_: object) -> None:
    """Every change is made whole or not at all, so there is nothing to wind down."""
    show_cursor = "\x1b[?25h" if sys.stderr.isatty() else ""
    os.write(sys.stderr.fileno(), f"{show_cursor}\nStopped.\n".encode())
    os._exit(128 + signal.SIGINT)
