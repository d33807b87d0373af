"""Loads generated samples into a warehouse of their own."""

import shutil
import sys

import click

from mage_project.cli.output import print_table
from mage_project.services.warehouse import warehouse
from mage_project.settings import DEMO_PROFILE, load_settings
from mage_project.storage.postgres.query import run_query

_RESULTS = {
    "What was loaded": """
        SELECT dataset, count(*) AS sources, sum(rows_loaded) AS rows, sum(rows_rejected) AS rejects
        FROM meta.sources GROUP BY 1 ORDER BY 1""",
}
_NEXT_STEPS = """
All of this is generated, and lies apart from anything that you load. Next:

  {wayhouse} sql --demo "select * from raw.toll_passages limit 5"
  {wayhouse} load taxi --service green --months 2024-01    real trips, into your own warehouse
"""


@click.command()
def demo() -> None:
    """Load generated samples of every dataset into a warehouse of their own."""
    from mage_project.samples import write_demo
    from mage_project.services.mage_executor import run_pipeline

    settings = load_settings(DEMO_PROFILE)
    click.echo("Generating samples ...")
    for dataset, files in write_demo(settings.home / "samples").items():
        click.secho(f"\nLoading {dataset}", bold=True)
        run_pipeline(dataset, {"sources": [*map(str, files)], "build": False}, settings)
    with warehouse(settings).session() as cursor:
        for title, query in _RESULTS.items():
            click.secho(f"\n{title}", bold=True)
            with run_query(cursor, query) as answer:
                print_table(answer.header, answer.rows, answer.is_text)
    click.echo(_NEXT_STEPS.format(wayhouse="wayhouse" if shutil.which("wayhouse") else sys.argv[0]))


COMMANDS = (demo,)
