"""The one shape that every estimate has."""

import math
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from nbcore.numbers import number_text

# Trained counts are whole; a typed-in table may hold fractions.
Amount: TypeAlias = int | Fraction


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
        if (quotient := numerator / denominator) > 1e-300:
            return math.log(quotient)
        # Too small for a float, but math.log takes whole numbers of any size.
        value = self.value
        return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf

    def __str__(self) -> str:
        part, total = number_text(self.part), number_text(self.total)
        if not self.smoothing:
            return f"{part} / {total}"
        return f"({part} + {number_text(self.smoothing)}) / ({total} + {number_text(self.smoothing * self.outcomes)})"
