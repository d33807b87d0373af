"""What a writer is given: a result's columns, and its rows as PostgreSQL spells them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

Rows = Sequence[tuple[str | None, ...]]

INTEGERS = ("smallint", "integer", "bigint")
FLOATS = ("real", "double precision")
JSON = ("json", "jsonb")


@dataclass(frozen=True)
class ResultColumn:
    name: str
    type: str
    """In SQL; of an array, that of its elements."""
    is_array: bool = False
    precision: int = 0
    """The count of digits that a numeric is declared with, if it is."""
    decimals: int = 0
    whole_digits: int = 0
    """The most digits after and before the point, of a numeric's values so far."""

    @property
    def is_number(self) -> bool:
        return self.type in (*INTEGERS, *FLOATS, "numeric") and not self.is_array

    @property
    def is_json(self) -> bool:
        return self.type in JSON and not self.is_array

    def as_type(self, type_: str) -> Self:
        return replace(self, type=type_, is_array=False)


def with_distinct_names(columns: Sequence[ResultColumn]) -> list[ResultColumn]:
    """A second column `id`, as a join gives, becomes `id_2`."""
    distinct: list[ResultColumn] = []
    for column in columns:
        if column.name.lower() in (each.name.lower() for each in distinct):
            column = replace(column, name=free_name(column.name, [*columns, *distinct]))
        distinct.append(column)
    return distinct


def free_name(wanted: str, columns: Sequence[ResultColumn]) -> str:
    """`wanted`, with a number if one of the columns has that name in any letter case."""
    taken = {column.name.lower() for column in columns}
    names = (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name.lower() not in taken)
