"""How a file spells its numbers and dates: as the options say, or as the file itself shows."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import date

import polars as pl

from mage_project.utils.errors import Refused
from mage_project.utils.readers.options import NO_OPTIONS, ReadingOptions
from mage_project.utils.readers.rows import LINE, Rows
from mage_project.utils.values.numbers import LIKE_A_NUMBER, shows_mark

NO_VALUE = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N"]
_MARKS = {"point": ".", "comma": ","}
_MARK_THAT_GOES_WITH = {",": ".", ";": ","}
_DAY_AND_MONTH = r"^([0-9]{1,2}[-/.][0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})($|[ ,T])"


class Ambiguous(Refused):
    """A value has two readings, and nothing says which is meant."""

    def __init__(self, column: str, value: str, question: str) -> None:
        super().__init__(f"{column} {value!r} is ambiguous: {question}")
        self.column, self.value, self.question = column, value, question

    def located(self, rows: Rows) -> Refused:
        """Returns the same refusal, with the value's line if it is among the rows."""
        cells = rows.frame[self.column].cast(pl.String, strict=False)
        lines = rows.frame[LINE].filter(cells.str.contains(self.value, literal=True))
        return Refused(f"in {rows.place(lines[0])}, {self}" if len(lines) else str(self))


@dataclass(frozen=True)
class Hints:
    """What a dataset and a file's name say of its times."""

    month: date | None = None
    """The month that most rows are in."""
    time_zone: str | None = None
    """Whose wall clock the times are on."""
    years_from: int | None = None


NO_HINTS = Hints()


class Spellings:
    """What some rows show of each column. They are read when first asked, which is seldom."""

    def __init__(self, frames: Callable[[], Iterable[pl.DataFrame]] = tuple) -> None:
        self._frames, self._lock = frames, threading.Lock()
        self._marks: dict[str, set[str]] = defaultdict(set)
        self._with_words: set[str] = set()
        self._date_starts: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)

    def marks(self, name: str) -> set[str]:
        self._survey()
        return self._marks.get(name, set())

    def marks_of_numbers(self, names: Collection[str]) -> set[str]:
        """Of these columns, or with none named, of all that hold only numbers."""
        self._survey()
        return {
            mark for n in names or self._marks.keys() - self._with_words for mark in self.marks(n)
        }

    def date_starts(self, names: Iterable[str]) -> Counter[tuple[int, int]]:
        """Counts the first two numbers of the dates that end in their year."""
        self._survey()
        return sum((self._date_starts.get(name, Counter()) for name in names), Counter())

    def _survey(self) -> None:
        with self._lock:
            for frame in self._frames():
                if (texts := frame.select(pl.col(pl.String))).width:
                    self._add(texts)
            self._frames = tuple

    def _add(self, texts: pl.DataFrame) -> None:
        cells = pl.concat(list(texts)).str.strip_chars()
        positions = pl.int_range(len(cells), eager=True) // max(texts.height, 1)
        names = texts.columns

        def columns_with(mask: pl.Series) -> list[str]:
            return [names[at] for at in positions.filter(mask).unique()]

        is_number = cells.str.contains(f"^{LIKE_A_NUMBER}$")
        self._with_words.update(columns_with(~is_number & ~cells.is_in(NO_VALUE)))
        for mark in _MARKS.values():
            for name in columns_with(shows_mark(cells, mark)):
                self._marks[name].add(mark)
        dates = pl.DataFrame({"at": positions, "text": cells}).filter(
            cells.str.contains(_DAY_AND_MONTH)
        )
        starts = dates.group_by("at", pl.col("text").str.head(5)).len()
        for at, start, count in starts.iter_rows():
            first, second, *_ = start.replace("/", ".").replace("-", ".").split(".")
            self._date_starts[names[at]][int(first), int(second)] += count


@dataclass(frozen=True)
class Notation:
    reading: ReadingOptions = NO_OPTIONS
    hints: Hints = NO_HINTS
    separator: str = ""
    """Empty for a format that has numbers of its own, in which a point is always decimal."""
    head: Spellings = field(default_factory=Spellings)
    whole: Spellings = field(default_factory=Spellings)
    related: Collection[str] = ()
    """The columns that are known to be spelled alike."""

    def own_mark(self, name: str) -> str | None:
        """Returns the mark that all of a column's values must use, if the start shows one."""
        if not self.separator:
            return None
        return _MARKS.get(self.reading.decimal or "") or _only(self.head.marks(name))

    def has_decimal_points(self, name: str) -> bool:
        """Whether it is plain from the start of the file that 1.234 is a little over one."""
        if not self.separator or self.reading.decimal:
            return not self.separator or self.own_mark(name) == "."
        return (self.head.marks(name) or self.head.marks_of_numbers(self.related)) == {"."}

    def decimal_mark(self, name: str, value: str) -> str:
        """Settles a value such as 1,234: by its column, or else by the other numbers."""
        seen = "," if "," in value else "."
        if seen == "." and self.has_decimal_points(name):
            return seen
        if self.reading.decimal:
            return _MARKS[self.reading.decimal]
        usual = _MARK_THAT_GOES_WITH.get(self.separator)
        if own := self.whole.marks(name):
            mark = _only(own)
        elif others := self.whole.marks_of_numbers(self.related):
            # Another column makes this one a thousand times as large only if the separator agrees.
            mark = _only(others) if _only(others) == seen or usual in (*others, None) else None
        else:
            mark = seen if seen == "." and usual != "," else None
        if mark is None:
            raise Ambiguous(
                name,
                value,
                "the file does not show whether its decimal mark is the point or the comma; "
                "pass --decimal point or --decimal comma",
            )
        return mark

    def is_day_first(self, name: str) -> bool | None:
        """By the dates that can be read only one way, or else by the month in the file's name."""
        if self.reading.dates:
            return self.reading.dates == "dmy"
        for names in ([name], self.related):
            starts = self.whole.date_starts(names)
            if orders := {a > 12 for a, b in starts if min(a, b) <= 12 < max(a, b) <= 31}:
                return orders.pop() if len(orders) == 1 else None
        if month := self.hints.month:
            starts = self.whole.date_starts([name, *self.related])
            by_month = sum(n for (a, b), n in starts.items() if a == month.month != b)
            by_day = sum(n for (a, b), n in starts.items() if b == month.month != a)
            if max(by_day, by_month) * 2 > sum(n for (a, b), n in starts.items() if a != b):
                return by_day > by_month
        return None


def _only(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None
