"""Adding and subtracting tables of counts. Counter's own + and - loop in Python; these keep the loops in C."""

from collections.abc import Iterable, Mapping
from itertools import compress, repeat
from operator import add, not_, sub
from typing import Any, TypeVar

N = TypeVar("N")


def add_into(result: dict[str, Any], keys: Iterable[str], values: Iterable[object], start: object = 0) -> None:
    """`result[key] = result.get(key, start) + value` for each. The keys are read twice."""
    result.update(zip(keys, map(add, map(result.get, keys, repeat(start)), values), strict=True))


def add_up(tallies: Iterable[Mapping[str, N]]) -> Mapping[str, N]:
    largest, *others = sorted(tallies, key=len, reverse=True) or [{}]
    if not others:
        return largest
    result = dict(largest)
    for other in others:
        add_into(result, other, other.values())
    return result


def minus(whole: Mapping[str, int], part: Mapping[str, int]) -> Mapping[str, int]:
    """What falls to 0 is left out."""
    if not part:
        return whole
    left = list(map(sub, map(whole.__getitem__, part), part.values()))
    result = dict(whole)
    result.update(zip(part, left, strict=True))
    for key in compress(part, map(not_, left)):
        del result[key]
    return result
