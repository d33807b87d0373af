"""Makes SQL Lab obey a query's own LIMIT: https://github.com/apache/superset/issues/40070."""

from typing import Any

from sqlglot import exp
from superset import db, sql_lab
from superset.commands.sql_lab.execute import ExecuteSqlCommand


def respect_limits() -> None:
    set_limit, apply_limit = ExecuteSqlCommand._set_query_limit, sql_lab.apply_limit

    def set_and_commit(command: ExecuteSqlCommand, sql: str) -> None:
        set_limit(command, sql)
        db.session.commit()  # the query is run in another session

    def apply_around_own(query: Any, statement: Any) -> None:
        """Superset would overwrite LIMIT 0, LIMIT 1 + 2 and FETCH FIRST with its own limit."""
        parsed = statement._parsed
        has_limit = isinstance(parsed, exp.Query) and parsed.args.get("limit")
        if has_limit and not statement.get_limit_value():
            statement._parsed = exp.select("*").from_(parsed.subquery("limited"))
        apply_limit(query, statement)

    ExecuteSqlCommand._set_query_limit = set_and_commit
    sql_lab.apply_limit = apply_around_own
