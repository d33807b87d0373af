"""Toll passages, which three operators deliver in three formats."""

from collections.abc import Iterator

import polars as pl

from mage_project.datasets import Batch, Dataset, Delivery, Download, Options
from mage_project.datasets.tolls.join import join_files
from mage_project.datasets.tolls.operators import FIELDS, find_files
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.spreadsheets import FORMULA

ARCHIVE_URL = (
    "https://cf-courses-data.s3.us.cloud-object-storage.appdomain.cloud"
    "/IBM-DB0250EN-SkillsNetwork/labs/Final%20Assignment/tolldata.tgz"
)


def parse(delivery: Delivery) -> Iterator[Batch]:
    """Also writes the delivery's consolidated CSV file."""
    with (delivery.staging / "transformed_data.csv").open("wb") as consolidated:
        for rows in join_files(find_files(delivery.path), delivery.scratch):
            as_text = rows.frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$0"))
            as_text.write_csv(
                consolidated, include_header=not consolidated.tell(), datetime_format="%F %T"
            )
            yield Batch({PASSAGES: rows.frame}, rows.read, rows.rejects)


def published(options: Options) -> list[Download]:
    return [Download.of(options.url("TOLLS_URL", ARCHIVE_URL))]


DATASET = Dataset("tolls", (PASSAGES,), parse, published, members=tuple(FIELDS))
