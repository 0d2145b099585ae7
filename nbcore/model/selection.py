"""Choosing which of the counted features a model keeps."""

import math
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import compress
from operator import not_
from typing import TypeVar

from nbcore.memo import Memo
from nbcore.probability.tallies import CountTable, add_into, add_up
from nbcore.settings import Settings, Tally

N = TypeVar("N", int, float)


def dropped_features(
    settings: Settings, documents: Mapping[str, int], tables: Mapping[Tally, CountTable]
) -> dict[str, set[str]]:
    """What each step of selection leaves out of what the steps before it kept. Ties go by spelling."""
    if not settings.selects:
        return {}
    counts = add_up(tables[settings.tally].values())
    frequent = set(ranked(counts)[: settings.drop_frequent] if settings.drop_frequent else ())
    rare = set(compress(counts, map(settings.min_count.__gt__, counts.values()))) - frequent
    weak = set[str]()
    if 0 < settings.keep_best < len(counts):
        scores = RANKINGS[settings.rank_by](documents, tables["presence"])
        weak.update(ranked(without(scores, frequent | rare))[settings.keep_best :])
    return {"drop_frequent": frequent, "min_count": rare, "keep_best": weak}


def mutual_information(documents: Mapping[str, int], presence: CountTable) -> dict[str, float]:
    """The bits that each feature's presence or absence tells about the class."""
    size = sum(documents.values())
    within = _summed(documents, presence, _split_cost)
    overall = Memo(partial(_split_cost, size))
    return {word: _rounded((overall[count] - within[word]) / size) for word, count in add_up(presence.values()).items()}


def chi_square(documents: Mapping[str, int], presence: CountTable) -> dict[str, float]:
    """Pearson's statistic for each feature's table of present and absent, by class."""
    size = sum(documents.values())
    squares = _summed(documents, presence, lambda members, count: count * count / members)
    return {
        word: _rounded((squares[word] * size - count * count) * size / (count * (size - count)))
        if count < size
        else 0.0
        for word, count in add_up(presence.values()).items()
    }


RANKINGS = {"mutual-information": mutual_information, "chi-square": chi_square}


def ranked(scores: Mapping[str, float]) -> list[str]:
    """From the highest score down, and equal scores by spelling."""
    return sorted(sorted(scores), key=scores.__getitem__, reverse=True)


def without(values: Mapping[str, N], dropped: Collection[str]) -> dict[str, N]:
    return dict(compress(values.items(), map(not_, map(dropped.__contains__, values))))


def _summed(documents: Mapping[str, int], presence: CountTable, term: Callable[[int, int], float]) -> dict[str, float]:
    """For each feature, the sum of `term(class size, count)` over the classes that have it."""
    result: dict[str, float] = {}
    for label in sorted(presence):
        cell = presence[label]
        add_into(result, cell, map(Memo(partial(term, documents[label])).__getitem__, cell.values()))
    return result


def _split_cost(size: int, count: int) -> float:
    """The bits that it takes to say which `count` of `size` documents have a feature."""
    return sum(part * math.log2(size / part) for part in (count, size - count) if part)


def _rounded(score: float) -> float:
    """Scores that differ only by rounding must tie, on every platform."""
    return max(0.0, (score * 2**36 + 0.5) // 1 / 2**36)
