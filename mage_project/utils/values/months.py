"""Months as users name them. A month is its first day."""

import re
from datetime import date, timedelta

from mage_project.utils.errors import WayhouseError


def parse_months(text: str) -> list[date]:
    """From `2024-01`, `2024-01..2024-06`, `2024`, or several of those with commas between."""
    months: set[date] = set()
    for span in text.split(","):
        start, _, end = span.partition("..")
        first, last = _month(start, default=1), _month(end or start, default=12)
        if last < first:
            raise WayhouseError(f"The months {span.strip()} run backwards.")
        months.update(months_between(first, last))
    return sorted(months)


def months_between(first: date, last: date) -> list[date]:
    count = (last.year - first.year) * 12 + last.month - first.month + 1
    return [add_months(first, step) for step in range(count)]


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def last_day(month: date) -> date:
    return add_months(month, 1) - timedelta(days=1)


def _month(text: str, default: int) -> date:
    match = re.fullmatch(r"((?:19|20)\d\d)(?:-(0?[1-9]|1[0-2]))?", text.strip())
    if not match:
        raise WayhouseError(f"{text.strip()!r} is not a month; write 2024-01 or 2024-01..2024-06.")
    return date(int(match[1]), int(match[2] or default), 1)
