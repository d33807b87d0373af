"""Loads generated samples into a warehouse of their own."""

import shutil
import sys

import click

from mage_project.cli.output import print_table
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import DEMO_PROFILE, load_settings, pipeline_names
from mage_project.storage.postgres.query import run_query

_RESULTS = {
    "What was loaded": """
        SELECT dataset, count(*) AS sources, sum(rows_loaded) AS rows, sum(rows_rejected) AS rejects
        FROM meta.sources GROUP BY 1 ORDER BY 1""",
    "Athens: how fast each type of vehicle moves, in one recording": """
        SELECT vehicle_type, vehicles, round(speed_kmh::numeric, 1) AS "km/h",
               round(100 * stopped_s / traffic_seconds) AS "% of time stopped"
        FROM marts.pneuma_vehicle_types
        WHERE recording = (SELECT min(recording) FROM marts.pneuma_recordings)
          AND traffic_seconds > 0
        ORDER BY 3 DESC""",
    "Athens: a line across a street, as a loop detector": """
        SELECT recording, direction, count(*) AS vehicles,
               round(avg(speed_kmh)::numeric, 1) AS "km/h on the line"
        FROM marts.pneuma_crossings WHERE place = 'Detector' GROUP BY 1, 2 ORDER BY 1, 2""",
    "Athens: the traffic in an area": """
        SELECT recording, place,
               round((sum(traffic_seconds) / sum(observed_s))::numeric, 1) AS "vehicles at a time",
               round((3.6 * sum(traffic_metres) / nullif(sum(traffic_seconds), 0))::numeric, 1)
                   AS "km/h"
        FROM marts.pneuma_area_minutes
        WHERE recording = (SELECT min(recording) FROM marts.pneuma_recordings)
        GROUP BY 1, 2 ORDER BY 1, 2""",
    "New York: the zones where taxis earn most": """
        SELECT pickup_zone, pickup_borough, sum(trips) AS trips, sum(revenue) AS dollars
        FROM marts.taxi_zone_month
        GROUP BY pickup_zone_id, 1, 2 ORDER BY 4 DESC NULLS LAST LIMIT 3""",
    "Tolls: the busiest hours": """
        SELECT hour, round(passages_per_day) AS "passages a day",
               round(100 * heavy_share) AS "% heavy"
        FROM marts.toll_peak_hours ORDER BY rank, hour LIMIT 3""",
    "Air: days with PM10 over the limit, in the latest year": """
        SELECT standard, limit_value AS "µg/m³", exceedances AS days, allowed, verdict
        FROM marts.air_exceedances
        WHERE (indicator, period) = ('PM10', 'day')
          AND year = (SELECT max(year) FROM marts.air_exceedances)
        ORDER BY 1""",
}
_NEXT_STEPS = """
All of this is generated, and lies apart from anything that you load. Next:

  {wayhouse} ui --demo                                       the pipelines, in Mage's notebook
  {wayhouse} sql --demo "select * from marts.toll_weekdays"  any query
  {wayhouse} load taxi --service green --months 2024-01      real trips, into your own warehouse
  {wayhouse} dashboards --demo                               maps and charts, in Superset
"""


@click.command()
def demo() -> None:
    """Load generated samples of every dataset into a warehouse of their own."""
    from mage_project.services.dbt.launcher import start_dbt_ahead
    from mage_project.services.mage.executor import run_pipeline
    from mage_project.sources.finding.examples import demo_files
    from mage_project.sources.storing.marts import refresh_marts

    settings = load_settings(DEMO_PROFILE)
    start_dbt_ahead()
    click.echo("Generating samples ...")
    for dataset in pipeline_names():
        if files := demo_files(dataset, settings):
            click.secho(f"\nLoading {dataset}", bold=True)
            run_pipeline(dataset, {"sources": [*map(str, files)], "build": False}, settings)
    click.secho("\nBuilding the marts", bold=True)
    refresh_marts(settings)
    with warehouse(settings).session() as cursor:
        for title, query in _RESULTS.items():
            click.secho(f"\n{title}", bold=True)
            with run_query(cursor, query) as answer:
                print_table(answer.header, answer.rows, answer.is_text)
    click.echo(_NEXT_STEPS.format(wayhouse="wayhouse" if shutil.which("wayhouse") else sys.argv[0]))


COMMANDS = (demo,)
