"""Finds the separator and the header of a table whose columns are not known."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, pairwise
from typing import NoReturn

from mage_project.utils import limits
from mage_project.utils.errors import Refused
from mage_project.utils.readers.headers import Head, Layout, distinct_names
from mage_project.utils.readers.lines import printable
from mage_project.utils.readers.quoting import SEPARATORS, Record
from mage_project.utils.values.conversion import kind_of
from mage_project.utils.values.notation import NO_VALUE

_ENOUGH_CHARACTERS = 2000
_YEARS = range(1800, 2200)
_HALF_A_QUOTED_VALUE = re.compile(rf'[{SEPARATORS}]"[^"]*$')


def any_header(head: Head) -> Layout:
    """The header is the fullest row above the data. If there is none, the user is asked."""
    separator = likeliest_separator(head)
    records = [record for record in head.records(separator) if record.text.strip()]
    records = [each for each in records if each.cells and not re.match("sep=.?$", each.text)]
    if not records:
        raise Refused("it has no header and no rows")
    widths = Counter(len(record.cells) for record in records[len(records) // 2 :])
    width = max(widths, key=lambda each: (widths[each], each))
    limits.check_column_count(width)
    if head.reading.no_header:
        rows = list(dropwhile(lambda record: len(record.fields or ()) == 1 < width, records))
        fields = Counter(len(row.fields or ()) for row in rows).most_common(1)[0][0]
        names = distinct_names([""] * max(width, fields))
        layout = Layout(separator, names, rows[0].line if rows[0] != records[0] else 1)
    else:
        header = _header(records, width, head.reading.header)
        rows = [record for record in records if record.line > header.line]
        filled = max((len(row.cells) for row in rows), default=0)
        layout = Layout.of_header(header, separator, min(filled, len(header.fields or ())))
        records = records[: records.index(header)]
    title = records[0].text if records and records[0].line < layout.first_row else ""
    least_fields = _least_fields(rows, len(layout.names))
    return replace(layout, title=printable(title[:60]), least_fields=least_fields)


def likeliest_separator(head: Head) -> str:
    """Returns the one that cuts the most records into the same number of fields."""

    def evidence(separator: str) -> tuple[int, bool]:
        records = [record for record in head.records(separator) if record.text.strip()]
        widths = [_width(record, separator) for record in records]
        cut = Counter(width for width in widths if width > 1)
        below_the_title = list(dropwhile(lambda width: width == 1, widths))
        if cut.total() * 2 < len(below_the_title) or cut.total() < min(len(widths), 2) or not cut:
            return 0, False
        usual, agreeing = cut.most_common(1)[0]
        # On a tie the comma loses: it also stands inside numbers and sentences.
        return agreeing + (widths[0] > usual), separator != ","

    best = max(head.separators, key=evidence)
    return "\t" if best == "," and _is_one_column(list(head.records(best))) else best


def _width(record: Record, separator: str) -> int:
    """Counts the fields, unless the separator seems to have cut through a value."""
    fields, start = record.fields or [], record.text[:_ENOUGH_CHARACTERS]
    if '"' in start and any(_HALF_A_QUOTED_VALUE.search(f[:_ENOUGH_CHARACTERS]) for f in fields):
        return 0
    has_only_decimal_commas = separator == "," and not re.search(r"(?<!\d),|,(?!\d)", start)
    return 0 if has_only_decimal_commas and re.search("[;\t|]", start) else len(fields)


def _is_one_column(records: list[Record]) -> bool:
    """Whether one name stands right above numbers with decimal commas, or above phrases."""
    if len(records) < 2 or len(records[0].fields or ()) != 1 or not records[1].text:
        return False
    rows = [record for record in records[1:] if record.text.strip()]
    are_phrases = not any(
        re.search(r',(?! )|"', row.text) or (row.cells[1:] and any(map(kind_of, row.cells)))
        for row in rows
    )
    return are_phrases or all(kind_of(row.text) == "number" for row in rows)


def _header(records: list[Record], width: int, is_certain: bool) -> Record:
    kinds = _column_kinds(records[len(records) // 2 :])
    above: list[Record] = []
    for record in records:
        is_wide = len(record.fields or ()) >= width and (_filled(record) + 1) * 2 > width + 1
        if not _is_data(record, kinds):
            above.append(record)
            if not kinds and is_wide:
                return record if is_certain or not _recurs(record, records) else _ask(record)
        elif is_wide:
            break
    if not kinds:
        return max(records, key=_filled)
    candidates = [each for each in above if len(each.cells) > 1 or width == 1]
    if candidates[1:] and candidates[-1] is records[-1]:  # an odd last line heads nothing
        candidates.pop()
    if candidates:
        if width == 1:  # only an empty line tells a title from the name
            lines = {record.line for record in records}
            return next((each for each in candidates if each.line + 1 in lines), candidates[0])
        return max(candidates, key=lambda each: (_names_a_kind(each, kinds), _filled(each)))
    return record if is_certain else _ask(record)


def _names_a_kind(record: Record, kinds: dict[int, str]) -> bool:
    """Whether it has a word above numbers or dates, where a row would at most have a gap."""
    cells = (cell for at, cell in enumerate(record.cells) if at in kinds)
    return any(cell not in NO_VALUE and re.search(r"\w", cell) for cell in cells)


def _recurs(first: Record, records: list[Record]) -> bool:
    """Whether one of its words comes again in its column, as values do and names don't."""
    later = (each.cells for each in records if each.line > first.line and each.cells != first.cells)
    return any(a == b != "" for cells in later for a, b in zip(first.cells, cells, strict=False))


def _ask(record: Record) -> NoReturn:
    raise Refused(
        f"line {record.line} looks like data and not like a header "
        f"({printable(record.text[:60])}); pass --no-header if it is data, or else --header"
    )


def _filled(record: Record) -> int:
    return sum(map(bool, record.cells))


def _column_kinds(records: list[Record]) -> dict[int, str]:
    """Finds the columns that hold mostly numbers, dates or the like, by their position."""
    counts: dict[int, Counter[str | None]] = {}
    for record in records:
        for at, cell in enumerate(record.cells[: limits.MAX_COLUMNS]):
            if cell not in NO_VALUE:
                counts.setdefault(at, Counter())[kind_of(cell)] += 1
    usual = {at: max(seen, key=lambda k: (seen[k], bool(k))) for at, seen in counts.items()}
    return {at: kind for at, kind in usual.items() if kind}


def _is_data(record: Record, kinds: dict[int, str]) -> bool:
    cells = {at: c for at, c in enumerate(record.cells) if at in kinds and c not in NO_VALUE}
    fitting = [cell for at, cell in cells.items() if kind_of(cell) == kinds[at]]
    return len(fitting) * 2 > len(cells) and not _are_column_labels(fitting, record)


def _are_column_labels(values: list[str], record: Record) -> bool:
    """Whether they are years or a count, as over the columns of a pivot table."""
    if kind_of(record.cells[0]) or not all(re.fullmatch("[0-9]{1,4}", each) for each in values):
        return False
    numbers = [int(value) for value in values]
    steps = {b - a for a, b in pairwise(numbers)}
    if all(number in _YEARS for number in numbers):
        return steps in ({1}, {-1}, {5}, {10})
    return steps == {1} and numbers[0] <= 1 and (len(numbers) > 5 or not record.cells[0])


def _least_fields(rows: list[Record], width: int) -> int | None:
    """Short rows are whole if the file has the habit. A few are lines that were cut or broken."""
    fields = [row.fields or [] for row in rows]
    short = [len(each) for each in fields if min(2, width - 1) <= len(each) < width]
    writes_empty_ends = any(len(each) >= width and not each[width - 1] for each in fields)
    is_habit = len(short) * 2 > len(rows) or (len(short) > 2 and not writes_empty_ends)
    return min(short) if is_habit else None
