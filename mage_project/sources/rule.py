"""The rule that adds, replaces or skips a source. The lake, PostgreSQL and the bucket obey it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from mage_project.storage.sources import Source, source_id_of
from mage_project.utils.errors import Refused

_TOLD_BY_THE_NAME = ("service", "station")


class Action(Enum):
    ADD = auto()
    REPLACE = auto()
    MEND = auto()
    SKIP = auto()


@dataclass(frozen=True)
class Choices:
    """What the user asked for."""

    force: bool = False
    replace: bool = False
    append: bool = False
    reread: bool = False


@dataclass(frozen=True)
class Facts:
    """What the rule may ask. The functions are called only when there is cause."""

    is_whole: Callable[[Source], bool]
    """Whether the warehouse and the lake both have all of a stored source."""
    fits_name: Callable[[str, Source], bool]
    """Whether a source's days are those that a publisher's name promises."""
    share_kept: Callable[[Source], float] = lambda _: 0
    """The share of a stored source's rows that the new one has too."""
    latest_wins: bool = False
    may_be_cut: bool = False
    """Whether the new file is text with no final line end."""


@dataclass(frozen=True)
class Decision:
    action: Action
    source: Source
    """What to store, under the name and with the options that it is to have; or what is stored."""
    outgoing: tuple[Source, ...] = ()


def decide(new: Source, stored: Sequence[Source], facts: Facts, choices: Choices) -> Decision:
    """Raises Refused where the user must choose. A file with stored bytes need not be read yet."""
    namesake = _first(each for each in stored if each.name == new.name)
    same = _first(each for each in stored if each.content_key == new.content_key) or _first(
        each for each in stored if each.rows_key == new.rows_key and facts.share_kept(each) == 1
    )
    if same and _takes_over_name(new, same, facts):
        renamed = replace(new, arrived_at=same.arrived_at)
        return _replacing(renamed, namesake, facts, choices, also=same)
    if same:
        return _again(new, same, facts, choices)
    if namesake:
        return _replacing(new, namesake, facts, choices)
    earlier = [each for each in stored if _place(each) == _place(new)]
    if new.is_named or choices.append or not earlier:
        return Decision(Action.ADD, _settled(new))
    return _changed_file(new, earlier, facts, choices)


def _takes_over_name(new: Source, same: Source, facts: Facts) -> bool:
    """Under the publisher's name, later versions can replace it."""
    has_its_name = same.is_named and facts.fits_name(same.name, same)
    is_other = new.is_named and new.name != same.name
    return is_other and not has_its_name and facts.fits_name(new.name, same)


def _again(new: Source, same: Source, facts: Facts, choices: Choices) -> Decision:
    """The bytes or the rows of a stored source. Options that are not given again still hold."""
    has_same_bytes = new.content_key == same.content_key
    name = same.name if has_same_bytes or same.is_named else new.name
    again = replace(
        new,
        name=name,
        is_named=same.is_named or (new.is_named and name == new.name),
        source_id=source_id_of(name, new.content_key),
        options=same.options | new.options
        if has_same_bytes and not choices.replace
        else new.options,
        arrived_at=same.arrived_at,
    )
    again = _settled(again)
    if has_same_bytes:
        is_current = again.is_made_like(same)
    else:  # a file that has only lost its unreadable rows is a correction
        is_its_file = new.name == same.name or new.address_key == same.address_key
        is_corrected = is_its_file and new.rows_read != same.rows_read
        is_current = new.code == same.code and not is_corrected
    if choices.reread or not is_current:
        return Decision(Action.REPLACE, again, (same,))
    if not facts.is_whole(same):
        return Decision(Action.MEND, again, (same,))
    return Decision(Action.SKIP, same)


def _changed_file(new: Source, earlier: list[Source], facts: Facts, choices: Choices) -> Decision:
    """Other bytes at the address of stored sources, of which there are several after --append."""
    latest_first = sorted(earlier, key=lambda each: each.arrived_at, reverse=True)
    kept = (old for old in latest_first if not old.rows_loaded or facts.share_kept(old) > 0.5)
    if old := _first(kept) or (latest_first[0] if choices.replace else None):
        return _replacing(new, old, facts, choices)
    if facts.latest_wins:
        return Decision(Action.ADD, new)
    raise Refused(
        f"it has changed since it was stored as {latest_first[0].name}, and no longer has over "
        "half of those rows; use --replace if it corrects them, or --append if it adds to them"
    )


def _replacing(
    new: Source, old: Source | None, facts: Facts, choices: Choices, also: Source | None = None
) -> Decision:
    if old and not choices.force:
        stored = (
            f"the {old.rows_read:,} of the {old.name} that is stored; use --force to replace that"
        )
        if new.rows_read * 2 < old.rows_read:
            raise Refused(f"it has {new.rows_read:,} rows, under half {stored}")
        if new.rows_read < old.rows_read and facts.may_be_cut:
            raise Refused(
                f"it may be cut off: it has no final line end, and {new.rows_read:,} rows "
                f"for {stored}"
            )
    return Decision(Action.REPLACE, _settled(new), tuple(filter(None, (old, also))))


def _settled(source: Source) -> Source:
    """Without the options that a publisher's name makes needless."""
    needless = _TOLD_BY_THE_NAME if source.is_named else ()
    return replace(source, options={k: v for k, v in source.options.items() if k not in needless})


def _place(source: Source) -> tuple[str, str, str | None]:
    """One file may go into several tables, each time as another source."""
    return source.address_key, source.dataset, source.options.get("table")


def _first(sources: Iterable[Source]) -> Source | None:
    return next(iter(sources), None)
