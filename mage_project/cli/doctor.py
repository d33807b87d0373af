"""Checks each configured connection, and what is stored."""

import shutil
import sys
import tempfile
from collections.abc import Callable

import click

from mage_project.cli.options import with_settings
from mage_project.services.postgres.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.postgres.database import one_value, storage_format
from mage_project.utils.errors import WayhouseError
from mage_project.utils.text import count_of

_MOST_LINES = 50


@click.command()
@with_settings
def doctor(settings: Settings) -> None:
    """Check each connection, compare ledger, tables and lake, and say how to mend a fault."""
    results = [_report(name, check, settings) for name, check in _CHECKS.items()]
    sys.exit(0 if all(results) else 1)


def _report(name: str, check: Callable[[Settings], str], settings: Settings) -> bool:
    try:
        click.echo(f"{click.style('ok  ', fg='green')} {name}: {check(settings)}")
    except (WayhouseError, OSError) as error:
        click.echo(f"{click.style('FAIL', fg='red')} {name}: {error}")
        return False
    return True


def _check_home(settings: Settings) -> str:
    try:
        settings.home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.home).close()
    except OSError as error:
        raise WayhouseError(
            f"Cannot write in {settings.home} ({error.strerror}); set WAYHOUSE_HOME elsewhere."
        ) from None
    return f"{settings.home}, with {shutil.disk_usage(settings.home).free / 1e9:,.0f} GB free."


def _check_postgres(settings: Settings) -> str:
    if not settings.uses_postgres:
        return "off, by POSTGRES_ENABLED; sources are kept in the lake alone."
    database = warehouse(settings)
    with database.session() as cursor:
        storage_format(cursor)
        for right in ("CREATE", "TEMPORARY"):
            if not one_value(
                cursor, "SELECT has_database_privilege(current_database(), %s)", right
            ):
                user = one_value(cursor, "SELECT quote_ident(current_user)")
                raise WayhouseError(
                    f"{database.user} lacks a right; have the database's owner run "
                    f'GRANT {right} ON DATABASE "{database.dbname}" TO {user}.'
                )
        version = one_value(cursor, "SHOW server_version").split()[0]
        limit = one_value(cursor, "SHOW statement_timeout")
    whose = "your own" if settings.own_database else "the private"
    return f"{whose} server, version {version}, at {database.host}:{database.port}." + (
        f" Its statement_timeout of {limit} is lifted for loads and for Wayhouse's models, but"
        " holds for dbt's tests and your own models and queries."
    ) * (limit != "0")


def _check_stored(settings: Settings) -> str:
    from mage_project.sources.run import Run
    from mage_project.sources.stored.health import differences

    count, lines = differences(Run(settings))
    if lines:
        advice = "`wayhouse db restore` mends a source from the side that has it whole."
        shown = [*lines[:_MOST_LINES], *["..."] * (len(lines) > _MOST_LINES), advice]
        raise WayhouseError("\n     ".join([f"{count_of(len(lines), 'difference')}.", *shown]))
    return f"{count_of(count, 'source')}, all whole."


def _check_bucket(settings: Settings) -> str:
    if "GCS_BUCKET" not in settings.values:
        return "off; GCS_BUCKET is not set."
    from mage_project.sources.storing.bucket import open_bucket
    from mage_project.storage.gcs.layout import BucketError

    try:
        bucket = open_bucket(settings)
        files = len(bucket.objects())
        bucket.try_writing()
    except BucketError as cause:
        raise WayhouseError(f"{cause}.") from None
    return f"{bucket.place} can be listed and written, and holds {files:,} Parquet files."


def _check_cluster(settings: Settings) -> str:
    if not (address := settings.values.get("DASK_SCHEDULER_ADDRESS")):
        return "off; DASK_SCHEDULER_ADDRESS is not set."
    from mage_project.services.dask.cluster import open_cluster

    with open_cluster(settings) as cluster:
        threads = cluster.threads_by_worker.values()
    workers = f"{count_of(len(threads), 'worker')} with {count_of(sum(threads), 'thread')}"
    return f"{address} has {workers}, fit to work for this home."


_CHECKS = {
    "Home": _check_home,
    "PostgreSQL": _check_postgres,
    "Stored sources": _check_stored,
    "Google Cloud Storage": _check_bucket,
    "Dask": _check_cluster,
}


COMMANDS = (doctor,)
