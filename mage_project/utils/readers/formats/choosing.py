"""Chooses one of the tables in a file that has several."""

from collections.abc import Sequence

from mage_project.utils.errors import Refused


def chosen_table(names: Sequence[str], wanted: str | None, what: str) -> str:
    """Returns the one that --sheet names, in any letter case, or else the only one."""
    if not names:
        raise Refused("it is empty")
    if wanted in names:
        return str(wanted)
    fitting = [n for n in names if not wanted or n.strip().casefold() == wanted.strip().casefold()]
    if len(fitting) == 1:
        return fitting[0]
    problem = f"it has no {what} {wanted!r}" if wanted else f"it has {len(names)} {what}s"
    raise Refused(f"{problem}; choose one of {', '.join(map(repr, names))} with --sheet")
