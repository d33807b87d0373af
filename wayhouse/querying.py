"""Runs a query for a script or a notebook, and gives its result as a pandas DataFrame."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
import psycopg2
import pyarrow as pa
from psycopg2.extras import Json

from mage_project.settings import DEFAULT_PROFILE, DEMO_PROFILE, load_settings
from mage_project.sources.querying import query_session
from mage_project.storage.postgres.database import Cursor
from mage_project.storage.postgres.query import run_query
from mage_project.utils.errors import WayhouseError
from mage_project.utils.writers.columns import INTEGERS, ResultColumn, with_distinct_names
from mage_project.utils.writers.typed import as_texts, converted, fitted

_NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}


def query(
    sql: str,
    parameters: Sequence[Any] | Mapping[str, Any] | None = None,
    *,
    profile: str = DEFAULT_PROFILE,
    demo: bool = False,
) -> pd.DataFrame:
    """Runs a query in the warehouse, and returns all its rows.

    `%s` in the query stands for the next of a list of `parameters`, and `%(name)s` for one of a
    dict. Marts are found without their schema's name.

    >>> query("select * from taxi_zone_month where pickup_borough = %s", ["Queens"])
    """
    with query_session(load_settings(DEMO_PROFILE if demo else profile)) as cursor:
        script = sql if parameters is None else _with_parameters(cursor, sql, parameters)
        # In a thread, since the driver does not notice an interrupt while it waits.
        pool = ThreadPoolExecutor(1)
        try:
            columns, batches = pool.submit(_fetch_all, cursor, script).result()
        except KeyboardInterrupt:
            cursor.connection.cancel()
            raise
        finally:
            pool.shutdown(wait=False)
    series = {each.name: _series(each, [b[each.name] for b in batches]) for each in columns}
    return pd.DataFrame(series, copy=False)


def _with_parameters(cursor: Cursor, sql: str, parameters: Any) -> str:
    """The driver quotes each value, so that none is read as SQL."""
    if isinstance(parameters, Mapping):
        values: Any = {name: _plain(value) for name, value in parameters.items()}
    elif isinstance(parameters, list | tuple):
        values = [*map(_plain, parameters)]
    else:
        raise WayhouseError("Give the parameters as a list for %s, or as a dict for %(name)s.")
    try:
        return cursor.mogrify(sql, values or None).decode()
    except (LookupError, TypeError, ValueError, psycopg2.ProgrammingError) as error:
        raise WayhouseError(
            f"The parameters do not fit the query ({type(error).__name__}: {error}). Each needs "
            "its %s or %(name)s, and any other percent sign is written %%."
        ) from None


def _plain(value: Any) -> Any:
    """Turns what comes out of a DataFrame into what the driver knows."""
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return _plain(pd.Series([value])[0])
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return Json(value)
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if pd.api.types.is_list_like(value):
        return [*map(_plain, value)]
    return str(value) if isinstance(value, UUID) else value


def _fetch_all(cursor: Cursor, script: str) -> tuple[list[ResultColumn], list[pa.RecordBatch]]:
    with run_query(cursor, script) as answer:
        if not (columns := with_distinct_names(answer.columns)):
            return [], []
        batches = [as_texts(rows, columns) for rows in answer.batches]
    return columns, batches or [as_texts([], columns)]


def _series(column: ResultColumn, chunks: list[pa.Array]) -> pd.Series:
    if column.is_json or (column.type == "numeric" and column.is_number):
        parse = json.loads if column.is_json else Decimal
        texts = pa.chunked_array(chunks).to_pylist()
        return pd.Series([text and parse(text) for text in texts], dtype=object)
    for chunk in chunks:
        column = fitted(column, chunk)
    if column.type in (*INTEGERS, "real"):  # wide, so that sums do not overflow
        column = replace(column, type="double precision" if column.type == "real" else "bigint")
    values = pa.chunked_array([converted(column, chunk) for chunk in chunks])
    if column.is_array:
        return pd.Series(values.to_pylist(), dtype=object)
    return values.to_pandas(types_mapper=_NULLABLE.get)
