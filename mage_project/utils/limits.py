"""Bounds on input, each well above what the publishers' files need."""

from mage_project.utils.errors import Refused

MB = 1024 * 1024

MAX_LINE_BYTES = 16 * MB
MAX_HELD_BYTES = 2 * MAX_LINE_BYTES
"""How far the end of a line or of a quote is looked for."""
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 1000
MAX_JSON_BYTES = 64 * MB
MAX_ARCHIVE_MEMBERS = 10_000
ALWAYS_UNPACKED_BYTES = 1024 * MB
MAX_PACKING_RATIO = 100
MAX_REJECTS = 300_000
"""Over 1% of any real file, so reading on could not save it."""


def check_unpacked_size(unpacked: int, packed: int) -> None:
    if unpacked > max(ALWAYS_UNPACKED_BYTES, packed * MAX_PACKING_RATIO):
        raise Refused(
            f"it unpacks to over {ALWAYS_UNPACKED_BYTES // MB} MB and over {MAX_PACKING_RATIO} "
            "times its size, which is the limit; unpack it yourself if you trust it"
        )


def check_column_count(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Refused(f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}")
