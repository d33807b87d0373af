"""Makes SQL Lab obey a query's own LIMIT: https://github.com/apache/superset/issues/40070."""

from typing import Any

from superset import db, sql_lab
from superset.commands.sql_lab.execute import ExecuteSqlCommand


def respect_limits() -> None:
    set_limit, apply_limit = ExecuteSqlCommand._set_query_limit, sql_lab.apply_limit

    def set_and_commit(command: ExecuteSqlCommand, sql: str) -> None:
        set_limit(command, sql)
        db.session.commit()  # the query is run in another session

    def apply_unless_zero(query: Any, statement: Any) -> None:
        if statement.get_limit_value() != 0:  # which Superset takes for no limit
            apply_limit(query, statement)

    ExecuteSqlCommand._set_query_limit = set_and_commit
    sql_lab.apply_limit = apply_unless_zero
