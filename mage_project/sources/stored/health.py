"""Compares the ledger, the tables and the lake."""

from mage_project.services.postgres.warehouse import session_if_on
from mage_project.sources.prepare import prepare_storage
from mage_project.sources.run import Run
from mage_project.sources.stored.stock import Stock, damage
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, transaction
from mage_project.storage.postgres.tables import marks
from mage_project.storage.postgres.tables.schema import column_types
from mage_project.storage.tables import Table
from mage_project.utils.text import count_of


def differences(run: Run) -> tuple[int, list[str]]:
    """Returns how many sources were compared, and a line for each difference."""
    prepare_storage(run)
    with session_if_on(run.settings) as cursor:
        stock = Stock.of(run.lake, cursor)
        problems = dict.fromkeys(
            run.lake.without_records(), "its record in the lake is damaged or lost"
        )
        problems = damage(stock.sources, run.lake, cursor) | problems
        lines = []
        if cursor and stock.warehouse:
            for source in stock.lake.sources.values():
                if stock.warehouse.has_unloaded(source):
                    problems[source.name] = (
                        "the lake still has a version that the warehouse gave up"
                    )
                elif source.name not in stock.warehouse.sources:
                    problems[source.name] = "the warehouse's ledger lacks it"
            lines = _of_tables(cursor, {source.source_id for source in stock.sources})
    return len(stock.sources), [f"{name}: {why}" for name, why in sorted(problems.items())] + lines


def _of_tables(cursor: Cursor, source_ids: set[int]) -> list[str]:
    lines = []
    with transaction(cursor):
        for name, notes in sorted(marks.our_raw_tables(cursor).items()):
            columns = column_types(cursor, Table(name, "", ()))
            lost = (column for column in notes.get("columns", ()) if column not in columns)
            lines += [f"raw.{name}: it has lost its column {column}" for column in lost]
            lines += [
                f"raw.{name}: it has {count_of(rows, 'row')} with source_id {source_id}, which no "
                "ledger knows; delete them"
                for source_id, rows in ledger.count_rows(cursor, f"raw.{name}").items()
                if source_id not in source_ids
            ]
    return lines
