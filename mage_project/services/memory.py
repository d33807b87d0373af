"""Settings for the allocators of Arrow and Polars, which they read when they are imported."""

import os


def hold_little_memory() -> None:
    # Arrow's own allocator keeps a heap for every thread: 50 MB more, and no quicker here.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Polars would never give back what the parser has freed: 100 MB more.
    # Not setdefault, since a parent that has imported Polars passes on Polars' own value.
    os.environ["_RJEM_MALLOC_CONF"] = "muzzy_decay_ms:0"
