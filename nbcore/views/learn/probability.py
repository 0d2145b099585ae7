"""Probability from counts: Bayes' theorem on a die, precision and recall, and maximum likelihood."""

import math
from fractions import Fraction
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.numbers import parse_number
from nbcore.probability.ratios import Factor, Ratio, log_product
from nbcore.progress import Job
from nbcore.teaching.answers import whole_number
from nbcore.teaching.quantity import Quantity
from nbcore.teaching.words import commonest
from nbcore.views.numerals import Numeral, Unreduced, numeral, unreduced
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace

_FACES = 6
_CURVE_STEPS = 200
# The log falls without end at the edges. Its curve is drawn down to this far below the peak, for each observation.
_DEPTH = 1.5


class DieEvents(TypedDict):
    a: Unreduced
    b: Unreduced
    both: Unreduced
    a_given_b: Unreduced | None
    b_given_a: Unreduced | None
    by_bayes: Numeral | None
    independent: bool


def die(a: list[int], b: list[int]) -> DieEvents:
    """Two events on a fair die. A probability given an impossible event is None.

    >>> die([2, 4, 6], [1, 2, 3])["by_bayes"]["fraction"]
    ('1', '3')
    """
    both = len(set(a) & set(b))
    p_a, p_b = Ratio(len(a), _FACES), Ratio(len(b), _FACES)
    return {
        "a": unreduced(p_a),
        "b": unreduced(p_b),
        "both": unreduced(Ratio(both, _FACES)),
        "a_given_b": _share(both, len(b)),
        "b_given_a": _share(both, len(a)),
        "by_bayes": numeral(Fraction(both, len(a)) * p_a.value / p_b.value) if a and b else None,
        "independent": Fraction(both, _FACES) == p_a.value * p_b.value,
    }


class Retrieval(TypedDict):
    precision: Unreduced | None
    recall: Unreduced | None
    f: Unreduced | None
    accuracy: Unreduced | None


def retrieval(members: list[int], predicted: list[int], size: int) -> Retrieval:
    """How well the documents `predicted` for a class match its true `members`, among `size` documents."""
    hits = len(set(members) & set(predicted))
    return {
        "precision": _share(hits, len(predicted)),
        "recall": _share(hits, len(members)),
        "f": _share(2 * hits, len(predicted) + len(members)),
        "accuracy": _share(size - len(set(members) ^ set(predicted)), size),
    }


def _share(part: int, total: int) -> Unreduced | None:
    return unreduced(Ratio(part, total)) if total else None


class LikelihoodFit(TypedDict):
    hits: int
    misses: int
    total: int
    best: Numeral
    guess: Numeral
    likelihood: Numeral  # of the guess
    share_of_best: Numeral
    curve: list[tuple[float, float]]
    log_curve: list[tuple[float, float]]


def likelihood(hits: str, misses: str, guess: str) -> LikelihoodFit:
    """How probable the observations are for each value of p, and for a guess at it.

    >>> likelihood("5", "15", "0.5")["best"]["fraction"]
    ('1', '4')
    """
    guessed = parse_number(guess)
    if guessed is None or guessed > 1:
        raise InputError("The guess must be a probability from 0 to 1, such as 0.25 or 1/4.")
    heads, tails = (whole_number(count, "Each count", 10**6) for count in (hits, misses))
    if not (total := heads + tails):
        raise InputError("With nothing observed, every value fits equally well. Add at least one observation.")

    def log_likelihood(p: Fraction) -> float:
        return log_product(Factor(Ratio(chance, 1), times) for chance, times in ((p, heads), (1 - p, tails)) if times)

    best = Fraction(heads, total)
    grid = sorted({best, guessed, *(Fraction(step, _CURVE_STEPS) for step in range(_CURVE_STEPS + 1))})
    logs = {p: log_likelihood(p) for p in grid}
    return {
        "hits": heads,
        "misses": tails,
        "total": total,
        "best": numeral(best),
        "guess": numeral(guessed),
        "likelihood": numeral(Quantity(logs[guessed])),
        "share_of_best": numeral(Quantity(logs[guessed] - logs[best])),
        # Heights are relative to the peak, because the likelihood itself underflows on real data.
        "curve": [(float(p), math.exp(log - logs[best])) for p, log in logs.items()],
        "log_curve": [(float(p), log) for p, log in logs.items() if log >= logs[best] - _DEPTH * total],
    }


class Observations(TypedDict):
    label: str
    word: str
    labels: list[str]
    words: list[str]
    hits: int
    misses: int


def observations(work: Workspace, label: str | None, word: str | None, of_word: bool) -> Job[Observations]:
    """The hits and misses behind a class's prior, or behind a word's probability in it. The commonest by default."""
    model = yield from model_of(work)
    estimates, words = model.estimates, sorted(model.estimates.vocabulary)
    if not words:
        raise InputError("The training texts have no words to count. Type some in.")
    if label is None or label not in model.labels:
        label = commonest(model.counts.documents, 1)[0]
    c = model.labels.index(label)
    if word is None or word not in words:
        word = max(words, key=lambda each: estimates.cells[c].get(each, 0))
    ratio = estimates.present(c, word) if of_word else estimates.priors[c]
    hits, misses = int(ratio.part), int(ratio.total - ratio.part)
    return Observations(label=label, word=word, labels=list(model.labels), words=words, hits=hits, misses=misses)
