"""What a class makes of one cell: a ratio of counts for a category, and a normal density for a number."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property, reduce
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
        if self.rows < 2:
            return Fraction(0)
        return (Fraction(self.squares) - Fraction(self.sum) * self.mean) / (self.rows - unbiased)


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
        return sorted(self._everywhere)

    @cached_property
    def totals(self) -> list[int]:
        """Each class's rows in which the column is filled."""
        return [sum(counts.values()) for counts in self.counts]

    def known(self, cell: str) -> str | None:
        """The training value that a cell means, in any case."""
        return cell if cell in self._everywhere else self._spellings.get(spelling_key(cell), [None])[-1]

    def skip(self, cell: str) -> Skip | None:
        if not cell:
            return "blank"
        if self.known(cell) is None:
            return "unseen"
        return "empty-class" if not self.smoothing and not all(self.totals) else None

    def estimate(self, c: int, cell: str) -> Ratio:
        """P(value | class), as if every value had been seen `smoothing` more times in every class."""
        return Ratio(self.counts[c].get(self.known(cell) or "", 0), self.totals[c], self.smoothing, self._outcomes)

    def without(self, removed: Counter[tuple[int, str]], classes: Sequence[int]) -> "CategoryColumn":
        """For these classes, without so many rows of each class and value. It can score only the values of those rows.

        So it costs little, however many values the column has.
        """
        gone, lost = Counter[str](), Counter[int]()
        for (c, value), rows in removed.items():
            if value:
                gone[value] += rows
                lost[c] += rows
        vanished = [value for value, rows in gone.items() if rows == self._everywhere[value]]
        values = set(gone).union(*(self._spellings[spelling_key(value)] for value in vanished)).difference(vanished)
        counts = [{value: self.counts[c].get(value, 0) - removed[c, value] for value in values} for c in classes]
        rest = CategoryColumn(self.name, counts, self.smoothing)
        vars(rest).update(totals=[self.totals[c] - lost[c] for c in classes], _outcomes=self._outcomes - len(vanished))
        return rest

    @cached_property
    def _everywhere(self) -> Mapping[str, int]:
        return add_up(self.counts)

    @cached_property
    def _outcomes(self) -> int:
        return len(self._everywhere)

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for value in self.values:
            spellings.setdefault(spelling_key(value), []).append(value)
        return spellings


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
    def variances(self) -> list[Fraction]:
        return [each.variance(self.unbiased) + self.extra for each in self.moments]

    @cached_property
    def deviations(self) -> list[float]:
        return list(map(_root, self.variances))

    @cached_property
    def peaks(self) -> list[float]:
        """The log of each class's density at its mean."""
        return [Density(0, 0, deviation).log for deviation in self.deviations]

    @cached_property
    def whole(self) -> Moments:
        return reduce(Moments.plus, self.moments, Moments())

    def skip(self, cell: str) -> Skip | None:
        return self.idle if cell else "blank"

    def estimate(self, c: int, cell: str) -> Density:
        return Density(float(cell), self.means[c], self.deviations[c])

    @cached_property
    def idle(self) -> Skip | None:
        """A constant column would give every class the same density, which changes no posterior."""
        if not all(each.rows for each in self.moments):
            return "empty-class"
        return None if self.whole.variance() else "constant"


Column: TypeAlias = CategoryColumn | NumberColumn


def overall_variance(classes: Iterable[Moments]) -> Fraction:
    return reduce(Moments.plus, classes, Moments()).variance()


def added_variance(columns: Iterable[Iterable[Moments]]) -> Fraction:
    """From each number column's moments in each class."""
    return VARIANCE_SMOOTHING * max(map(overall_variance, columns), default=0)


def _root(variance: Fraction) -> float:
    """A variance can be too small for a float where its root is not. The floor lies below what any cells can give."""
    if variance > 1e-300:
        return math.sqrt(variance)
    return max(math.sqrt(variance * 10**200) / 1e100, 1e-200) if variance else 0.0
