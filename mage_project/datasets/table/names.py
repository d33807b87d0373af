"""Chooses the names that a file's columns have in the table."""

from collections.abc import Collection
from itertools import chain, count

from mage_project.storage.tables import LONGEST_NAME_BYTES, RESERVED_NAMES


def stored_names(names: list[str], known: Collection[str]) -> dict[str, str]:
    """Takes the table's spelling of a name, and numbers names that are reserved or repeat."""
    spellings = {name.casefold(): name for name in reversed(list(known))}
    stored = {name: name for name in names if name in known and name not in RESERVED_NAMES}
    used = {name.casefold() for name in (*RESERVED_NAMES, *stored)}
    for name in names:
        if name not in stored:
            stem = _shortened(name, LONGEST_NAME_BYTES)
            numbered = (f"{_shortened(stem, LONGEST_NAME_BYTES - 4)}_{n}" for n in count(2))
            free = next(each for each in chain([stem], numbered) if each.casefold() not in used)
            stored[name] = spellings.get(free.casefold(), free)
            used.add(free.casefold())
    return {name: stored[name] for name in names}


def _shortened(name: str, longest: int) -> str:
    """PostgreSQL would cut a long name without a word; this leaves room for a number."""
    if len(name.encode()) <= longest:
        return name
    return name.encode()[: LONGEST_NAME_BYTES - 4].decode(errors="ignore")
