"""Nested values as JSON text that PostgreSQL's jsonb takes."""

import json
import math
import re
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import simplejson

from mage_project.utils.readers.lines import has_bad_bytes

_NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")
_LARGEST_EXPONENT = 16_000


def json_text(value: Any) -> str:
    """Decimals keep their digits. What JSON lacks, such as NaN, dates and bytes, becomes text."""
    return simplejson.dumps(_plain(value), ensure_ascii=False)


def parse_json(text: str) -> Any:
    """Reads JSON without rounding its numbers."""
    return json.loads(text, parse_float=Decimal)


def jsonb_problem(text: str) -> str | None:
    """Says why PostgreSQL would not take what `json_text` has written."""
    if "\\u0000" in text and _NUL.search(text):
        return "holds a NUL byte"
    return "holds half of a character" if has_bad_bytes(text) else None


def _plain(value: Any) -> Any:
    match value:
        case None | str() | int():
            return value
        case dict():
            return {_key(key): _plain(each) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each) for each in value]
        case float():
            return value if math.isfinite(value) else json.dumps(value)
        case Decimal():
            return value if abs(value.adjusted()) < _LARGEST_EXPONENT else str(value)
        case bytes():
            return f"\\x{value.hex()}"
        case date() | time():
            return str(value)
        case timedelta():
            seconds = Decimal(abs(value) // timedelta(microseconds=1)) / 1_000_000
            return f"{'-' * (value < timedelta())}PT{seconds:f}S"
    return _plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def _key(key: Any) -> str:
    return plain if isinstance(plain := _plain(key), str) else json_text(key)
