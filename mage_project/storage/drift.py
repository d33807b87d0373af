"""Where the ledgers of the warehouse and the lake differ, and which of them is right.

They drift apart when one is lost, while PostgreSQL is off, and when two homes share a warehouse.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from mage_project.storage.sources import Source
from mage_project.utils.text import count_of


@dataclass(frozen=True)
class Ledger:
    sources: Mapping[str, Source]
    """By name."""
    unloaded: Mapping[int, datetime]
    """When each of these source ids was given up."""

    def has_unloaded(self, source: Source) -> bool:
        return self.unloaded.get(source.source_id, source.read_at) > source.read_at


@dataclass(frozen=True)
class Behind:
    """What one side must do to catch up with the other."""

    to_take: list[Source]
    to_drop: list[Source]

    def __len__(self) -> int:
        return len({source.name for source in (*self.to_take, *self.to_drop)})


def behind(ours: Ledger, theirs: Ledger) -> Behind:
    """The later change counts, whichever side made it."""
    kept = [each for each in ours.sources.values() if not theirs.has_unloaded(each)]
    by_name = {each.name: each for each in kept}
    by_content = {each.content_key: each for each in kept}

    def is_news(source: Source) -> bool:
        held = filter(None, (by_name.get(source.name), by_content.get(source.content_key)))
        return not ours.has_unloaded(source) and all(
            not is_same(source, each) and source.read_at > each.read_at for each in held
        )

    news = sorted(filter(is_news, theirs.sources.values()), key=lambda each: each.arrived_at)
    return Behind(news, [each for name, each in ours.sources.items() if name not in by_name])


def is_same(one: Source, other: Source) -> bool:
    return (
        one.source_id == other.source_id
        and one.is_made_like(other)
        and one.row_counts == other.row_counts
    )


def describe_drift(warehouse: Ledger, lake: Ledger) -> str:
    """A sentence, or nothing if the two agree."""
    gaps = {
        "the warehouse is behind the lake": len(behind(warehouse, lake)),
        "the lake is behind the warehouse": len(behind(lake, warehouse)),
    }
    found = ", and ".join(f"{side} by {count_of(n, 'source')}" for side, n in gaps.items() if n)
    return found and f"{found.capitalize()}; `wayhouse db restore` catches up."
