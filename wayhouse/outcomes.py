"""What `wayhouse.load` returns and raises."""

from dataclasses import dataclass

from mage_project.utils.errors import WayhouseError


@dataclass(frozen=True)
class Source:
    """What became of one file in a run."""

    name: str
    status: str
    """Such as loaded, replaced, unchanged, skipped, refused or failed."""
    rows_read: int
    rows_loaded: int
    rows_rejected: int
    rows_filtered: int
    detail: str
    source_id: int | None
    dataset: str
    location: str


class LoadError(WayhouseError):
    """A load that did not wholly succeed. The files that could be loaded are stored."""

    def __init__(self, message: str, sources: list[Source] | None = None) -> None:
        super().__init__(message)
        self.sources = sources or []
