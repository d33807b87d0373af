"""Numbers as people spell them: decimal commas, grouped thousands, a typographic minus."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import polars as pl

_ENOUGH_VALUES = 50
# 1,234 and 1.234 could be either, so they show nothing.
_SHOWING = {
    mark: re.compile(
        rf"[-+\u2212]?(?![1-9]\d?\d?[.,]\d\d\d$)"
        rf"(\d*[{mark}]\d+|\d\d?\d?([\s{other}]\d\d\d)+[{mark}]\d+|[1-9]\d?\d?([{other}]\d\d\d)+)"
    )
    for mark, other in ((".", ","), (",", "."))
}


def decimal_mark(values: Iterable[str]) -> str | None:
    """The mark that most of the values use, or None if none shows it."""
    with_marks = (value for value in values if "." in value or "," in value)
    shown = (m for value in with_marks for m, form in _SHOWING.items() if form.fullmatch(value))
    marks = Counter(islice(shown, _ENOUGH_VALUES))
    return marks.most_common(1)[0][0] if marks else None


def are_finite(numbers: pl.Series) -> bool:
    """A finite sum proves it, in a tenth of the time."""
    return math.isfinite(numbers.sum()) or numbers.is_finite().all()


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
