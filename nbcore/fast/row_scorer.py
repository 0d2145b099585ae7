"""Scoring a table's rows: the prior, or the score of the row's text, plus one term for each cell."""

import math
from collections.abc import Callable, Sequence
from operator import add, attrgetter

from nbcore.fast.scorer import Scorer
from nbcore.memo import Memo
from nbcore.probability.calibration import LazyCalibration
from nbcore.probability.cells import CategoryColumn, Column
from nbcore.probability.estimates import Estimates
from nbcore.probability.prediction import Decoder, Prediction
from nbcore.probability.ratios import Factor, Ratio, largest
from nbcore.progress import Job, Progress
from nbcore.reading.rows import Row

_TERMS_A_STEP = 100_000
# Classes that are closer than this are compared exactly, unless a density has a say.
_CLOSE = 1e-8


class RowScorer:
    def __init__(
        self, estimates: Estimates, columns: Sequence[Column], words: Scorer | None, calibration: LazyCalibration
    ) -> None:
        self._estimates, self._columns, self._words = estimates, columns, words
        self._decoder = Decoder(estimates.labels, list, calibration)
        self._logs = list(map(self._logs_of, columns))

    def classify(self, rows: Sequence[Row]) -> Job[list[Prediction]]:
        predictions: list[Prediction] = []
        step = 1 + _TERMS_A_STEP // (len(self._columns) * max(1, len(self._estimates.labels)))
        priors = [prior.log for prior in self._estimates.priors]
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            bases = [(priors, 0)] * len(batch)
            if self._words:
                of_texts = yield from self._words.classify(list(map(attrgetter("text"), batch)))
                bases = [(each.gaps if each.label else [-math.inf] * len(priors), each.known) for each in of_texts]
            for row, (scores, known) in zip(batch, bases, strict=True):
                for logs in filter(None, (logs_of(cell) for logs_of, cell in zip(self._logs, row.cells, strict=True))):
                    scores, known = list(map(add, scores, logs)), known + 1
                predictions.append(self._decide(row, scores, known))
            yield Progress("Classifying", len(predictions), len(rows))
        return predictions

    def _logs_of(self, column: Column) -> Callable[[str], list[float] | None]:
        classes = range(len(self._estimates.labels))

        def logs(cell: str) -> list[float] | None:
            return None if column.skip(cell) else [column.estimate(c, cell).log for c in classes]

        return Memo(logs, 50_000).__getitem__ if isinstance(column, CategoryColumn) else logs

    def _decide(self, row: Row, scores: list[float], known: int) -> Prediction:
        top = max(scores, default=-math.inf)
        if top == -math.inf:
            return Prediction(None, known, tuple(scores), self._decoder)
        gaps = [score - top for score in scores]
        winners = [c for c, gap in enumerate(gaps) if gap >= -_CLOSE]
        if len(winners) > 1:
            winners = self._exact_winners(row, winners) or [c for c in winners if gaps[c] >= -1e-12]
            # The posterior must agree with the verdict: equal for a tie, and smaller for a loser.
            gaps = [0.0 if c in winners else min(gap, -1e-15) for c, gap in enumerate(gaps)]
        return Prediction(self._estimates.labels[winners[0]], known, tuple(gaps), self._decoder, len(winners) > 1)

    def _exact_winners(self, row: Row, close: list[int]) -> list[int] | None:
        used = [(column, cell) for column, cell in zip(self._columns, row.cells, strict=True) if not column.skip(cell)]
        bag = self._words.bag(row.text) if self._words else {}
        products = {c: self._estimates.merged_factors(c, bag) for c in close}
        for column, cell in used:
            for c in close:
                if not isinstance(estimate := column.estimate(c, cell), Ratio):
                    return None
                products[c].append(Factor(estimate, 1))
        return largest(products)
