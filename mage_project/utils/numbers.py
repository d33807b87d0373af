"""Numbers as people spell them: decimal commas, grouped thousands, a typographic minus."""

import re
from collections import Counter
from collections.abc import Iterable

import polars as pl

# 1,234 and 1.234 could be either, so they are no evidence.
_SHOWS_ITS_MARK = re.compile(
    r"[-+\u2212]?(?![1-9]\d{0,2}[.,]\d{3}$)(\d*|\d{1,3}(?P<group>[.,\s])\d{3}((?P=group)\d{3})*)"
    r"(?!(?P=group))(?P<mark>[.,])\d+"
)


def decimal_mark(values: Iterable[str]) -> str | None:
    """The mark that most of the values use, or None if none shows it."""
    matches = (_SHOWS_ITS_MARK.fullmatch(value.strip()) for value in values)
    marks = Counter(match["mark"] for match in matches if match)
    return marks.most_common(1)[0][0] if marks else None


def plain_numbers(text: pl.Series, mark: str | None) -> pl.Series:
    """Respelled as Python would write them. What is not a number stays as it is."""
    group = {".": r"[\s,]", ",": r"[\s.]", None: r"\s"}[mark]
    value = pl.first().str.replace("\u2212", "-", literal=True)
    is_grouped = value.str.contains(rf"^[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+([{mark or '.'}]\d*)?$")
    value = pl.when(is_grouped).then(value.str.replace_all(group, "")).otherwise(value)
    if mark != ".":
        could_be_thousands = value.str.contains(r"^[-+]?[1-9]\d{0,2},\d{3}$") & (mark is None)
        value = pl.when(could_be_thousands).then(value).otherwise(value.str.replace(",", "."))
    return text.to_frame().select(value).to_series()
