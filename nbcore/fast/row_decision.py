"""From a row's scores in floats to a prediction. Where their rounding could matter, fractions decide."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from nbcore.probability.cells import CategoryColumn, Column, NumberColumn
from nbcore.probability.prediction import Decoder, Prediction
from nbcore.probability.ratios import Factor, Ratio, largest

# A score is held at this distance, so that only a true zero is -inf.
FARTHEST = 1e100
_CLOSE = 1e-7
# Below this score, a value is so far from every mean that its term drowns the digits of the others.
_DROWNED = -1e5


def gaps(scores: Sequence[float]) -> list[float]:
    top = max(scores, default=-math.inf)
    return [score - top for score in scores] if top > -math.inf else list(scores)


def clear_prediction(scores: Sequence[float], known: int, decoder: Decoder) -> Prediction | None:
    """None if the scores need `exact_prediction`."""
    *_, second, top = -math.inf, -math.inf, *sorted(scores)
    if top == -math.inf:
        return Prediction(None, known, scores, decoder)
    if top - second > (_CLOSE if top > _DROWNED else 40 - top * 1e-9):
        return Prediction(decoder.labels[scores.index(top)], known, scores, decoder)
    return None


def exact_prediction(
    base: Sequence[float],
    factors: Callable[[int], Sequence[Factor]],
    cells: Sequence[tuple[Column, str]],
    known: int,
    decoder: Decoder,
) -> Prediction:
    """`base` has each class's log score before the cells, and `factors` its exact product. Some class is possible.

    A density is exp(-z² / 2) / √(2π variance). Both z² and the variance are fractions, so ties are found exactly.
    """
    categories = [
        (column, cell) for column, cell in cells if isinstance(column, CategoryColumn) and not column.skip(cell)
    ]
    numbers = [(column, cell) for column, cell in cells if isinstance(column, NumberColumn) and not column.skip(cell)]
    ratios = [[column.estimate(c, cell) for column, cell in categories] for c in range(len(base))]
    logs = [
        math.fsum([log, *(ratio.log for ratio in ratios[c]), *(column.peaks[c] for column, _ in numbers)])
        for c, log in enumerate(base)
    ]
    z_squared = {
        c: sum((Fraction(cell) - column.moments[c].mean) ** 2 / column.variances[c] for column, cell in numbers)
        for c, log in enumerate(logs)
        if log > -math.inf
    }
    least = min(z_squared.values())
    scores = gaps([log - float(min(z_squared.get(c, least) - least, FARTHEST)) / 2 for c, log in enumerate(logs)])

    def squared_product(c: int) -> list[Factor]:
        doubled = [Factor(ratio, 2 * power) for ratio, power in factors(c)] + [Factor(ratio, 2) for ratio in ratios[c]]
        return doubled + [Factor(Ratio(column.variances[c], 1), -1) for column, _ in numbers]

    close = [c for c, z in z_squared.items() if scores[c] >= -_CLOSE and z == z_squared[scores.index(0)]]
    winners = largest({c: squared_product(c) for c in close})
    # The posterior must agree with the verdict: equal for a tie, and smaller for a loser.
    scores = [0.0 if c in winners else min(score, -1e-15) for c, score in enumerate(scores)]
    return Prediction(decoder.labels[winners[0]], known, scores, decoder, len(winners) > 1)
