"""The shape that every estimate has, and products of estimates: as careful sums of logs, and exactly."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from nbcore.numbers import Amount, number_text


class Ratio(NamedTuple):
    """(count + smoothing) / (total + smoothing * outcomes), kept unreduced so that it can be shown.

    >>> ratio = Ratio(10, 15, 1, 2)
    >>> print(ratio, "=", ratio.value)
    (10 + 1) / (15 + 2) = 11/17
    """

    part: Amount
    total: Amount
    smoothing: Amount = 0
    outcomes: int = 1

    def terms(self) -> tuple[Amount, Amount]:
        """Numerator and denominator, scaled so that whole counts stay whole numbers. 0/0 is 0."""
        part, total, smoothing, outcomes = self
        extra, scale = smoothing.as_integer_ratio()
        denominator = total * scale + extra * outcomes
        return (part * scale + extra, denominator) if denominator else (0, 1)

    @property
    def value(self) -> Fraction:
        return Fraction(*self.terms())

    @property
    def log(self) -> float:
        numerator, denominator = self.terms()
        try:
            if (quotient := numerator / denominator) > 1e-300:
                return math.log(quotient)
        except OverflowError:
            pass
        # Too small or too large for a float, but math.log takes whole numbers of any size.
        value = self.value
        return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf

    def __str__(self) -> str:
        part, total = number_text(self.part), number_text(self.total)
        if not self.smoothing:
            return f"{part} / {total}"
        return f"({part} + {number_text(self.smoothing)}) / ({total} + {number_text(self.smoothing * self.outcomes)})"


class Factor(NamedTuple):
    """One term of a class's product: `ratio` to the `power`."""

    ratio: Ratio
    power: int


def log_product(factors: Iterable[Factor]) -> float:
    return math.fsum(power * ratio.log for ratio, power in factors)


def largest(products: Mapping[int, Sequence[Factor]]) -> list[int]:
    """The keys, in their order, whose product is exactly the largest. No factor may be zero."""
    powers = {key: whole_powers(factors) for key, factors in products.items()}
    best, *others = powers
    winners = [best]
    for key in others:
        order = _compare(powers[key], powers[winners[0]])
        if order > 0:
            winners = [key]
        elif order == 0:
            winners.append(key)
    return winners


def whole_powers(factors: Iterable[Factor]) -> Counter[int]:
    """A product without zeros, as whole numbers with their exponents. Equal numbers above and below cancel."""
    exponents = Counter[int]()
    for (ratio, power), times in Counter(factors).items():
        above, below = ratio.value.as_integer_ratio()
        exponents[above] += power * times
        exponents[below] -= power * times
    return exponents


def _compare(left: Counter[int], right: Counter[int]) -> int:
    """Shared factors cancel first, so that a tie between long texts needs no huge numbers."""
    above = math.prod(base**power for base, power in (left - right).items())
    below = math.prod(base**power for base, power in (right - left).items())
    return int(above > below) - int(above < below)
