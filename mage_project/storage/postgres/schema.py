"""Creates the warehouse's schemas and tables from their declarations."""

from collections.abc import Iterable, Mapping

from psycopg2 import sql

from mage_project.storage.format import STORAGE_FORMAT
from mage_project.storage.postgres.database import Cursor, one_value, storage_format
from mage_project.storage.postgres.locks import lock_until_commit
from mage_project.storage.tables import REJECTS, SOURCE_ID, SOURCES, Table

PARTS_SCHEMA = "raw_parts"


def prepare_warehouse(cursor: Cursor, tables: Iterable[Table]) -> None:
    """Creates what is missing, and touches nothing that is there."""
    with cursor.connection:
        lock_until_commit(cursor, "_schema")
        if storage_format(cursor) is None:
            _create_ledger(cursor)
        cursor.execute("SELECT schemaname, tablename FROM pg_tables")
        existing = set(cursor.fetchall())
        for table in tables:
            if (table.schema, table.name) not in existing:
                create_table(cursor, table)


def create_table(cursor: Cursor, table: Table) -> None:
    columns = column_definitions({column.name: column.type for column in table.stored_columns})
    cursor.execute(sql.SQL("CREATE TABLE {} ({})").format(name_of(table), columns))
    comments = [(sql.SQL("TABLE {}").format(name_of(table)), table.description)] + [
        (
            sql.SQL("COLUMN {}").format(sql.Identifier(table.schema, table.name, column.name)),
            column.description,
        )
        for column in table.stored_columns
    ]
    cursor.execute(
        sql.SQL("; ").join(
            sql.SQL("COMMENT ON {} IS {}").format(target, sql.Literal(text or None))
            for target, text in comments
        )
    )
    if table != SOURCES:
        create_index(cursor, name_of(table), (SOURCE_ID.name, *table.searched_by))


def create_index(cursor: Cursor, table: sql.Composable, columns: Iterable[str]) -> None:
    """BRIN, which costs little to keep up and is enough for rows that arrive in order."""
    statement = "CREATE INDEX ON {} USING brin ({}) WITH (pages_per_range = 32, autosummarize = on)"
    cursor.execute(sql.SQL(statement).format(table, column_list(columns)))


def column_types(cursor: Cursor, table: Table) -> dict[str, str]:
    """As they are in the database, in the declarations' spelling; empty if it lacks the table."""
    oid = one_value(cursor, "SELECT to_regclass(%s)::oid", name_of(table).as_string(cursor))
    cursor.execute(
        """SELECT attname,
                  replace(replace(format_type(atttypid, atttypmod), ' without time zone', ''),
                          ' with time zone', 'tz')
           FROM pg_attribute WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped""",
        [oid],
    )
    return dict(cursor.fetchall())


def name_of(table: Table) -> sql.Identifier:
    return sql.Identifier(table.schema, table.name)


def column_definitions(types: Mapping[str, str], verb: str = "") -> sql.Composable:
    return sql.SQL(", ").join(
        sql.SQL("{} {} {}").format(sql.SQL(verb), sql.Identifier(name), sql.SQL(type_))
        for name, type_ in types.items()
    )


def column_list(names: Iterable[str]) -> sql.Composable:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _create_ledger(cursor: Cursor) -> None:
    for schema in ("meta", "raw", PARTS_SCHEMA):
        if not one_value(cursor, "SELECT to_regnamespace(%s)", schema):
            cursor.execute(f"CREATE SCHEMA {schema}")
    cursor.execute("CREATE TABLE meta.format AS SELECT %s AS version", [STORAGE_FORMAT])
    create_table(cursor, SOURCES)
    cursor.execute(
        "ALTER TABLE meta.sources ADD PRIMARY KEY (source_id), ADD UNIQUE (name), "
        "ADD UNIQUE (content_key), ADD CHECK (rows_read = rows_loaded + rows_rejected)"
    )
    create_table(cursor, REJECTS)
