"""What must hold after any fault."""

OLD, NEW = 420_000, 450_000


def whole_versions(wayhouse):
    """The rows of the month in PostgreSQL and in the lake, each checked to be one whole version."""
    ((rows, sources, in_ledger),) = wayhouse.rows(
        """SELECT count(*), count(DISTINCT source_id), (SELECT sum(rows_loaded) FROM meta.sources)
           FROM raw.green_trips"""
    )
    ((lake_rows, lake_sources),) = wayhouse.lake_rows(
        "green_trips", "count(*), count(DISTINCT source_id)"
    )
    assert (rows, sources, lake_sources) == (in_ledger, 1, 1)
    assert {rows, lake_rows} <= {OLD, NEW}
    return rows, lake_rows


def assert_settled(wayhouse, rows):
    assert whole_versions(wayhouse) == (rows, rows)
    assert wayhouse.leftovers() == []
