"""Toll passages, which three operators deliver in three formats."""

from collections.abc import Iterator

from mage_project.datasets import Batch, Dataset, Delivery, Download, Options, ParseAgain
from mage_project.datasets.tolls.consolidated import write_consolidated
from mage_project.datasets.tolls.join import TooManyRejects, join_files
from mage_project.datasets.tolls.operators import FIELDS, find_files
from mage_project.datasets.tolls.tables import PASSAGES
from mage_project.utils.readers.merging import OutOfOrder
from mage_project.utils.readers.rows import Rows

ARCHIVE_URL = (
    "https://cf-courses-data.s3.us.cloud-object-storage.appdomain.cloud"
    "/IBM-DB0250EN-SkillsNetwork/labs/Final%20Assignment/tolldata.tgz"
)


def parse(delivery: Delivery) -> Iterator[Batch]:
    """One pass does for files in the order of their row ids, as the operators write them."""
    try:
        yield from map(_batch, join_files(find_files(delivery.path, delivery.options.reading)))
    except (OutOfOrder, TooManyRejects):  # out of order, partners may only seem to be missing
        raise ParseAgain(_parse_unsorted) from None


def _parse_unsorted(delivery: Delivery) -> Iterator[Batch]:
    return map(
        _batch, join_files(find_files(delivery.path, delivery.options.reading), delivery.scratch)
    )


def _batch(rows: Rows) -> Batch:
    return Batch({PASSAGES: rows.frame}, rows.read, rows.rejects)


def published(options: Options) -> list[Download]:
    return [Download.of(options.url("TOLLS_URL", ARCHIVE_URL))]


DATASET = Dataset(
    "tolls",
    (PASSAGES,),
    parse,
    published,
    members=tuple(FIELDS),
    latest_wins=True,
    write_extra_files=write_consolidated,
)
