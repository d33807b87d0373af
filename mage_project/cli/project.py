"""The command that makes the user's project."""

import click

from mage_project.cli.options import with_settings
from mage_project.settings import Settings


@click.command()
@with_settings
def init(settings: Settings) -> None:
    """Make or refresh your project of pipelines and dbt models, and print its path."""
    from mage_project.services.mage.project import refresh_copy
    from mage_project.utils.console import remarks_on_stderr

    with remarks_on_stderr():
        project = refresh_copy(settings)
    click.echo(project)


COMMANDS = (init,)
