"""What an exercise is, and the dice that it is made with."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeVar

from nbcore.model import Model
from nbcore.probability.ratios import Ratio
from nbcore.reading import Dataset

T = TypeVar("T")


class Case(NamedTuple):
    """A posterior that was asked for, with all that the slip finder needs."""

    model: Model
    text: str
    label: str
    dataset: Dataset | None


class Step(NamedTuple):
    """`working` is how the answer comes about, as a student would write it."""

    question: str
    symbol: str
    hint: str
    working: str
    answer: Fraction
    case: Case | None = None

    @classmethod
    def of_ratio(cls, question: str, symbol: str, hint: str, ratio: Ratio) -> "Step":
        return cls(question, symbol, hint, str(ratio), ratio.value)


class Exercise(NamedTuple):
    """The first row of `table` is its header."""

    given: str
    table: Sequence[Sequence[str]]
    task: str
    steps: Sequence[Step]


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
