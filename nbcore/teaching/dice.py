"""Seeded choices that are the same on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone: Python keeps its sequence the same everywhere, but not that of `choice`."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def some_of(self, choices: Sequence[T], number: int) -> list[T]:
        return sorted(choices, key=lambda _: self._random())[:number]
