"""Toll passages, which three operators deliver in three formats."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl
import pyarrow as pa

from mage_project.datasets import START_OVER, Batch, Dataset, Delivery, Download, Options
from mage_project.datasets.tolls.join import Hopeless, join_files
from mage_project.datasets.tolls.operators import FIELDS, find_files
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.readers.merging import OutOfOrder
from mage_project.utils.readers.rows import Rows
from mage_project.utils.values.spreadsheets import FORMULA

ARCHIVE_URL = (
    "https://cf-courses-data.s3.us.cloud-object-storage.appdomain.cloud"
    "/IBM-DB0250EN-SkillsNetwork/labs/Final%20Assignment/tolldata.tgz"
)


def parse(delivery: Delivery) -> Iterator[Batch]:
    """One pass does for files in the order of their row ids, as the operators write them."""
    files = find_files(delivery.path)
    with suppress(OutOfOrder, Hopeless):  # out of order, partners may only seem to be missing
        yield from _consolidating(join_files(files), delivery.staging)
        return
    yield START_OVER
    yield from _consolidating(join_files(files, delivery.scratch), delivery.staging)


def _consolidating(passages: Iterator[Rows], staging: Path) -> Iterator[Batch]:
    with (staging / "transformed_data.csv").open("wb") as consolidated:
        for rows in passages:
            as_text = pl.DataFrame([*map(_for_a_spreadsheet, rows.frame)])
            as_text.write_csv(consolidated, include_header=not consolidated.tell())
            yield Batch({PASSAGES: rows.frame}, rows.read, rows.rejects)


def _for_a_spreadsheet(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Datetime:  # Arrow spells them five times as fast as Polars
        seconds = column.to_arrow().cast(pa.timestamp("s"), safe=False)
        return pl.Series(column.name, seconds.cast(pa.string()))
    if column.dtype == pl.String and column.str.contains(FORMULA).any():
        return column.str.replace(FORMULA, "'$0")
    return column


def published(options: Options) -> list[Download]:
    return [Download.of(options.url("TOLLS_URL", ARCHIVE_URL))]


DATASET = Dataset("tolls", (PASSAGES,), parse, published, members=tuple(FIELDS))
