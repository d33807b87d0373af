"""What is stored: the warehouse's ledger and the lake's, taken together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from mage_project.storage.drift import Ledger, describe_drift, is_same
from mage_project.storage.lake.folder import Lake
from mage_project.storage.postgres import ledger
from mage_project.storage.postgres.database import Cursor, transaction
from mage_project.storage.sources import Source


@dataclass(frozen=True)
class Stock:
    lake: Ledger
    warehouse: Ledger | None
    """None while PostgreSQL is off."""

    @classmethod
    def of(cls, lake: Lake, cursor: Cursor | None) -> Self:
        return cls(lake.ledger(), ledger.read(cursor) if cursor else None)

    @property
    def sources(self) -> list[Source]:
        """The warehouse's, and those that only the lake has."""
        return [*(self.warehouse.sources.values() if self.warehouse else ()), *self.only_in_lake]

    @property
    def only_in_lake(self) -> list[Source]:
        known = self.warehouse.sources.values() if self.warehouse else ()
        names, keys = {each.name for each in known}, {each.content_key for each in known}
        in_lake = self.lake.sources.values()
        return [each for each in in_lake if each.name not in names and each.content_key not in keys]

    @property
    def drift(self) -> str:
        return describe_drift(self.warehouse, self.lake) if self.warehouse else ""


def damage(sources: Iterable[Source], lake: Lake, cursor: Cursor | None) -> dict[str, str]:
    """What the lake or the warehouse lacks of each source that is not whole, by its name."""
    sources, problems = list(sources), {}
    if cursor:
        with transaction(cursor):
            problems = ledger.damage(cursor, sources)
    for source in sources:
        if problem := lake_damage(source, lake):
            problems[source.name] = "; ".join(filter(None, (problems.get(source.name), problem)))
    return problems


def lake_damage(source: Source, lake: Lake) -> str:
    held = lake.named(source.name)
    return lake.damage(held) if held and is_same(held, source) else "the lake lacks it"
