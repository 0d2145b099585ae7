"""Products of factors without the scorer's rounding: as careful log sums, and exactly."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from nbcore.model.estimates import Factor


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
