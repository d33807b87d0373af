"""What a dataset is. Each module or package in here defines one, as DATASET."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any, Self

import polars as pl

from mage_project.storage import downloads
from mage_project.storage.tables import Column, Table
from mage_project.utils.errors import WayhouseError
from mage_project.utils.readers import headers
from mage_project.utils.readers.options import ReadingOptions
from mage_project.utils.readers.rows import rejects_frame


@dataclass(frozen=True)
class Options:
    """What the user asked for. Each dataset reads the fields that mean something to it."""

    services: tuple[str, ...] = ()
    months: tuple[date, ...] = ()
    stations: tuple[Any, ...] = ()
    """Ids, names or `all`."""
    recordings: tuple[str, ...] = ()
    table: str = ""
    """The user's own table, which the rows go into in place of the dataset's."""
    reading: ReadingOptions = field(default_factory=ReadingOptions)
    mirror: bool = False
    urls: Mapping[str, str] = field(default_factory=dict)
    """Publishers' addresses, by setting, where they are not the usual ones."""
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    def url(self, setting: str, usual: str) -> str:
        return (self.urls.get(setting) or usual).rstrip("/")


@dataclass(frozen=True)
class Download:
    url: str
    file_name: str
    fetch: Callable[[Path], Path]
    """Given the cache folder, returns the file. May raise NotPublished."""

    @classmethod
    def of(cls, url: str, file_name: str | None = None) -> Self:
        name = file_name or downloads.file_name_in(url)
        return cls(url, name, partial(downloads.download, url, name))


class NotPublished(Exception):
    """There is no such file yet, which is no failure."""


@dataclass(frozen=True)
class Delivery:
    path: Path
    """The file, out of its archive; or the folder, for a dataset with `members`."""
    stem: str
    """Its name in lower case, without formats."""
    options: Options
    scratch: Path
    """A folder that is thrown away after parsing."""
    known_columns: Mapping[str, str] = field(default_factory=dict)
    """The SQL types of the columns that have values in the user's table or the run's files."""


@dataclass(frozen=True)
class Batch:
    rows: Mapping[Table, pl.DataFrame]
    """The first table is the one whose rows are counted as loaded."""
    read: int
    rejects: pl.DataFrame = field(default_factory=rejects_frame)
    lines: int | None = None
    """How many lines the rows came from, where one line gives several."""
    tallies: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()


Parser = Callable[[Delivery], Iterator[Batch]]


class ParseAgain(Exception):
    """A quick parser found that the file needs a more careful one. Its batches are discarded."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser


@dataclass(frozen=True)
class Dataset:
    name: str
    tables: tuple[Table, ...]
    parse: Parser
    published: Callable[[Options], list[Download]] | None = None
    """What to download when the user names no file."""
    publishers_name: Callable[[Delivery], str | None] = lambda _: None
    """The source that the file is a version of; None if it is known only by its content."""
    members: tuple[str, ...] = ()
    """The stems of its files, if a source is several."""
    check_options: Callable[[Options], object] = lambda _: None
    options_of: Callable[[str], Options | None] = lambda _: None
    """Where sources are months: the options that download the source of this name."""
    months_grow: bool = False
    """Whether a month is published before it is over, so that the latest is fetched again."""
    side_tables: tuple[Table, ...] = ()
    """Those that pass by the transformers, such as catalogues. Any other is a main table."""
    counted_by: str = ""
    """Where a side table's rows are the counted ones: the column that ties main rows to them."""
    dated_by: str = ""
    """The main table's column of times, which tells the days that a source covers."""
    latest_wins: bool = False
    """Whether rows have a key, of which the marts take the latest delivery."""
    write_extra_files: Callable[[Iterator[pl.DataFrame], Path], None] | None = None
    """Writes files from the stored rows into a folder that is kept as long as the source is."""

    def downloads(self, options: Options) -> list[Download]:
        if not self.published:
            raise WayhouseError(f"Name a file or URL to load: {self.name} has no publisher.")
        return self.published(options)


def find_dataset(name: str) -> Dataset:
    dataset: Dataset = importlib.import_module(f"{__name__}.{name}").DATASET
    return dataset


def all_datasets() -> list[Dataset]:
    return [find_dataset(module.name) for module in pkgutil.iter_modules(__path__)]


def declared_tables() -> list[Table]:
    return [table for dataset in all_datasets() for table in dataset.tables]


def match_columns(columns: Sequence[Column], names: Sequence[str]) -> dict[str, Column]:
    """Which of a header's names is which declared column, by the column's aliases or own name."""
    by_key = {headers.key(name): name for name in reversed(names)}
    matches = {}
    for column in columns:
        keys = map(headers.key, (*column.aliases, column.name))
        if name := next((by_key[key] for key in keys if key in by_key), None):
            matches[name] = column
    return matches


def spellings(*columns: Column) -> list[str]:
    return [name for column in columns for name in (column.name, *column.aliases)]
