"""From rounded scores to a prediction. Where rounding could decide the winner, whole numbers do."""

from collections.abc import Callable, Sequence

from nbcore.fast.lanes import IMPOSSIBLE, KNOWN, Lanes
from nbcore.probability.calibration import LazyCalibration
from nbcore.probability.prediction import Decoder, Prediction
from nbcore.probability.ratios import Factor, largest


class Decider:
    """Makes one model's predictions from scores that are packed in these lanes."""

    def __init__(self, labels: tuple[str, ...], lanes: Lanes, calibration: LazyCalibration | None = None) -> None:
        self.lanes = lanes
        self.decoder = Decoder(labels, lanes.gaps, calibration or LazyCalibration())

    def decide(self, packed: int, rounding: int, factors: Callable[[int], Sequence[Factor]]) -> Prediction:
        """Classes within `rounding` of the best are compared by the exact product of their `factors`."""
        scores = self.lanes.scores(packed)
        top = max(scores, default=IMPOSSIBLE)
        if top == IMPOSSIBLE:
            return Prediction(None, packed & KNOWN, packed, self.decoder)
        winners = [c for c, score in enumerate(scores) if top - score <= rounding]
        if len(winners) > 1:
            winners = largest({c: factors(c) for c in winners})
            # The posterior must agree with the verdict: equal for a tie, and smaller for a loser.
            packed += sum((top + 1 - scores[c]) << self.lanes.shifts[c] for c in winners)
        return Prediction(self.decoder.labels[winners[0]], packed & KNOWN, packed, self.decoder, len(winners) > 1)
