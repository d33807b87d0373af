"""The command that makes the user's project."""

import click

from mage_project.cli.options import with_settings
from mage_project.settings import Settings


@click.command()
@click.option("--pipeline", metavar="DATASET", help="Also make a pipeline for a dataset of yours.")
@with_settings
def init(pipeline: str | None, settings: Settings) -> None:
    """Make or refresh your project of pipelines and dbt models, and print its path."""
    from mage_project.services.mage.project import refresh_copy
    from mage_project.utils.console import remarks_on_stderr

    with remarks_on_stderr():
        project = refresh_copy(settings)
    if pipeline:
        from mage_project.sources.code.new_pipeline import add_pipeline

        add_pipeline(pipeline, project, settings.home)
    click.echo(project)


COMMANDS = (init,)
