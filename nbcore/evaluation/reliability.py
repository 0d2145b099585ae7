"""Whether a stated probability can be taken at its word: of the rows given 80%, are 80% right?"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from nbcore.model import Prediction
from nbcore.progress import Job, Progress
from nbcore.training.calibrating import fit, outcomes
from nbcore.training.held_out import ENOUGH_ROWS, HeldOut
from nbcore.training.splits import PLENTY, sample, shuffled

BINS = 10


@dataclass(frozen=True)
class Bin:
    rows: int
    claimed: float
    """The mean probability that these rows were given."""
    right: float
    """The share of them that was right."""


@dataclass(frozen=True)
class Diagram:
    bins: list[Bin]
    error: float
    """The mean gap between claimed and right, weighted by rows."""


@dataclass(frozen=True)
class Reliability:
    """Of the top label's posterior, and of its calibrated confidence. None where there is nothing to measure."""

    posterior: Diagram | None
    confidence: Diagram | None


def diagram(claims: Iterable[tuple[float, bool]]) -> Diagram | None:
    """Ten bins of equal width, without the empty ones.

    >>> diagram([(0.75, True), (0.75, False), (1.0, True), (1.0, True)]).error
    0.125
    """
    binned: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for claim in claims:
        binned[min(int(claim[0] * BINS), BINS - 1)].append(claim)
    bins = [
        Bin(len(members), *(math.fsum(column) / len(members) for column in zip(*members, strict=True)))
        for members in filter(None, binned)
    ]
    gaps = math.fsum(each.rows * abs(each.claimed - each.right) for each in bins)
    return Diagram(bins, gaps / sum(each.rows for each in bins)) if bins else None


def reliability(held_out: HeldOut, confidence: Callable[[Prediction], float | None]) -> Job[Reliability]:
    """For a confidence that was fitted on other rows than these."""
    posteriors, confidences = [], []
    for done, (truth, prediction) in enumerate(zip(held_out.truth, held_out.predictions, strict=True)):
        if prediction.label is not None:
            posteriors.append((top_posterior(prediction), prediction.label == truth))
            if (claimed := confidence(prediction)) is not None:
                confidences.append((claimed, prediction.label == truth))
        if done % 200 == 0:
            yield Progress("Checking the confidence", done, len(held_out.rows))
    return Reliability(diagram(posteriors), diagram(confidences))


def cross_fitted_reliability(held_out: HeldOut) -> Job[Reliability]:
    """Held-out training rows also fit the calibration, so each half is judged by a fit to the other."""
    texts = [held_out.observations[row] for row in held_out.rows]
    found = yield from outcomes(held_out, sample(texts, range(len(texts)), 2 * PLENTY))
    posteriors = [(top_posterior(held_out.predictions[place]), right) for place, (_, right) in found.items()]
    distinct = shuffled(list({texts[place] for place in found}), seed=-2)
    confidences: list[tuple[float, bool]] = []
    if len(distinct) >= ENOUGH_ROWS:
        first = set(distinct[::2])
        halves = [[each for place, each in found.items() if (texts[place] in first) == side] for side in (True, False)]
        for fitted, judged in zip(halves, reversed(halves), strict=True):
            calibration = yield from fit(fitted, held_out.trained_on)
            confidences += [(calibration.given(evidence), right) for evidence, right in judged]
    return Reliability(diagram(posteriors), diagram(confidences))


def top_posterior(prediction: Prediction) -> float:
    return 1 / math.fsum(map(math.exp, prediction.gaps))
