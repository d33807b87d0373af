"""Failures that users can mend, and so see as one sentence with no traceback."""

import traceback
from textwrap import shorten


class WayhouseError(Exception):
    """The message is a whole sentence that names the cause."""

    def _render_traceback_(self) -> list[str]:
        """What the notebook's kernel shows in place of a traceback."""
        return str(self).splitlines()


class TemporaryError(WayhouseError):
    """Another try may succeed, as after a lost connection."""


class FinalError(WayhouseError):
    """Another try would end the same way, so Mage is to make none."""


class Refused(WayhouseError):
    """One file cannot be loaded. The message continues a sentence that starts with its name."""


def describe_error(error: BaseException, file: str = "<string>") -> str:
    """Says how a user's code failed, and where in `file`. Mage runs blocks under that default."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    if isinstance(error, SyntaxError):
        lines.append(error.lineno)
    cause = shorten(str(error).partition("\n\n")[0], 400).rstrip(".")
    where = f" at line {lines[-1]}" if lines else ""
    return f"failed{where} ({type(error).__name__}{': ' * bool(cause)}{cause})"
