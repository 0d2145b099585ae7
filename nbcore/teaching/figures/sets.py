"""Two sets among equally likely things: conditional probability, Bayes' theorem, and precision and recall."""

from collections.abc import Collection
from fractions import Fraction

from nbcore.evaluation.metrics import ClassMetrics
from nbcore.probability.ratios import Ratio
from nbcore.teaching.figures.figure import Figure

FACES = 6


def die(a: Collection[int], b: Collection[int]) -> Figure:
    """Two events on a fair die. A probability given an impossible event is None.

    >>> print(die({2, 4, 6}, {1, 2, 3})["a_given_b"])
    1 / 3
    """
    both = len(set(a) & set(b))
    chance_a, chance_b = Ratio(len(a), FACES), Ratio(len(b), FACES)
    b_given_a = _share(both, len(a))
    return {
        "a": chance_a,
        "b": chance_b,
        "both": Ratio(both, FACES),
        "a_given_b": _share(both, len(b)),
        "b_given_a": b_given_a,
        "by_bayes": b_given_a.value * chance_a.value / chance_b.value if b_given_a and b else None,
        "independent": Fraction(both, FACES) == chance_a.value * chance_b.value,
    }


def retrieval(members: Collection[int], predicted: Collection[int], size: int) -> Figure:
    """How well the documents `predicted` for a class match its true `members`, among `size` documents."""
    scores = ClassMetrics(len(set(members) & set(predicted)), len(predicted), len(members))
    return {
        "precision": _share(scores.hits, scores.predicted),
        "recall": _share(scores.hits, scores.support),
        "f": _share(2 * scores.hits, scores.predicted + scores.support),
        "accuracy": Ratio(size - len(set(members) ^ set(predicted)), size),
    }


def _share(part: int, total: int) -> Ratio | None:
    return Ratio(part, total) if total else None
