"""Keeps text from being run as a formula when a CSV file of ours is opened in a spreadsheet."""

import re

FORMULA = r"^([=@\t\r]|[-+].*[^\d.,])"
"""A signed number is harmless, and stays as it is."""


def as_text(value: str) -> str:
    return f"'{value}" if re.match(FORMULA, value) else value
