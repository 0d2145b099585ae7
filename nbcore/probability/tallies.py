"""Adding and subtracting tables of counts. Unlike Counter's + and -, these walk only the smaller tables."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

CountTable: TypeAlias = Mapping[str, Mapping[str, int]]  # label -> feature -> count; zeros are left out
N = TypeVar("N")


def add_into(result: dict[str, Any], keys: Iterable[str], values: Iterable[Any]) -> None:
    for key, value in zip(keys, values, strict=True):
        result[key] = result[key] + value if key in result else value


def add_up(tallies: Iterable[Mapping[str, N]]) -> Mapping[str, N]:
    largest, *others = sorted(tallies, key=len, reverse=True) or [{}]
    if not others:
        return largest
    result: dict[str, Any] = dict(largest)
    for other in others:
        add_into(result, other, other.values())
    return result


def minus(whole: Mapping[str, int], part: Mapping[str, int]) -> Mapping[str, int]:
    """What falls to 0 is left out."""
    if not part:
        return whole
    result = dict(whole)
    for key, count in part.items():
        if left := result[key] - count:
            result[key] = left
        else:
            del result[key]
    return result
