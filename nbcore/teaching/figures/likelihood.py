"""Maximum likelihood for one probability: the same curve for a coin, a class or a word."""

import math
from fractions import Fraction

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.probability.ratios import Factor, Ratio
from nbcore.teaching.figures.figure import Figure, commonest
from nbcore.teaching.quantity import Quantity

_STEPS = 200
# The log falls without end at the edges. Its curve is drawn down to this far below the peak, for each observation.
_DEPTH = 1.5


def likelihood(hits: int, misses: int, guess: Fraction) -> Figure:
    """How probable the observations are for each value of p, and for a guess at it.

    >>> likelihood(5, 15, Fraction(1, 2))["best"]["p"]
    Fraction(1, 4)
    """
    total = hits + misses
    if not total:
        raise InputError("With nothing observed, every value fits equally well. Add at least one observation.")

    def at(p: Fraction) -> Figure:
        factors = [Factor(Ratio(chance, 1), times) for chance, times in ((p, hits), (1 - p, misses)) if times]
        return {"p": p, "likelihood": Quantity(Quantity.product(factors).log)}

    best, guessed = at(Fraction(hits, total)), at(guess)
    top = best["likelihood"].log
    grid = sorted({best["p"], guess, *(Fraction(step, _STEPS) for step in range(_STEPS + 1))})
    logs = [(float(p), at(p)["likelihood"].log) for p in grid]
    return {
        "hits": hits,
        "misses": misses,
        "total": total,
        "best": best,
        "guess": guessed,
        "share_of_best": Quantity(guessed["likelihood"].log - top),
        # Heights are relative to the peak, because the likelihood itself underflows on real data.
        "curve": [(p, math.exp(log - top)) for p, log in logs],
        "log_curve": [(p, log) for p, log in logs if log >= top - _DEPTH * total],
    }


def observations(model: Model, label: str | None, word: str | None, of_word: bool) -> Figure:
    """The hits and misses behind a class's prior, or behind a word's probability in it, and what else there is."""
    estimates = model.estimates
    if not estimates.vocabulary:
        raise InputError("The training texts have no words to count. Type some in.")
    if label is None or label not in estimates.labels:
        label = commonest(model.counts.documents, 1)[0]
    c = estimates.labels.index(label)
    if word is None or word not in estimates.vocabulary:
        word = commonest({each: estimates.cells[c].get(each, 0) for each in estimates.vocabulary}, 1)[0]
    ratio = estimates.present(c, word) if of_word else estimates.priors[c]
    return {
        "label": label,
        "word": word,
        "labels": estimates.labels,
        "words": sorted(estimates.vocabulary),
        "hits": int(ratio.part),
        "misses": int(ratio.total - ratio.part),
    }
