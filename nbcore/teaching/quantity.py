"""A probability known by its logarithm, and also as a fraction where that is short enough to read."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple, Self

from nbcore.errors import InputError
from nbcore.numbers import Amount
from nbcore.probability.ratios import Factor, Ratio, log_product, whole_powers

BASES = {"e": 1.0, "2": math.log(2), "10": math.log(10)}
# A fraction is shown if its numerator and denominator have at most 100 digits.
_UNREADABLE = 10**100
# Long products can reduce to short fractions, so those of up to this many digits are still multiplied out.
MOST_DIGITS = 20_000


class Quantity(NamedTuple):
    """
    >>> print(Quantity.of(Fraction(2, 27)), "and", Quantity(-5000))
    2/27 ≈ 0.0740741 and ≈ 3.36969e-2172
    """

    log: float
    exact: Fraction | None = None

    @classmethod
    def of(cls, value: Fraction) -> Self:
        return cls(math.log(value.numerator) - math.log(value.denominator) if value else -math.inf, value)

    @classmethod
    def product(cls, factors: Sequence[Factor]) -> Self:
        log = log_product(factors)
        if log == -math.inf:
            return cls(log, Fraction(0))
        exponents = whole_powers(factors)
        return cls(log, multiplied(exponents) if digits(exponents) <= MOST_DIGITS else None)

    @property
    def fraction(self) -> Fraction | None:
        """The exact value, if it is short enough to show."""
        exact = self.exact
        return exact if exact is not None and max(exact.as_integer_ratio()) < _UNREADABLE else None

    def as_decimal(self) -> "Quantity":
        """Without the fraction, unless it is a true zero."""
        return self._replace(exact=None) if self.exact else self

    def rounded(self, figures: int = 6) -> Decimal:
        """A Decimal, because a float would underflow."""
        context = Context(figures, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)
        exact = self.fraction
        value = context.exp(Decimal(self.log)) if exact is None else context.divide(*exact.as_integer_ratio())
        # Zeros at the end are digits like any other, unless nothing was rounded off.
        return value.normalize(context) if value == exact else value

    @property
    def decimal(self) -> str:
        value = self.rounded()
        return format(value, "f" if -5 < value.adjusted() < 6 else "e").replace("+", "")

    @property
    def is_rounded(self) -> bool:
        """Whether `decimal` differs from the true value."""
        return self.fraction is None or self.rounded() != self.fraction

    def __str__(self) -> str:
        if self.fraction is None:
            return f"≈ {self.decimal}"
        if self.fraction.denominator == 1:
            return str(self.fraction)
        return f"{self.fraction} {'≈' if self.is_rounded else '='} {self.decimal}"


def is_plain(ratio: Ratio) -> bool:
    """A probability that was typed in is a number, not a count over a total."""
    return (
        not ratio.smoothing and isinstance(ratio.total, int) and ratio.total == 1 and isinstance(ratio.part, Fraction)
    )


def sides(ratio: Ratio) -> tuple[list[Amount], list[Amount]]:
    """What is added up above the bar, and below it."""
    if not ratio.smoothing:
        return [ratio.part], [ratio.total]
    return [ratio.part, ratio.smoothing], [ratio.total, ratio.smoothing * ratio.outcomes]


def log_sum(logs: Iterable[float]) -> float:
    """The log of a sum, from the logs of its terms. The largest is taken out first, so that nothing underflows."""
    terms = list(logs)
    top = max(terms)
    return top + math.log(math.fsum(math.exp(log - top) for log in terms)) if top > -math.inf else top


def in_base(log: float, base: str) -> float:
    if base not in BASES:
        raise InputError(f"The base of the logarithms must be e, 2 or 10, not {base!r:.40}.")
    return log / BASES[base]


def digits(exponents: Counter[int]) -> float:
    """How long a product would be, without working it out."""
    return sum(abs(power) * math.log10(base) for base, power in exponents.items())


def multiplied(exponents: Counter[int]) -> Fraction:
    above, below = (math.prod(base**power for base, power in side.items()) for side in (+exponents, -exponents))
    return Fraction(above, below)
