"""k-means on the same texts, without their labels: it finds groups, but not always the ones that were meant."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from nbcore.features import Extractor
from nbcore.progress import Job, Progress
from nbcore.settings import Settings
from nbcore.teaching.figures.figure import Figure, commonest
from nbcore.training import Method, learner_for

Vector: TypeAlias = Mapping[str, float]
_MOST_ROUNDS = 30


def with_and_without_labels(texts: Sequence[str], labels: Sequence[str], settings: Settings, seed: int) -> Job[Figure]:
    """The texts in the groups that Naive Bayes makes when each is held out, and in those that k-means makes."""
    classes, points = sorted(set(labels)), vectors(texts, Extractor(settings))
    held_out = yield from learner_for(texts, labels, settings).test(Method())
    predicted = [each.label for _, each in sorted(zip(held_out.rows, held_out.predictions, strict=True))]
    clusters = yield from k_means(points, len(classes), seed)

    def described(groups: Sequence[object], group: object) -> Figure:
        members = Counter(label for label, each in zip(labels, groups, strict=True) if each == group)
        return {"words": typical_words(points, groups, group), "members": [members[label] for label in classes]}

    return {
        "labels": classes,
        "supervised": [described(predicted, label) for label in classes],
        "unsupervised": [described(clusters, group) for group in range(len(classes))],
    }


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
        centres = [_mean(_members(points, groups, group)) for group in range(k)]
        yield Progress("Grouping the texts", done, _MOST_ROUNDS)
    return groups


def typical_words(points: Sequence[Vector], groups: Sequence[object], group: object, most: int = 4) -> list[str]:
    """The words in which a group's centre lies furthest above the centre of everything."""
    overall = _mean(points)
    return commonest(
        {word: value - overall[word] for word, value in _mean(_members(points, groups, group)).items()}, most
    )


def _members(points: Sequence[Vector], groups: Sequence[object], group: object) -> list[Vector]:
    return [point for point, each in zip(points, groups, strict=True) if each == group]


def _mean(points: Sequence[Vector]) -> Vector:
    total: dict[str, float] = {}
    for point in points:
        for word, value in point.items():
            total[word] = total.get(word, 0) + value / len(points)
    return total


def _dot(point: Vector, centre: Vector) -> float:
    return math.fsum(value * centre.get(word, 0) for word, value in point.items())
