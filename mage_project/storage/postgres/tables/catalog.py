"""Lists the warehouse's tables and their columns, with the descriptions that SQL tools show."""

from typing import NamedTuple

from mage_project.storage.postgres.database import Cursor
from mage_project.storage.tables import PART

_TABLES = """
    SELECT class.oid, nspname, relname,
           coalesce(obj_description(class.oid, 'pg_class'), '')
    FROM pg_class AS class JOIN pg_namespace AS schema ON schema.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
      AND nspname !~ '^pg_' AND nspname <> 'information_schema'
      AND has_schema_privilege(schema.oid, 'USAGE')
    ORDER BY array_position('{marts,raw,meta}', nspname::text), nspname, relname"""
_COLUMNS = """
    SELECT attname, format_type(atttypid, atttypmod),
           coalesce(col_description(attrelid, attnum), '')
    FROM pg_attribute
    WHERE attrelid = %s AND attnum > 0 AND NOT attisdropped AND attname <> %s
    ORDER BY attnum"""


class ListedTable(NamedTuple):
    oid: int
    schema: str
    name: str
    description: str

    @property
    def full_name(self) -> str:
        return f"{self.schema}.{self.name}"


def list_tables(cursor: Cursor) -> list[ListedTable]:
    """The marts come first. Partitions are left out."""
    cursor.execute(_TABLES)
    return [ListedTable(*row) for row in cursor]


def list_columns(cursor: Cursor, table: ListedTable) -> list[tuple[str, str, str]]:
    """Each column's name, type and description, but for the one that picks the partition."""
    cursor.execute(_COLUMNS, (table.oid, PART.name))
    return cursor.fetchall()
