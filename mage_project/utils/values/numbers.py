"""Numbers as people spell them: decimal commas, grouped thousands, a typographic minus."""

import math

import polars as pl

_SIGN = "[-+\u2212]?"
_SPACES = " \xa0\u2009\u202f'\u2019"
_LEADING = "[1-9][0-9]{0,2}"
_EXPONENT = "([eE][-+]?[0-9]+)?"
_OTHER_MARK = {".": ",", ",": "."}

LIKE_A_NUMBER = f"{_SIGN}[.,]?[0-9]+([.,][0-9]+|[{_SPACES}][0-9]{{3}})*\\.?{_EXPONENT}"


def could_be_either(text: pl.Series) -> pl.Series:
    """Finds values such as 1,234 and 1.234, whose mark is a decimal one or groups thousands."""
    return text.str.contains(f"^{_SIGN}{_LEADING}[.,][0-9]{{3}}$")


def shows_mark(text: pl.Series, mark: str) -> pl.Series:
    """Finds the values that are numbers only if this is the decimal mark."""
    other = _OTHER_MARK[mark]
    fraction = f"([0-9]*|{_LEADING}([{_SPACES}{other}][0-9]{{3}})+)[{mark}][0-9]+{_EXPONENT}"
    millions = f"{_LEADING}([{other}][0-9]{{3}}){{2,}}"
    return text.str.contains(f"^{_SIGN}({fraction}|{millions})$") & ~could_be_either(text)


def with_decimal_points(text: pl.Series, mark: str) -> pl.Series:
    """Respells numbers as Python would write them. Null where the other mark is out of place."""
    group = f"[{_SPACES}{_OTHER_MARK[mark]}]"
    value = pl.first().str.replace("\u2212", "-", literal=True)
    is_grouped = value.str.contains(f"^[-+]?{_LEADING}({group}[0-9]{{3}})+([{mark}][0-9]*)?$")
    value = pl.when(is_grouped).then(value.str.replace_all(group, "")).otherwise(value)
    is_readable = ~value.str.contains(_OTHER_MARK[mark], literal=True)
    respelled = pl.when(is_readable).then(value.str.replace(",", ".", literal=True))
    return text.to_frame().select(respelled).to_series().alias(text.name)


def without_accounting(text: pl.Series) -> pl.Series:
    """Drops a dollar sign, and respells (7.25) and 7.25- with a minus in front."""
    bare = text.str.replace(r"^([-(]?)\$ ?", "${1}")
    return bare.str.replace(r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", "-${1}${2}")


def are_finite(numbers: pl.Series) -> bool:
    """A finite sum proves it, in a tenth of the time."""
    return math.isfinite(numbers.sum()) or numbers.is_finite().all()
