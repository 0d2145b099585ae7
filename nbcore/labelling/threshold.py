"""How certain a prediction must be for the accepted ones to be right as often as the user wants."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, TypedDict

from nbcore.errors import InputError
from nbcore.evaluation.metrics import Z_95, wilson_bound
from nbcore.labelling.results import certainty
from nbcore.probability.calibration import Calibration
from nbcore.progress import Job, Progress
from nbcore.training import HeldOut


class Tested(NamedTuple):
    """A labelled row, and how a model that never saw it did."""

    row: int
    certainty: float
    right: bool


def tested_rows(held_out: HeldOut, calibration: Calibration) -> Job[list[Tested]]:
    tested = []
    for row, truth, prediction in zip(held_out.rows, held_out.truth, held_out.predictions, strict=True):
        confidence = prediction.confidence_by(calibration)
        tested.append(Tested(row, certainty(prediction, confidence), prediction.label == truth))
        if not len(tested) % 250:
            yield Progress("Checking confidence on held-out rows", len(tested), len(held_out.rows))
    return tested


class Cut(NamedTuple):
    """The tested predictions that were at least this certain."""

    threshold: float
    rows: int
    right: float

    @property
    def precision(self) -> float:
        return self.right / self.rows

    def bound(self, errors: float) -> float:
        """Wilson's bound on the precision, this many standard errors above it, or below it if negative."""
        return wilson_bound(self.precision, self.rows, errors)


class CutPoint(TypedDict):
    """What a cut would do to the rows that have no label."""

    threshold: float
    share: float  # of those rows, that it accepts
    precision: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class TradeOff:
    """Every possible cut, the strictest first."""

    cuts: Sequence[Cut]
    caution: float = 1
    """Choosing the best of many cuts favours a lucky one, so each is judged this many standard errors down."""

    @classmethod
    def measured(cls, tested: Sequence[Tested], waiting: Sequence[float] = ()) -> "TradeOff":
        """From rows that were checked, for rows with the certainties in `waiting`.

        Where those are less certain on average than the checked rows above the same threshold, they are harder, and
        the difference comes off the precision.

        >>> TradeOff.measured([Tested(0, 0.9, True), Tested(1, 0.6, False), Tested(2, 0.9, True)]).cuts
        [Cut(threshold=0.9, rows=2, right=2), Cut(threshold=0.6, rows=3, right=2)]
        """
        certainties = [row.certainty for row in tested]
        theirs = _cuts(waiting, waiting)[::-1]
        thresholds = [cut.threshold for cut in theirs]
        cuts = []
        for cut, ours in zip(
            _cuts(certainties, [row.right for row in tested]), _cuts(certainties, certainties), strict=True
        ):
            at = bisect_left(thresholds, cut.threshold)
            harder = max(ours.precision - theirs[at].precision, 0) if at < len(theirs) else 0
            cuts.append(cut._replace(right=max(cut.right - harder * cut.rows, 0)))
        return cls(cuts)

    @classmethod
    def claimed(cls, certainties: Sequence[float]) -> "TradeOff":
        """With no rows to check, calibrated confidence is taken at its word."""
        return cls(_cuts(certainties, certainties), caution=0)

    def cut_for(self, target: float) -> Cut | None:
        """The cut that accepts the most rows and meets the target, if any does."""
        if not 0 < target <= 1:
            raise InputError("The target must be above 0% and at most 100%.")
        return next((cut for cut in reversed(self.cuts) if cut.bound(-self.caution) >= target), None)

    @property
    def best(self) -> float | None:
        """The highest target, in whole tenths of a percent, that can be met."""
        return math.floor(1000 * max(cut.bound(-self.caution) for cut in self.cuts)) / 1000 if self.cuts else None

    def point(self, cut: Cut, certainties: Sequence[float]) -> CutPoint:
        """For rows with these certainties, sorted. With no row left to label, the share is that of the tested rows."""
        accepted = len(certainties) - bisect_left(certainties, cut.threshold)
        share = accepted / len(certainties) if certainties else cut.rows / self.cuts[-1].rows
        interval = (cut.bound(-Z_95), cut.bound(Z_95))
        return {"threshold": cut.threshold, "share": share, "precision": cut.precision, "interval": interval}

    def sample(self, points: int) -> list[Cut]:
        """Cuts at even steps of the rows that they accept, for a chart."""
        if not self.cuts:
            return []
        sizes = [cut.rows for cut in self.cuts]
        places = {bisect_left(sizes, sizes[-1] * step // points) for step in range(1, points + 1)}
        return [self.cuts[place] for place in sorted(places)]


def _cuts(certainties: Sequence[float], right: Sequence[float]) -> list[Cut]:
    """`right` is 1 or 0 for a prediction that was checked, or else its chance of being right."""
    order = sorted(range(len(certainties)), key=certainties.__getitem__, reverse=True)
    totals = enumerate(accumulate(map(right.__getitem__, order)), 1)
    # Equally certain rows go together: the last of them overwrites the others.
    ends = dict(zip(map(certainties.__getitem__, order), totals, strict=True))
    return [Cut(threshold, *total) for threshold, total in ends.items() if threshold > 0]
