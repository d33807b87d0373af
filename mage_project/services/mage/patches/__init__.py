"""Every change that Wayhouse makes to Mage, for which Mage has no setting.

They reach into the pinned version of Mage. Each says why it is needed and has a test, and fails at
once if the name that it changes is gone.
"""

from collections.abc import Callable
from typing import Any


def replace(owner: object, name: str, value: object) -> None:
    """Replaces an attribute, which must exist."""
    getattr(owner, name)
    setattr(owner, name, value)


def wrap(owner: object, name: str, wrapper: Callable[..., Any]) -> None:
    """Replaces a function or method by `wrapper`, which gets the original as its first argument."""
    original = getattr(owner, name)
    replace(owner, name, lambda *arguments, **options: wrapper(original, *arguments, **options))
