"""Superset, with the dashboards imported."""

from typing import TYPE_CHECKING

import click

from mage_project.cli.options import with_settings
from mage_project.services.ports import LOOPBACK
from mage_project.settings import Settings
from mage_project.storage.postgres.database import DatabaseError
from mage_project.utils.errors import WayhouseError

if TYPE_CHECKING:
    from mage_project.services.superset.server import Started

_READY = """
The dashboards are at {url}

  User:      {user}
  Password:  {password}

Ctrl-C stops them."""


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8088, show_default=True)
@click.option("--host", default=LOOPBACK, show_default=True, help="The address to listen on.")
@click.option(
    "--query-timeout",
    type=click.IntRange(1, 86_400),
    default=45,  # under the minute for which a build waits for readers
    show_default=True,
    metavar="SECONDS",
    help="When a query of a chart or of SQL Lab is stopped.",
)
@with_settings
def dashboards(settings: Settings, port: int, host: str, query_timeout: int) -> None:
    """Open the warehouse in Apache Superset, which is installed on first use."""
    from mage_project.services.foreground import check_port_is_free
    from mage_project.services.superset.server import run_superset
    from mage_project.sources.storing.marts import refresh_marts
    from mage_project.utils.console import say

    if not settings.uses_postgres:
        raise WayhouseError("The dashboards read PostgreSQL, and POSTGRES_ENABLED turns that off.")
    check_port_is_free(host, port)
    try:
        refresh_marts(settings)
    except DatabaseError:
        raise
    except WayhouseError as error:
        # One mart's failure should not close the other dashboards.
        say(f"{error}\nUntil that is mended, some charts may be stale or wrong.", style="yellow")
    run_superset(settings, host, port, query_timeout, _announce)


def _announce(started: "Started") -> None:
    from mage_project.utils.console import say

    if started.edited:
        say(f"Kept as you edited them: {'; '.join(started.edited)}.")
    password = started.password or "the one that you set"
    say(_READY.format(url=started.url, user=started.user, password=password))


COMMANDS = (dashboards,)
