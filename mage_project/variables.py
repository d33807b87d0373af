"""The variables of Wayhouse's pipelines, as Mage's forms, a trigger or a command hand them over."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from mage_project.utils.errors import FinalError
from mage_project.utils.readers.options import ReadingOptions

WHAT_TO_LOAD = (
    "service",
    "months",
    "station",
    "recordings",
    "table",
    "mirror",
    "inbox",
    "catch_up",
)
READING_OPTIONS = tuple(each.name for each in fields(ReadingOptions))
_HOW_TO_STORE = ("key", "force", "replace", "append", "replace_table", "dry_run")

BLANK_VARIABLES: dict[str, Any] = {
    **dict.fromkeys((*WHAT_TO_LOAD, *READING_OPTIONS, *_HOW_TO_STORE, "reload"), ""),
    "sources": [],
}
"""Commands, triggers and schedules start from these, not from what was left in the notebook."""

OURS = (*BLANK_VARIABLES, "build", "profile")
MAGES = (
    *("block_uuid", "pipeline_uuid", "pipeline_run_id", "repo_path", "env", "event", "context"),
    *("configuration", "ds", "hr", "trigger_name", "execution_partition", "interval_seconds"),
    "retry",
)
"""Mage sets these anew for each run."""

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def check_spelling(names: Iterable[str], blocks_code: str) -> None:
    """Refuses a near miss of one of our variables, unless a block of the user's asks for it."""
    for name in (each for each in names if each not in (*OURS, *MAGES)):
        plain = name.strip().lower().replace("-", "_").removeprefix("no_")
        is_used = re.search(rf"(['\"]|{{{{ *){re.escape(name)}(['\"]| *}}}})", blocks_code)
        if not is_used and (close := get_close_matches(plain, OURS, 1, cutoff=0.8)):
            raise FinalError(f"There is no variable {name!r}; did you mean {close[0]!r}?")


def is_on(variables: Mapping[str, Any], name: str, usually: bool = False) -> bool:
    given = variables.get(name)
    if not (text := str("" if given is None else given).strip().lower()):
        return usually
    if text not in (*_YES, *_NO):
        raise FinalError(f"The variable {name} is true or false, not {given!r}.")
    return text in _YES


def words(value: object) -> tuple[str, ...]:
    """From a list, or from text with commas."""
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
    return tuple(dict.fromkeys(word.strip() for word in text.split(",") if word.strip()))


def paths(value: object) -> tuple[str, ...]:
    """From a list, or from text with commas. The name of a file that exists is taken as it is."""
    if isinstance(value, Mapping | bool) and value:
        raise FinalError(f"The variable sources is a path, a URL or a list of them, not {value}.")
    if isinstance(value, list | tuple):
        return tuple(path if os.path.lexists(path) else path.strip() for path in map(str, value))
    if os.path.lexists(text := str(value or "")):
        return (text,)
    # A comma inside a URL has no space after it.
    parts = text.split(", " if "://" in text else ",")
    return (
        (text.strip(),)
        if os.path.lexists(text.strip())
        else (*filter(None, map(str.strip, parts)),)
    )


def reading_options(variables: Mapping[str, Any]) -> dict[str, str]:
    """Those that were given, as text."""
    texts = {}
    for option in fields(ReadingOptions):
        value = variables.get(option.name)
        if option.default is False:
            texts[option.name] = "true" * is_on(variables, option.name)
        elif value is not None and value is not False:
            texts[option.name] = ",".join(words(value)) if isinstance(value, list) else str(value)
    return {name: text for name, text in texts.items() if text}
