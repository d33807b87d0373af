"""What one block hands on to the next: each source's outcome, with its rows left on disk."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from mage_project.services.mage.patches.handover import BlockCall, Handover
from mage_project.sources.entries import Entry, Status
from mage_project.sources.transforming import frames


@dataclass(frozen=True)
class Sources(Handover):
    """A block that annotates its input with this class gets it. Any other gets the rows.

    It is not iterable, because Mage would then not store it.
    """

    dataset: str
    entries: tuple[Entry, ...] = ()
    folder: Path | None = None
    """Where the run keeps rows between its blocks."""
    problems: tuple[str, ...] = ()
    """Sentences on what failed that is no source's fault, such as the bucket."""

    def with_entries(self, entries: Iterable[Entry]) -> Self:
        return replace(self, entries=tuple(entries))

    def outcomes(self) -> pd.DataFrame:
        """One row for each source."""
        counts = ("rows_read", "rows_loaded", "rows_rejected", "rows_filtered")
        columns = ("name", "status", *counts, "detail", "location")
        rows = [[getattr(entry, name) for name in columns] for entry in self.entries]
        return pd.DataFrame(rows, columns=columns).astype({"status": str})

    def transformed_by(self, call: BlockCall) -> object:
        from mage_project.sources.transforming.transform import transform_sources

        return transform_sources(self, call)

    def each_source(self, kind: str) -> Iterator[tuple[str, Any]]:
        for entry in self.entries:
            if entry.rows_file:
                yield entry.name, frames.as_kind(frames.scan_work(entry.rows_file), kind)

    def all_rows(self, kind: str, with_examples: bool = False) -> Any:
        return frames.all_rows(self._with_rows(with_examples), kind)

    def preview(self) -> tuple[pd.DataFrame, int]:
        """The first rows on their way to the exporter. Before and after that, the outcomes."""
        on_the_way = [e for e in self._with_rows(True) if e.status == Status.PARSED or e.steps]
        return frames.preview(on_the_way) or (self.outcomes(), len(self.entries))

    def _with_rows(self, with_examples: bool) -> list[Entry]:
        wanted = (e for e in self.entries if e.rows_file and (with_examples or not e.is_example))
        return list({entry.name: entry for entry in wanted}.values())

    def __reduce__(self) -> tuple[Callable[[bytes], "Sources"], tuple[bytes]]:
        """As one piece, since Mage's pickler is slow on many small objects."""
        return _unpickled, (pickle.dumps(vars(self)),)


def _unpickled(fields: bytes) -> Sources:
    return Sources(**pickle.loads(fields))
