"""The warehouse as dashboards and SQL tools see it: through a role that can only read."""

import hashlib
from dataclasses import replace

from mage_project.datasets import declared_tables
from mage_project.services.postgres.warehouse import warehouse
from mage_project.services.secrets import secret
from mage_project.settings import Settings
from mage_project.storage.postgres import reader_role
from mage_project.storage.postgres.database import Cursor, Database
from mage_project.storage.postgres.tables.schema import create_missing
from mage_project.utils.errors import WayhouseError


def reader(settings: Settings) -> Database:
    """Creates the role on first use, unless the settings name one, and lets it read."""
    database = warehouse(settings)
    with database.session() as cursor:
        create_missing(cursor, declared_tables())
        role, password = _named_role(cursor, settings) or _own_role(cursor, settings, database)
        reader_role.grant_reading(cursor, role)
        login = reader_role.login_of(cursor, role)
    return replace(database, user=login, password=password)


def _named_role(cursor: Cursor, settings: Settings) -> tuple[str, str] | None:
    if not (role := settings.values.get("POSTGRES_READER_USER")):
        return None
    role = role.removesuffix(reader_role.login_of(cursor, ""))
    if not reader_role.role_exists(cursor, role):
        raise WayhouseError(f"PostgreSQL has no role {role}; check POSTGRES_READER_USER.")
    return role, settings.values.get("POSTGRES_READER_PASSWORD", "")


def _own_role(cursor: Cursor, settings: Settings, database: Database) -> tuple[str, str]:
    """Roles belong to the whole server, so each database of each home has a name of its own."""
    seed = f"{secret(settings.home, 'postgres_reader')} {database.host} {database.dbname}"
    digest = hashlib.sha256(seed.encode()).hexdigest()
    role, password = f"wayhouse_reader_{digest[:8]}", digest[-40:]
    if not reader_role.role_exists(cursor, role):
        if not reader_role.may_create_roles(cursor):
            raise WayhouseError(
                f"The user {database.user} may not create the read-only role; ask the "
                "administrator for a role that can log in and has no other rights, and set "
                "POSTGRES_READER_USER and POSTGRES_READER_PASSWORD to it."
            )
        reader_role.create_role(cursor, role, password)
    return role, password
