"""The command that prints BigQuery's tables over the bucket."""

import re

import click

from mage_project.cli.options import with_settings
from mage_project.settings import Settings
from mage_project.utils.errors import WayhouseError


@click.command()
@click.option("--dataset", default="wayhouse", show_default=True, help="The dataset in BigQuery.")
@with_settings
def bigquery(dataset: str, settings: Settings) -> None:
    """Print the statements that make BigQuery tables of what the lake holds in the bucket."""
    from mage_project.sources.prepare import prepare_storage
    from mage_project.sources.run import Run
    from mage_project.sources.storing.bucket import has_bucket, place_of
    from mage_project.storage.gcs.bigquery import external_table, tables_of
    from mage_project.utils.console import remarks_on_stderr

    if not has_bucket(settings):
        raise WayhouseError("Set GCS_BUCKET to the bucket that BigQuery is to read.")
    if not re.fullmatch(r"[\w.-]+", dataset):
        raise click.UsageError("--dataset is a name such as wayhouse or my-project.wayhouse.")
    with remarks_on_stderr():
        prepare_storage(run := Run(settings))
    if not (tables := tables_of(run.lake.sources())):
        raise WayhouseError("The lake is empty; load something first.")
    click.echo("\n\n".join(external_table(table, place_of(settings), dataset) for table in tables))


COMMANDS = (bigquery,)
