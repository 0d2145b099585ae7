"""A cache that C loops can read."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dict that works out what it lacks, and starts afresh when it is full.

    `map(memo.__getitem__, keys)` enters Python only for a key that is new.
    """

    __slots__ = ("capacity", "compute")

    def __init__(self, compute: Callable[[K], V], capacity: int = 300_000) -> None:
        self.compute = compute
        self.capacity = capacity

    def __missing__(self, key: K) -> V:
        if len(self) >= self.capacity:
            self.clear()
        value = self[key] = self.compute(key)
        return value
