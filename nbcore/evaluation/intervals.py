"""95% intervals: the range in which a figure would probably lie on endless rows of the same kind."""

from math import sqrt
from typing import NamedTuple

_Z = 1.959964


class Interval(NamedTuple):
    low: float
    high: float


def wilson(share: float, rows: float) -> Interval:
    """Wilson's score interval, which stays honest with few rows and near 0 or 1.

    >>> [round(end, 3) for end in wilson(1, 10)]
    [0.722, 1.0]
    """
    pull = _Z**2 / rows
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))
