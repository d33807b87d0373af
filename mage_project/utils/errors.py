"""Failures that users can mend, and so see as one sentence with no traceback."""


class WayhouseError(Exception):
    """The message is a whole sentence that names the cause."""


class Refused(WayhouseError):
    """One file cannot be loaded. The message continues a sentence that starts with its name."""
