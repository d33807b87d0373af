"""Checks each configured connection."""

import shutil
import sys
import tempfile
from collections.abc import Callable

import click

from mage_project.cli.options import with_settings
from mage_project.services.warehouse import warehouse
from mage_project.settings import Settings
from mage_project.storage.postgres.database import one_value, storage_format
from mage_project.utils.errors import WayhouseError


@click.command()
@with_settings
def doctor(settings: Settings) -> None:
    """Check each configured connection, and say how to mend it."""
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
    database = warehouse(settings)
    with database.session() as cursor:
        storage_format(cursor)
        if not one_value(cursor, "SELECT has_database_privilege(current_database(), 'CREATE')"):
            raise WayhouseError(
                f"{database.user} may not create schemas; have the database's owner run "
                f'GRANT CREATE ON DATABASE "{database.dbname}" TO "{database.user}".'
            )
        version = one_value(cursor, "SHOW server_version").split()[0]
    whose = "your own" if settings.own_database else "the private"
    return f"{whose} server, version {version}, at {database.host}:{database.port}."


_CHECKS = {"Home": _check_home, "PostgreSQL": _check_postgres}


COMMANDS = (doctor,)
