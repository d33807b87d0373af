"""Spreads one file's batches over the cores. Arrow and Polars work outside the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import polars as pl

Item = TypeVar("Item")
Result = TypeVar("Result")

# Polars heeds a container's limit. Each thread holds a batch or a connection, hence the cap.
THREADS = min(pl.thread_pool_size(), 8)

_busy_pools: set[ThreadPoolExecutor] = set()


def map_in_order(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, but working a few items ahead.

    Files that are read at the same time share that lead, so memory does not grow with their number.
    """
    under_way: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        _busy_pools.add(pool)
        try:
            for item in items:
                under_way.append(pool.submit(function, item))
                while len(under_way) > max(THREADS // len(_busy_pools), 1):
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            _busy_pools.remove(pool)
