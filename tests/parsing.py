"""Parses one file as a load would, with no lake and no database."""

import tempfile
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from pathlib import Path

import polars as pl

from mage_project.datasets import Options, ParseAgain, find_dataset
from mage_project.sources.reading.identify import open_delivery
from mage_project.utils.readers.options import ReadingOptions


@dataclass
class Parsed:
    tables: dict
    rejects: list
    notes: set
    types: dict
    """The first table's SQL types."""
    passes: int

    @property
    def rows(self):
        return next(iter(self.tables.values()))

    @property
    def rejected_lines(self):
        return [line for line, _, _ in self.rejects]


def parse(dataset_name, path, content=None, known=(), **options):
    """Writes `content` to the path first, if given. Always checks that no row is lost."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    dataset, frames = find_dataset(dataset_name), defaultdict(list)
    reading = {f.name: options.pop(f.name) for f in fields(ReadingOptions) if f.name in options}
    options, passes = Options(reading=ReadingOptions(**reading), **options), 1
    with tempfile.TemporaryDirectory() as scratch:
        delivery = open_delivery(dataset, path, options, Path(scratch))
        delivery = replace(delivery, known_columns=dict(known))
        try:
            batches = [*dataset.parse(delivery)]
        except ParseAgain as again:
            batches, passes = [*again.parser(delivery)], 2
    for batch in batches:
        for table, frame in batch.rows.items():
            frames[table.name].append(
                frame.select(c.name for c in table.columns if c.name in frame)
            )
    tables = {name: pl.concat(parts, how="diagonal") for name, parts in frames.items()}
    rejects = [reject for batch in batches for reject in batch.rejects.rows()]
    loaded = next(iter(tables.values())).height if tables else 0
    assert sum(batch.read for batch in batches) == loaded + len(rejects)
    notes = {note for batch in batches for note in batch.notes}
    types = {c.name: c.type for batch in batches for c in next(iter(batch.rows)).columns}
    return Parsed(tables, rejects, notes, types, passes)
