"""Texts as feature vectors: grouping them, designing the features, and scoring one word."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.evaluation.metrics import measure
from nbcore.features import Extractor
from nbcore.model.selection import chi_square, mutual_information
from nbcore.probability.ratios import Ratio
from nbcore.probability.tallies import add_up
from nbcore.progress import Job
from nbcore.teaching.answers import whole_number
from nbcore.teaching.k_means import k_means, typical_words, vectors
from nbcore.teaching.words import commonest
from nbcore.training import Method, learner_for
from nbcore.views.numerals import Unreduced, unreduced
from nbcore.work.model import dataset_of, model_of
from nbcore.work.workspace import Workspace


def rows(work: Workspace, labels: list[str]) -> Job[list[tuple[str, str]]]:
    """The training rows of these classes alone, each as its label and text."""
    dataset = yield from dataset_of(work)
    return [(label, text) for label, text in zip(dataset.labels, dataset.texts, strict=True) if label in labels]


class TextGroup(TypedDict):
    words: list[str]
    members: list[int]  # how many of each true class


class Groupings(TypedDict):
    labels: list[str]
    supervised: list[TextGroup]
    unsupervised: list[TextGroup]


def groups(work: Workspace, seed: int) -> Job[Groupings]:
    """The texts in the groups that Naive Bayes makes when each is held out, and in those that k-means makes."""
    dataset = yield from dataset_of(work)
    labels = list(map(str, dataset.labels))
    classes, points = sorted(set(labels)), vectors(dataset.texts, Extractor(work.settings))
    held_out = yield from learner_for(dataset.texts, labels, work.settings).test(Method())
    predicted = [each.label for _, each in sorted(zip(held_out.rows, held_out.predictions, strict=True))]
    clusters = yield from k_means(points, len(classes), seed)

    def described(groups: Sequence[object], group: object) -> TextGroup:
        members = Counter(label for label, each in zip(labels, groups, strict=True) if each == group)
        return {"words": typical_words(points, groups, group), "members": [members[label] for label in classes]}

    return {
        "labels": classes,
        "supervised": [described(predicted, label) for label in classes],
        "unsupervised": [described(clusters, group) for group in range(len(classes))],
    }


class FeatureDesign(TypedDict):
    features: int
    dropped: list[str]
    accuracy: Unreduced


def design(work: Workspace) -> Job[FeatureDesign]:
    """What a choice of features keeps and drops, and how well it does on held-out rows."""
    dataset, model = (yield from dataset_of(work)), (yield from model_of(work))
    metrics = measure((yield from learner_for(dataset.texts, dataset.labels, work.settings).test(Method())))
    vocabulary, counts = model.estimates.vocabulary, add_up(model.counts.tables[work.settings.tally].values())
    dropped = {feature: count for feature, count in counts.items() if feature not in vocabulary}
    accuracy = unreduced(Ratio(metrics.correct, metrics.rows))
    return {"features": len(vocabulary), "dropped": commonest(dropped, 40), "accuracy": accuracy}


class WordScores(TypedDict):
    mutual_information: float
    chi_square: float
    expected: float
    present_cells: float


def association(counts: list[str]) -> WordScores:
    """How much one word says about one class, from the four counts of documents."""
    # The first digit says whether a document has the word, and the second whether it is in the class.
    n11, n10, n01, n00 = (whole_number(count, "Each count", 10**9) for count in counts)
    inside, outside, present = n11 + n01, n10 + n00, n11 + n10
    if not (inside and outside and present):
        raise InputError("Some documents must be in the class, some outside it, and some must have the word.")
    documents = {"inside": inside, "outside": outside}
    presence = {label: {"word": count} if count else {} for label, count in (("inside", n11), ("outside", n10))}
    expected = [Fraction(present * size, inside + outside) for size in (inside, outside)]
    return {
        "mutual_information": mutual_information(documents, presence)["word"],
        "chi_square": chi_square(documents, presence)["word"],
        "expected": float(expected[0]),
        # scikit-learn's chi2 adds up only the two cells in which the word is present.
        "present_cells": float(sum((seen - due) ** 2 / due for seen, due in zip((n11, n10), expected, strict=True))),
    }
