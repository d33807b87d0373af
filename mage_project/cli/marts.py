"""Commands for the marts."""

import click

from mage_project.cli.options import with_settings
from mage_project.settings import Settings


@click.command()
@click.option("--full-refresh", is_flag=True, help="Compute every row anew, changed or not.")
@with_settings
def build(full_refresh: bool, settings: Settings) -> None:
    """Build and test the marts."""
    from mage_project.sources.storing.marts import build_all_marts

    build_all_marts(settings, from_scratch=full_refresh)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8081, show_default=True)
@with_settings
def docs(port: int, settings: Settings) -> None:
    """Serve dbt's documentation of the marts: columns, SQL and lineage."""
    from mage_project.services.dbt.docs import serve_docs
    from mage_project.services.dbt.runner import Dbt
    from mage_project.services.foreground import check_port_is_free
    from mage_project.services.ports import LOOPBACK
    from mage_project.services.postgres.warehouse import warehouse
    from mage_project.sources.storing.marts import refresh_marts

    check_port_is_free(LOOPBACK, port)
    refresh_marts(settings)
    serve_docs(
        Dbt(settings, warehouse(settings)),
        port,
        on_ready=lambda url: click.echo(f"The marts are described at {url}. Ctrl-C stops this."),
    )


COMMANDS = (build, docs)
