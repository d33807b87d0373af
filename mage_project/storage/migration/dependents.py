"""Carries what users have built on a table over to the new table that takes its name.

PostgreSQL ties a view to the table itself, not to its name. So each definition is read while it
still spells the old name, and is stated again once the new table has that name.
"""

from psycopg2 import sql

from mage_project.storage.postgres.database import Cursor
from mage_project.utils.errors import WayhouseError

# The views that read the table, and those that read a materialized one of them, each after
# all that it reads. A plain view is redefined in place, so its own readers need nothing.
_VIEWS = """
    WITH RECURSIVE readers (oid, depth) AS (
        SELECT %(table)s::regclass::oid, 0
        UNION
        SELECT ev_class, depth + 1 FROM readers
        JOIN pg_class USING (oid)
        JOIN pg_depend ON (refclassid, refobjid) = ('pg_class'::regclass, readers.oid)
        JOIN pg_rewrite ON (classid, objid) = ('pg_rewrite'::regclass, pg_rewrite.oid)
        WHERE ev_class <> readers.oid AND rulename = '_RETURN' AND relkind <> 'v'
    )
    SELECT oid, oid::regclass::text, relkind = 'm', pg_has_role(relowner, 'USAGE'),
           relowner::regrole::text
    FROM readers JOIN pg_class USING (oid) WHERE depth > 0
    GROUP BY 1, 2, 3, 4, 5 ORDER BY max(depth)"""
_DEFINITION = """
    SELECT format(
        CASE relkind WHEN 'v' THEN 'CREATE OR REPLACE VIEW %%s %%s AS %%s'
                     ELSE 'CREATE MATERIALIZED VIEW %%s %%s AS %%s WITH NO DATA' END,
        oid::regclass, 'WITH (' || array_to_string(reloptions, ', ') || ')',
        rtrim(pg_get_viewdef(oid), ';'))
    FROM pg_class WHERE oid = %(oid)s"""
_PLACE = "SELECT relnamespace::regnamespace::text, relispopulated FROM pg_class WHERE oid = %(oid)s"
# A unique index cannot span partitions. It stays with the rows that it has always covered.
_INDEXES = """
    SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
    JOIN pg_class ON oid = indrelid
    WHERE indrelid = %(oid)s AND (relkind = 'm' OR NOT (
        indisunique OR indisexclusion
        OR pg_get_indexdef(indexrelid) ~ 'USING brin \\(source_id[,)].*autosummarize'))"""
_OWNER_RIGHTS_AND_COMMENTS = """
    WITH relation AS (
        SELECT oid, oid::regclass AS name, relowner, relrowsecurity, relforcerowsecurity,
               coalesce(relacl, acldefault('r', relowner)) AS rights,
               CASE relkind WHEN 'm' THEN 'MATERIALIZED VIEW' ELSE 'TABLE' END AS kind
        FROM pg_class WHERE oid = %(oid)s
    ),
    grants AS (
        SELECT NULL AS attname, (aclexplode(rights)).* FROM relation
        UNION ALL
        SELECT '(' || quote_ident(attname) || ')', (aclexplode(attacl)).*
        FROM pg_attribute WHERE attrelid = %(oid)s AND NOT attisdropped
    ),
    roles (oid, role) AS (SELECT oid, oid::regrole::text FROM pg_roles UNION SELECT 0, 'PUBLIC')
    SELECT statement FROM relation, LATERAL (
        SELECT 1, format('ALTER TABLE %%s OWNER TO %%s', name, relowner::regrole)
        UNION ALL  -- what default privileges give to any new table
        SELECT DISTINCT 2, format('REVOKE ALL ON %%s FROM %%s', name, role)
        FROM pg_default_acl, aclexplode(defaclacl) JOIN roles ON roles.oid = grantee
        UNION ALL
        SELECT 3, format('GRANT %%s %%s ON %%s TO %%s %%s', privilege_type, attname, name, role,
                         CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
        FROM grants JOIN roles ON roles.oid = grantee
        UNION ALL
        SELECT 4, format('COMMENT ON %%s %%s IS %%L', kind, name,
                         obj_description(relation.oid, 'pg_class'))
        UNION ALL
        SELECT 4, format('COMMENT ON COLUMN %%s.%%I IS %%L', name, attname,
                         col_description(attrelid, attnum))
        FROM pg_attribute WHERE attrelid = relation.oid AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT 5, format('ALTER TABLE %%s ENABLE ROW LEVEL SECURITY', name) WHERE relrowsecurity
        UNION ALL
        SELECT 5, format('ALTER TABLE %%s FORCE ROW LEVEL SECURITY', name) WHERE relforcerowsecurity
        UNION ALL
        SELECT 5, format('CREATE POLICY %%I ON %%s AS %%s FOR %%s TO %%s %%s %%s',
                         policyname, name, permissive, cmd,
                         (SELECT string_agg(quote_ident(role), ', ') FROM unnest(p.roles) AS role),
                         'USING (' || qual || ')', 'WITH CHECK (' || with_check || ')')
        FROM pg_policies AS p WHERE format('%%I.%%I', schemaname, tablename) = name::text
    ) AS statements (step, statement) ORDER BY step"""
_TRIGGERS_AND_FUNCTIONS = """
    SELECT format('DROP TRIGGER %%I ON %%s', tgname, tgrelid::regclass), pg_get_triggerdef(oid)
    FROM pg_trigger WHERE tgrelid = %(oid)s AND NOT tgisinternal
    UNION
    SELECT NULL, pg_get_functiondef(objid) FROM pg_depend
    WHERE (classid, refclassid, refobjid) = ('pg_proc'::regclass, 'pg_class'::regclass, %(oid)s)"""


def check_rights(cursor: Cursor, table: sql.Composable) -> None:
    cursor.execute(_VIEWS, {"table": table.as_string(cursor)})
    for _, name, _, may_change, owner in cursor.fetchall():
        if not may_change:
            raise WayhouseError(
                f"To upgrade the warehouse, the view {name} must be pointed at a new table, and it "
                f"belongs to {owner}. Have an administrator run `GRANT {owner} TO "
                f"{cursor.connection.info.user}` for the time of the upgrade, and try again."
            )


def take_belongings(cursor: Cursor, table: sql.Composable) -> list[str]:
    """Frees the names that will be needed. Returns the statements to run on the new table."""
    cursor.execute(
        "SET LOCAL search_path = ''; SELECT %s::regclass::oid", [table.as_string(cursor)]
    )
    ((oid,),) = cursor.fetchall()
    cursor.execute(_VIEWS, {"table": table.as_string(cursor)})
    views = cursor.fetchall()
    before: list[str] = []
    after = _statements_for(cursor, oid, before)
    last: list[str] = []
    for view, name, is_materialized, *_ in views:
        after += [statement for (statement,) in _ask(cursor, _DEFINITION, view)]
        if is_materialized:
            after += _statements_for(cursor, view, before)
            ((schema, is_filled),) = _ask(cursor, _PLACE, view)
            after += [f"REFRESH MATERIALIZED VIEW {name}"] * is_filled
            before.append(f"ALTER MATERIALIZED VIEW {name} RENAME TO replaced_{view}")
            last.insert(0, f"DROP MATERIALIZED VIEW {schema}.replaced_{view}")
    for statement in before:
        cursor.execute(statement)
    return after + last


def _statements_for(cursor: Cursor, oid: int, before: list[str]) -> list[str]:
    statements = [statement for (statement,) in _ask(cursor, _OWNER_RIGHTS_AND_COMMENTS, oid)]
    for name, definition in _ask(cursor, _INDEXES, oid):
        before.append(f"DROP INDEX {name}")
        statements.append(definition)
    for drop, definition in _ask(cursor, _TRIGGERS_AND_FUNCTIONS, oid):
        before += [drop] * bool(drop)
        statements.append(definition)
    return statements


def _ask(cursor: Cursor, query: str, oid: int) -> list[tuple]:
    cursor.execute(query, {"oid": oid})
    return cursor.fetchall()
