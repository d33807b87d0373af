"""The options that settle what a file leaves open.

Each field is an option of `load` and `trigger` and a pipeline variable, and is kept with a source.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from mage_project.utils.errors import WayhouseError


@dataclass(frozen=True)
class ReadingOptions:
    """`help` is shown by the command. A field whose default is False is a flag."""

    max_rejects: int | None = field(
        default=None, metadata={"help": "Take a file with up to this many unreadable rows."}
    )

    @classmethod
    def of(cls, given: Mapping[str, str]) -> Self:
        """Reads and checks the options that were given, each as text that is not empty."""
        most = given.get("max_rejects", "")
        if most and not most.isdecimal():
            raise WayhouseError(f"--max-rejects takes a whole number, not {most!r}.")
        return cls(max_rejects=int(most) if most else None)
