"""Spreads one file's batches over the cores. Arrow and Polars work outside the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread holds a batch or a database connection, so the cap bounds both.
THREADS = min(os.cpu_count() or 1, 8)

_pool = ThreadPoolExecutor(THREADS)
_users: set[object] = set()


def map_in_order(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, but working a few items ahead. `function` must not wait for another such map.

    Files that are read at the same time share that lead, so memory does not grow with their number.
    """
    under_way: deque[Future[Result]] = deque()
    _users.add(user := object())
    try:
        for item in items:
            under_way.append(_pool.submit(function, item))
            while len(under_way) > max(THREADS // len(_users), 1):
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        _users.remove(user)
