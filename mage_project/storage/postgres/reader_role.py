"""A role that can read the warehouse and change nothing."""

import psycopg2
from psycopg2 import sql
from psycopg2.extensions import encrypt_password

from mage_project.storage.postgres.database import Cursor, one_value, transaction
from mage_project.storage.postgres.locks import lock_schema

READABLE_SCHEMAS = ("marts", "raw", "meta")


def role_exists(cursor: Cursor, role: str) -> bool:
    return bool(one_value(cursor, "SELECT 1 FROM pg_roles WHERE rolname = %s", role))


def may_create_roles(cursor: Cursor) -> bool:
    query = "SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"
    return bool(one_value(cursor, query))


def create_role(cursor: Cursor, role: str, password: str) -> None:
    """Sends only a hash of the password, as servers may log statements, unless one insists."""
    try:
        _create_role(cursor, role, encrypt_password(password, role, cursor, "scram-sha-256"))
    except psycopg2.Error as error:
        if "plaintext password" not in str(error):  # Neon's words
            raise
        _create_role(cursor, role, password)


def login_of(cursor: Cursor, role: str) -> str:
    """Supabase's pooler wants the project after the role's name, as it has in our own login."""
    own_role, own_login = one_value(cursor, "SELECT session_user"), cursor.connection.info.user
    return role + own_login.removeprefix(own_role) * own_login.startswith(f"{own_role}.")


def grant_reading(cursor: Cursor, role: str) -> None:
    """Of our tables, present and future. What others made in these schemas is theirs to share."""
    name = sql.Identifier(role)
    with transaction(cursor):
        lock_schema(cursor)
        if not one_value(cursor, "SELECT to_regnamespace('marts')"):
            cursor.execute("CREATE SCHEMA marts")
        dbname = cursor.connection.info.dbname
        if not one_value(cursor, "SELECT has_database_privilege(%s, %s, 'CONNECT')", role, dbname):
            connect = sql.SQL("GRANT CONNECT ON DATABASE {} TO {}")
            cursor.execute(connect.format(sql.Identifier(dbname), name))
        cursor.execute(
            sql.SQL(
                """GRANT USAGE ON SCHEMA {schemas} TO {role};
                   ALTER DEFAULT PRIVILEGES IN SCHEMA {schemas} GRANT SELECT ON TABLES TO {role}"""
            ).format(schemas=sql.SQL(", ").join(map(sql.Identifier, READABLE_SCHEMAS)), role=name)
        )
        for relation in _unreadable(cursor, role):
            cursor.execute(sql.SQL("GRANT SELECT ON {} TO {}").format(relation, name))


def _create_role(cursor: Cursor, role: str, password: str) -> None:
    statements = """CREATE ROLE {role} LOGIN PASSWORD {password};
                    ALTER ROLE {role} SET default_transaction_read_only = on"""
    values = {"role": sql.Identifier(role), "password": sql.Literal(password)}
    with transaction(cursor):
        lock_schema(cursor)
        if not role_exists(cursor, role):
            cursor.execute(sql.SQL(statements).format(**values))


def _unreadable(cursor: Cursor, role: str) -> list[sql.Identifier]:
    cursor.execute(
        """SELECT nspname, relname FROM pg_class
           JOIN pg_namespace ON pg_namespace.oid = relnamespace
           WHERE nspname = ANY(%s) AND relkind IN ('r', 'v', 'm', 'p')
             AND pg_get_userbyid(relowner) = current_user
             AND NOT has_table_privilege(%s, pg_class.oid, 'SELECT')""",
        [list(READABLE_SCHEMAS), role],
    )
    return [sql.Identifier(*relation) for relation in cursor.fetchall()]
