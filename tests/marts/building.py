"""What the marts' tests share."""

import shutil
from collections import Counter

import pandas as pd

from mage_project.settings import PROJECT
from mage_project.sources.storing.marts import refresh_marts

MODELS = PROJECT / "dbt" / "models"


def refresh(wayhouse, *datasets):
    refresh_marts(wayhouse.settings, datasets or None)


def frame(wayhouse, query):
    with wayhouse.database.session() as cursor:
        cursor.execute(query)
        return pd.DataFrame(cursor.fetchall(), columns=[c.name for c in cursor.description])


def dbt_runs(wayhouse):
    log = wayhouse.home / "dbt" / "logs" / "dbt.log"
    return log.read_text().count("Running with dbt") if log.exists() else 0


def contents(wayhouse):
    """The rows of every stored mart. Floats are rounded, as the order of a sum is not fixed."""
    tables = wayhouse.rows(
        """SELECT schemaname || '.' || tablename FROM pg_tables
           WHERE schemaname IN ('marts', 'staging') AND tablename NOT LIKE 'built%'"""
    )
    return {
        table: Counter(
            repr([round(value, 7) if isinstance(value, float) else value for value in row])
            for row in wayhouse.rows(f"TABLE {table}")
        )
        for (table,) in tables
    }


def own_project(wayhouse, models):
    """Our macros with only these models for tolls, which keeps dbt quick. Can be called again."""
    project = wayhouse.home.parent / "own project"
    if not project.exists():
        shutil.copytree(PROJECT / "dbt", project, ignore=shutil.ignore_patterns("models", "seeds"))
        for singular_test in (project / "tests").glob("*.sql"):
            singular_test.unlink()
        (project / "models" / "tolls").mkdir(parents=True)
    for name, text in models.items():
        (project / "models" / "tolls" / name).write_text(text)
    wayhouse.values["MART_PROJECT"] = str(project)
