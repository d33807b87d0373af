"""Makes a table able to take a source's columns, and drops a user's table with its last source."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from psycopg2 import errors, sql

from mage_project.storage.column_types import common_type
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, one_value, transaction
from mage_project.storage.postgres.locks import LockTables, between_readers, lock_schema
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.keyed_views import define_keyed_view, drop_keyed_view
from mage_project.storage.postgres.tables.schema import column_types, create_table, name_of
from mage_project.storage.tables import PART, POSITION, SOURCE_ID, Column, Table
from mage_project.utils.errors import Refused

_INTEGERS = ("smallint", "integer", "bigint")
_LARGEST_EXACT_DOUBLE = 2**53


def fit_table(cursor: Cursor, table: Table, filled: Collection[str]) -> dict[str, str]:
    """Creates the table, or adds and widens columns. `filled` have values. Returns the types."""

    def change(lock_tables: LockTables) -> None:
        lock_schema(cursor)
        if not (types := column_types(cursor, table)):
            create_table(cursor, table)
        elif changes := _changes(cursor, table, filled, types):
            made = {*_made_columns(cursor, table), *(column.name for column in table.columns)}
            _alter(cursor, table, changes, made, lock_tables)

    types = column_types(cursor, table)
    with suppress(Refused):  # only sure under the lock: another source may be adding a column
        if types and not _changes(cursor, table, filled, types):
            return types
    with transaction(cursor):
        between_readers(cursor, change)
    return column_types(cursor, table)


def check_fit(cursor: Cursor, table: Table, filled: Collection[str]) -> None:
    """Raises what `fit_table` would, and changes nothing."""
    if types := column_types(cursor, table):
        _changes(cursor, table, filled, types)


def reshape_emptied(cursor: Cursor, table: Table, lock_tables: LockTables) -> None:
    """Inside a transaction, gives a table with no source left exactly these columns of ours."""
    types, made = column_types(cursor, table), _made_columns(cursor, table)
    wanted = {column.name: column.type for column in table.stored_columns}
    changes: list[sql.Composable] = []
    for name in dict.fromkeys([*wanted, *(each for each in made if each in types)]):
        column, sql_type = sql.Identifier(name), sql.SQL(wanted.get(name, ""))
        if name not in types:
            changes.append(sql.SQL("ADD {} {}").format(column, sql_type))
        elif name not in wanted:
            changes.append(sql.SQL("DROP {}").format(column))
        elif types[name] != wanted[name]:
            changes.append(
                sql.SQL("ALTER {0} TYPE {1} USING {0}::text::{1}").format(column, sql_type)
            )
    if changes:
        _alter(cursor, table, changes, {*wanted}, lock_tables)


def add_new_declared_columns(cursor: Cursor, tables: Sequence[Table]) -> None:
    """Those that a dataset has gained since its table was made, which the marts may read."""
    ours = marks.our_raw_tables(cursor)
    for table in (each for each in tables if each.name in ours):
        made = ours[table.name].get("columns", ())
        if new := tuple(column for column in table.columns if column.name not in made):
            fit_table(cursor, Table(table.name, "", new), filled=())


def filled_types(cursor: Cursor, table: Table) -> dict[str, str]:
    """The types of the table's own columns, but for those of text that no row has a value in."""
    if marks.notes_of(cursor, name_of(table)) is None:
        return {}
    return {
        name: sql_type
        for name, sql_type in column_types(cursor, table).items()
        if name not in (SOURCE_ID.name, PART.name, POSITION.name)
        and (sql_type != "text" or _has_row(cursor, table, name, "{} IS NOT NULL"))
    }


def drop_if_unused(cursor: Cursor, name: str) -> str:
    """Drops a table of ours in raw that holds nothing. Returns what keeps it, if anything does."""
    table = sql.Identifier("raw", name)

    def change(lock_tables: LockTables) -> str:
        lock_tables([table])
        if ledger.is_in_use(cursor, f"raw.{name}"):
            return "it has other sources"
        if one_value(cursor, sql.SQL("SELECT 1 FROM {} LIMIT 1").format(table)):
            return "it has rows that came from no source"
        drop_keyed_view(cursor, name)
        cursor.execute(sql.SQL("DROP TABLE {}").format(table))
        return ""

    if marks.notes_of(cursor, table) is None:
        return ""
    if ledger.is_in_use(cursor, f"raw.{name}"):
        return "it has other sources"
    try:
        with transaction(cursor):
            return between_readers(cursor, change)
    except errors.DependentObjectsStillExist as error:
        return (error.diag.message_detail or "something depends on it").splitlines()[0]


def _alter(
    cursor: Cursor,
    table: Table,
    changes: list[sql.Composable],
    made: set[str],
    lock_tables: LockTables,
) -> None:
    """Our view by key makes way for a change other than a new column."""
    lock_tables([name_of(table)])
    only_adds = all(change.as_string(cursor).startswith("ADD") for change in changes)
    try:
        key = "" if only_adds else drop_keyed_view(cursor, table.name)
        cursor.execute(
            sql.SQL("ALTER TABLE {} {}").format(name_of(table), sql.SQL(", ").join(changes))
        )
    except (errors.DependentObjectsStillExist, errors.FeatureNotSupported) as error:
        obstacle = (error.diag.message_detail or "something depends on them").splitlines()[0]
        raise Refused(
            f"it would change columns of {table.full_name}, but {obstacle}; drop that for the "
            "time of the load, or keep the columns' types with --types"
        ) from None
    marks.set_notes(cursor, name_of(table), {"columns": sorted(made | {SOURCE_ID.name})})
    if key:
        define_keyed_view(cursor, table.name, key)


def _made_columns(cursor: Cursor, table: Table) -> list[str]:
    if (notes := marks.notes_of(cursor, name_of(table))) is None:
        raise Refused(
            f"{table.full_name} exists and is not a table that Wayhouse made; rename that one, "
            "or name another with --table"
        )
    return list(notes.get("columns", ()))


def _changes(
    cursor: Cursor, table: Table, filled: Collection[str], types: dict[str, str]
) -> list[sql.Composable]:
    made = _made_columns(cursor, table)
    changes: list[sql.Composable] = []
    for column in table.stored_columns:
        name, stored = sql.Identifier(column.name), types.get(column.name)
        if stored is None and column.name not in made:
            changes.append(sql.SQL("ADD {} {}").format(name, sql.SQL(column.type)))
        elif stored is None and column.name in filled:
            raise Refused(
                f"{table.full_name} has lost its column {column.name}; if that was renamed, give "
                f"it its name back, or else add it again as {column.type}"
            )
        elif stored and column.name in filled and not _holds(stored, column.type):
            changes.append(_retyping(cursor, table, column, stored))
    return changes


def _holds(stored: str, given: str) -> bool:
    if {stored, given} <= {*_INTEGERS}:
        return _INTEGERS.index(stored) >= _INTEGERS.index(given)
    return common_type(stored, given) == stored


def _retyping(cursor: Cursor, table: Table, column: Column, stored: str) -> sql.Composed:
    name, wider = sql.Identifier(column.name), common_type(stored, column.type)
    too_long = f"abs({{}}::numeric) > {_LARGEST_EXACT_DOUBLE}"
    loses_digits = (stored, wider) == ("bigint", "double precision") and _has_row(
        cursor, table, column.name, too_long
    )
    if wider != "text" and not loses_digits:
        return sql.SQL("ALTER {} TYPE {}").format(name, sql.SQL(wider))
    if not _has_row(cursor, table, column.name, "{} IS NOT NULL"):
        return sql.SQL("ALTER {} TYPE {} USING NULL").format(name, sql.SQL(column.type))
    raise Refused(
        f"its column {column.name} holds {column.type}, but in {table.full_name} that is {stored}; "
        "load it into another table, unload what that one holds, or alter the column to text"
    )


def _has_row(cursor: Cursor, table: Table, column: str, condition: str) -> bool:
    where = sql.SQL(condition).format(sql.Identifier(column))
    query = sql.SQL("SELECT 1 FROM {} WHERE {} LIMIT 1").format(name_of(table), where)
    return bool(one_value(cursor, query))
