"""A delivery's stored passages as one CSV file, for a spreadsheet."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa

from mage_project.utils.values.spreadsheets import FORMULA, as_text


def write_consolidated(passages: Iterator[pl.DataFrame], folder: Path) -> None:
    with (folder / "transformed_data.csv").open("wb") as file:
        for frame in passages:
            cells = pl.DataFrame({as_text(each.name): _for_a_spreadsheet(each) for each in frame})
            cells.write_csv(file, include_header=not file.tell())


def _for_a_spreadsheet(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Datetime:  # Arrow spells them five times as fast as Polars
        seconds = column.to_arrow().cast(pa.timestamp("s"), safe=False)
        return pl.Series(column.name, seconds.cast(pa.string()))
    if column.dtype == pl.String and column.str.contains(FORMULA).any():
        return column.str.replace(FORMULA, "'$0")
    return column.bin.encode("hex") if column.dtype == pl.Binary else column
