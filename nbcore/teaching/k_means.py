"""k-means on texts, without their labels: it finds groups, but not always the ones that were meant."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from nbcore.features import Extractor
from nbcore.progress import Job, Progress
from nbcore.teaching.words import commonest

Vector: TypeAlias = Mapping[str, float]
_MOST_ROUNDS = 30


def vectors(texts: Sequence[str], extractor: Extractor) -> list[Vector]:
    """Word counts, scaled to length 1 so that long and short texts can be alike."""
    bags = [Counter(extractor.features(text)) for text in texts]
    return [{word: count / math.hypot(*bag.values()) for word, count in bag.items()} for bag in bags]


def k_means(points: Sequence[Vector], k: int, seed: int) -> Job[list[int]]:
    """Each point's group. Start from k random points; then join the nearest centre, move the centres, and repeat."""
    random = Random(seed).random
    centres = sorted(points, key=lambda _: random())[:k]
    groups: list[int] = []
    for done in range(_MOST_ROUNDS):
        squares = [math.fsum(value * value for value in centre.values()) for centre in centres]
        # A point's own length is the same for every centre, so it is left out of the squared distance.
        distances = (
            [square - 2 * _dot(point, centre) for centre, square in zip(centres, squares, strict=True)]
            for point in points
        )
        before, groups = groups, [row.index(min(row)) for row in distances]
        if groups == before:
            break
        centres = [_centre(points, groups, group) for group in range(k)]
        yield Progress("Grouping the texts", done, _MOST_ROUNDS)
    return groups


def typical_words(points: Sequence[Vector], groups: Sequence[object], group: object) -> list[str]:
    """The four words in which a group's centre lies furthest above the centre of everything."""
    overall = _mean(points)
    return commonest({word: value - overall[word] for word, value in _centre(points, groups, group).items()}, 4)


def _centre(points: Sequence[Vector], groups: Sequence[object], group: object) -> Vector:
    return _mean([point for point, each in zip(points, groups, strict=True) if each == group])


def _mean(points: Sequence[Vector]) -> Vector:
    total: dict[str, float] = {}
    for point in points:
        for word, value in point.items():
            total[word] = total.get(word, 0) + value / len(points)
    return total


def _dot(point: Vector, centre: Vector) -> float:
    return math.fsum(value * centre.get(word, 0) for word, value in point.items())
