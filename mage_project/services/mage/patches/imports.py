"""Makes Mage start several times faster. Its start-up is nearly all imports that no run needs."""

import gc
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any

# Mage uses these only if it can import them.
_OPTIONAL = ("dbt", "rfc3987_syntax")
# From these it takes only functions, for models, profiling, telemetry and Spark.
_DEFERRED = (
    "aiohttp",
    "joblib",
    "memory_profiler",
    "sklearn.utils",
    "mage_ai.services.spark.utils",
)


class _Deferred(ModuleType):
    """Stands in for a module, and imports it when one of its functions is called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *a, **k: getattr(importlib.import_module(self.__name__), name)(*a, **k)


@contextmanager
def importing_mage_quickly(with_dbt: bool) -> Iterator[None]:
    """Afterwards all is as usual, so a user's own block can import any of these."""
    hidden = [name for name in _OPTIONAL if not (with_dbt and name == "dbt")]
    stand_ins = dict.fromkeys(hidden) | {name: _Deferred(name) for name in _DEFERRED}
    stand_ins = {name: module for name, module in stand_ins.items() if name not in sys.modules}
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    gc.disable()
    try:
        _spare_scikit_learn()
        yield
    finally:
        gc.freeze()
        gc.enable()
        for name in stand_ins:
            del sys.modules[name]


@cache
def _spare_scikit_learn() -> None:
    """Mage imports it to ask if a block's output is a model, which none is until it is imported."""
    from mage_ai.shared import complex as outputs

    is_model = outputs.is_model_sklearn
    outputs.is_model_sklearn = lambda output: "sklearn" in sys.modules and is_model(output)
