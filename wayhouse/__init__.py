"""Wayhouse for scripts and notebooks. These names last from one release to the next.

Each name is imported when it is first used, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mage_project.utils.errors import WayhouseError as WayhouseError
    from wayhouse.loading import load as load
    from wayhouse.outcomes import LoadError as LoadError
    from wayhouse.querying import query as query
    from wayhouse.tracks import trajectories as trajectories

# No module may be called like a name here: importing it would put the module in the name's place.
_MODULES = {
    "load": "wayhouse.loading",
    "query": "wayhouse.querying",
    "LoadError": "wayhouse.outcomes",
    "WayhouseError": "mage_project.utils.errors",
    "trajectories": "wayhouse.tracks",
}
__all__ = [*_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
