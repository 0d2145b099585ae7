"""What a class makes of one cell: a ratio of counts for a category, and a normal density for a number."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Literal, NamedTuple, Self, TypeAlias

from nbcore.numbers import Amount
from nbcore.probability.ratios import Ratio
from nbcore.probability.tallies import add_up
from nbcore.reading.table import spelling_key

EXACT = Context(prec=MAX_PREC)
# As in scikit-learn, this share of the largest variance of any column is added to every variance, so that none is 0.
VARIANCE_SMOOTHING = Fraction(1, 10**9)

Skip = Literal["blank", "unseen", "constant", "empty-class"]
"""Why a cell has no say: it is blank, its value is new, or its column is constant or has no value in some class."""


class Moments(NamedTuple):
    """All that a mean and a variance need. The sums are exact, so they add and subtract without loss.

    >>> moments = Moments.of(["0.1", "0.2", "0.6"])
    >>> print(moments.mean, moments.variance())
    3/10 7/150
    """

    rows: int = 0
    sum: Decimal = Decimal(0)
    squares: Decimal = Decimal(0)

    @classmethod
    def of(cls, cells: Iterable[str]) -> Self:
        values = list(map(Decimal, filter(None, cells)))
        with localcontext(EXACT):
            return cls(len(values), sum(values, Decimal(0)), sum(map(mul, values, values), Decimal(0)))

    def plus(self, other: "Moments") -> "Moments":
        return Moments(self.rows + other.rows, EXACT.add(self.sum, other.sum), EXACT.add(self.squares, other.squares))

    def minus(self, other: "Moments") -> "Moments":
        return self.plus(Moments(-other.rows, other.sum.copy_negate(), other.squares.copy_negate()))

    @property
    def mean(self) -> Fraction:
        return Fraction(self.sum) / self.rows

    def variance(self, unbiased: bool = False) -> Fraction:
        """Over n, or if `unbiased` over n - 1. One value has none either way."""
        return (Fraction(self.squares) - Fraction(self.sum) * self.mean) / max(1, self.rows - unbiased)


class Density(NamedTuple):
    """The height of a normal curve at `value`. Like a `Ratio` it has a `log`, but it is no fraction."""

    value: float
    mean: float
    deviation: float

    @property
    def log(self) -> float:
        z = (self.value - self.mean) / self.deviation
        return -z * z / 2 - math.log(self.deviation * math.sqrt(math.tau))


@dataclass(frozen=True)
class CategoryColumn:
    """Classes go by their position `c`. `counts[c]` has the class's rows with each value."""

    name: str
    counts: Sequence[Mapping[str, int]]
    smoothing: Amount

    @cached_property
    def values(self) -> list[str]:
        """Those seen in training. Their number is the k of the smoothing."""
        return sorted(add_up(self.counts))

    @cached_property
    def totals(self) -> list[int]:
        """Each class's rows in which the column is filled."""
        return [sum(counts.values()) for counts in self.counts]

    def known(self, cell: str) -> str | None:
        """The training value that a cell means, in any case."""
        return cell if cell in self._exact else self._by_key.get(spelling_key(cell))

    def skip(self, cell: str) -> Skip | None:
        if not cell:
            return "blank"
        if self.known(cell) is None:
            return "unseen"
        return "empty-class" if not self.smoothing and not all(self.totals) else None

    def estimate(self, c: int, cell: str) -> Ratio:
        """P(value | class), as if every value had been seen `smoothing` more times in every class."""
        return Ratio(self.counts[c].get(self.known(cell) or "", 0), self.totals[c], self.smoothing, len(self.values))

    @cached_property
    def _exact(self) -> set[str]:
        return set(self.values)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {spelling_key(value): value for value in self.values}


@dataclass(frozen=True)
class NumberColumn:
    name: str
    moments: Sequence[Moments]
    unbiased: bool
    extra: Fraction
    """What is added to each variance."""

    @cached_property
    def means(self) -> list[float]:
        return [float(each.mean) for each in self.moments]

    @cached_property
    def deviations(self) -> list[float]:
        return [math.sqrt(each.variance(self.unbiased) + self.extra) for each in self.moments]

    def skip(self, cell: str) -> Skip | None:
        return self._idle if cell else "blank"

    def estimate(self, c: int, cell: str) -> Density:
        return Density(float(cell), self.means[c], self.deviations[c])

    @cached_property
    def _idle(self) -> Skip | None:
        """A constant column would give every class the same density, which changes no posterior."""
        if not all(each.rows for each in self.moments):
            return "empty-class"
        return None if overall_variance(self.moments) else "constant"


Column: TypeAlias = CategoryColumn | NumberColumn


def overall_variance(classes: Iterable[Moments]) -> Fraction:
    whole = Moments()
    for moments in classes:
        whole = whole.plus(moments)
    return whole.variance() if whole.rows else Fraction(0)
