"""One timed run, and the best of several. This module also runs in Pyodide."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")

MOST_RUNS = 3
ENOUGH_SECONDS = 2


class Run(NamedTuple):
    seconds: float
    accuracy: float | None = None
    heap: int | None = None  # bytes of WebAssembly memory, which never shrinks


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def best(run: Callable[[], Run]) -> Run:
    """Short runs are repeated, because a moment's disturbance can double them."""
    runs = [run()]
    while len(runs) < MOST_RUNS and sum(done.seconds for done in runs) < ENOUGH_SECONDS:
        runs.append(run())
    return min(runs, key=lambda done: done.seconds)
