"""Creates the warehouse's schemas and tables from their declarations."""

from collections.abc import Iterable, Mapping, Sequence

from psycopg2 import sql

from mage_project.storage.format import STORAGE_FORMAT
from mage_project.storage.postgres.database import Cursor, one_value, storage_format, transaction
from mage_project.storage.postgres.locks import lock_schema
from mage_project.storage.postgres.tables import marks
from mage_project.storage.sources import digest
from mage_project.storage.tables import (
    LONGEST_NAME_BYTES,
    PART,
    REJECTS,
    SOURCE_ID,
    SOURCES,
    Table,
)

SHARED_PART = 0
"""The number of the partition that small sources share."""
LEDGER_RULES = """
    ALTER TABLE meta.sources ADD CONSTRAINT every_row_is_accounted_for
        CHECK (rows_read = rows_loaded + rows_rejected + rows_filtered);
    CREATE INDEX ON meta.sources (address_key);
    CREATE INDEX ON meta.sources (rows_key);
    CREATE TABLE meta.unloaded (source_id bigint PRIMARY KEY, unloaded_at timestamptz NOT NULL);
    COMMENT ON TABLE meta.unloaded IS
        'One source that was unloaded or replaced, so that no other home''s lake brings it back.';
    CREATE TABLE meta.pipelines (
        pipeline text, dataset text, code text NOT NULL, checked_at timestamptz NOT NULL,
        PRIMARY KEY (pipeline, dataset)
    );
    COMMENT ON TABLE meta.pipelines IS
        'The code of one pipeline when Wayhouse last looked. Sources with another are out of date.';
    CREATE TABLE meta.refusals (
        dataset text, location text, reason text NOT NULL, refused_at timestamptz NOT NULL
    );
    ALTER TABLE meta.refusals REPLICA IDENTITY FULL;
    COMMENT ON TABLE meta.refusals IS 'One file that was refused, until it loads or is gone.'"""


def create_missing(cursor: Cursor, tables: Sequence[Table]) -> None:
    """Creates the ledger and those of the tables whose names are free."""
    with transaction(cursor):
        if storage_format(cursor) is None or _missing(cursor, [REJECTS, *tables]):
            lock_schema(cursor)
            if storage_format(cursor) is None:
                _create_ledger(cursor)
            for table in _missing(cursor, [REJECTS, *tables]):
                create_table(cursor, table)


def create_table(cursor: Cursor, table: Table) -> None:
    name, types = name_of(table), {column.name: column.type for column in table.stored_columns}
    if table.is_partitioned:
        create_partitioned(cursor, table, column_definitions(types))
        holder = partition_name(table.name, SHARED_PART)
        statement = sql.SQL("CREATE TABLE {} PARTITION OF {} FOR VALUES IN ({})")
        cursor.execute(statement.format(holder, name, sql.Literal(SHARED_PART)))
        marks.mark(cursor, holder, {})
    else:
        cursor.execute(sql.SQL("CREATE TABLE {} ({})").format(name, column_definitions(types)))
        holder = name
    marks.mark(cursor, name, {"columns": [*types]})
    describe(cursor, table)
    if table != SOURCES:
        create_index(cursor, holder, (SOURCE_ID.name, *table.searched_by))


def create_partitioned(cursor: Cursor, table: Table, columns: sql.Composable) -> None:
    statements = """
        CREATE TABLE {table} ({columns}, {part} integer NOT NULL DEFAULT {shared})
        PARTITION BY LIST ({part});
        COMMENT ON COLUMN {table}.{part} IS {description}"""
    cursor.execute(
        sql.SQL(statements).format(
            table=name_of(table),
            columns=columns,
            part=sql.Identifier(PART.name),
            shared=sql.Literal(SHARED_PART),
            description=sql.Literal(PART.description),
        )
    )


def partition_name(table: str, number: int) -> sql.Identifier:
    """Begins with the table's name, so that `pg_dump -t 'name*'` takes it too."""
    suffix = f"_part_{number}"
    if len((table + suffix).encode()) > LONGEST_NAME_BYTES:
        suffix = f"_{digest(table)[:6]}{suffix}"
    start = table.encode()[: LONGEST_NAME_BYTES - len(suffix)].decode(errors="ignore")
    return sql.Identifier("raw", start + suffix)


def describe(cursor: Cursor, table: Table) -> None:
    """Sets the comments that SQL tools show."""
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


def create_index(cursor: Cursor, table: sql.Composable, columns: Iterable[str]) -> None:
    """BRIN, which costs little to keep up and is enough for rows that arrive in order."""
    statement = "CREATE INDEX ON {} USING brin ({}) WITH (pages_per_range = 32, autosummarize = on)"
    cursor.execute(sql.SQL(statement).format(table, column_list(columns)))


def column_types(cursor: Cursor, table: Table) -> dict[str, str]:
    """As they are in the database, in the declarations' spelling; empty if it lacks the table."""
    cursor.execute(
        """SELECT attname,
                  replace(replace(format_type(atttypid, atttypmod), ' without time zone', ''),
                          ' with time zone', 'tz')
           FROM pg_attribute WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped
           ORDER BY attnum""",
        [name_of(table).as_string(cursor)],
    )
    return dict(cursor.fetchall())


def name_of(table: Table) -> sql.Identifier:
    return sql.Identifier(table.schema, table.name)


def named(full_name: str) -> sql.Identifier:
    """A table as the ledger spells it: its schema, a dot and its name."""
    return sql.Identifier(*full_name.split(".", 1))


def column_definitions(types: Mapping[str, str], verb: str = "") -> sql.Composable:
    return sql.SQL(", ").join(
        sql.SQL("{} {} {}").format(sql.SQL(verb), sql.Identifier(name), sql.SQL(type_))
        for name, type_ in types.items()
    )


def column_list(names: Iterable[str]) -> sql.Composable:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _missing(cursor: Cursor, tables: Sequence[Table]) -> list[Table]:
    query = "SELECT array_agg(to_regclass(name) IS NULL) FROM unnest(%s::text[]) AS name"
    are_free = one_value(cursor, query, [name_of(table).as_string(cursor) for table in tables])
    return [table for table, is_free in zip(tables, are_free, strict=True) if is_free]


def _create_ledger(cursor: Cursor) -> None:
    for schema in ("meta", "raw"):
        if not one_value(cursor, "SELECT to_regnamespace(%s)", schema):
            cursor.execute(f"CREATE SCHEMA {schema}")
    cursor.execute(
        "CREATE TABLE meta.format AS SELECT %s AS version, true AS is_complete", [STORAGE_FORMAT]
    )
    marks.mark(cursor, named("meta.format"), {})
    create_table(cursor, SOURCES)
    cursor.execute(
        "ALTER TABLE meta.sources ADD PRIMARY KEY (source_id), ADD UNIQUE (name), "
        f"ADD UNIQUE (content_key); {LEDGER_RULES}"
    )
