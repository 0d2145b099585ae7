"""The one scorer. It adds packed weights, and looks again wherever their rounding could matter."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat

from nbcore.features import Extractor
from nbcore.memo import Memo
from nbcore.model import exact
from nbcore.model.calibration import Calibration
from nbcore.model.estimates import Estimates
from nbcore.model.lanes import IMPOSSIBLE, KNOWN, SCALE
from nbcore.model.prediction import Key, Prediction, Status
from nbcore.model.weights import Weights
from nbcore.progress import Job, Progress, batches

ROW_CACHE_BYTES = 48_000_000
# The rounding, in lane units, that one feature can add to the gap between two classes.
ROUNDING = 4
# Up to this much rounding in a gap, a posterior is still right to 1e-9.
HARMLESS = int(2e-9 * SCALE)
# A class this far behind has a posterior that no rounding can make visible.
DECIDED = 15 * SCALE


class Scorer:
    def __init__(
        self,
        estimates: Estimates,
        extractor: Extractor,
        once: bool,
        calibration: Callable[[], Calibration | None] = lambda: None,
    ) -> None:
        """With `once`, a feature counts once however often a text repeats it."""
        self.estimates = estimates
        self._extractor = extractor
        self._once = once
        self._weights = weights = Weights(estimates)
        self._key = Key(estimates.labels, weights.lanes, calibration)
        self._by_chunk = extractor.by_chunk and not once
        row = _chunk_row(extractor, weights) if self._by_chunk else weights.row
        self._rows = Memo(row, ROW_CACHE_BYTES // (weights.lanes.size + 100))
        # The base is rounded once; Bernoulli's also has a float's error for each word of the vocabulary.
        self._base_rounding = ROUNDING + len(estimates.vocabulary) // 500

    def bag(self, text: str) -> Counter[str]:
        """The known features of a text, in order of appearance, each with the number of times that it counts."""
        known = filter(self.estimates.vocabulary.__contains__, self._extractor.features(text))
        return Counter(iter(dict.fromkeys(known)) if self._once else known)

    def classify(self, texts: Sequence[str]) -> Job[list[Prediction]]:
        classes = len(self.estimates.labels)
        if classes > 3 and sum(map(len, texts)) * classes > 20 * sum(map(len, self.estimates.cells)):
            yield from self._weights.index()
        predictions: list[Prediction] = []
        for batch in batches(texts, self._extractor.stride // (2 + classes // 20)):
            predictions += self.classify_now(batch)
            yield Progress("Classifying", len(predictions), len(texts))
        return predictions

    def classify_now(self, texts: Sequence[str]) -> list[Prediction]:
        pieces: Iterable[Iterable[str]]
        pieces = map(self._extractor.tokeniser.chunks if self._by_chunk else self._extractor.features, texts)
        if self._once:
            pieces = map(set, pieces)
        sums = list(map(sum, map(map, repeat(self._rows.__getitem__), pieces), repeat(self._weights.base)))

        key, capacity, base_rounding = self._key, self._weights.capacity, self._base_rounding
        labels, unpack = key.labels, key.lanes.scores
        predictions = []
        for text, packed in zip(texts, sums, strict=True):
            known = packed & KNOWN
            if 0 < known < capacity and len(labels) > 1:
                scores = unpack(packed)
                second, first = sorted(scores)[-2:]
                rounding = base_rounding + ROUNDING * known
                if first - second > (rounding if rounding < HARMLESS else DECIDED):
                    predictions.append(Prediction(labels[scores.index(first)], "ok", known, packed, key))
                    continue
            predictions.append(self._look_again(text, packed))
        return predictions

    def _look_again(self, text: str, packed: int) -> Prediction:
        """For a very long text, a near-tie, or a text with nothing to go on."""
        estimates, lanes = self.estimates, self._key.lanes
        known = packed & KNOWN
        bag = self.bag(text)
        rounding = self._base_rounding + ROUNDING * known
        if estimates.labels and (known >= self._weights.capacity or rounding >= HARMLESS):
            logs = [exact.log_product(estimates.factors(c, bag)) for c in range(len(estimates.labels))]
            packed = lanes.from_logs(logs)
            rounding = ROUNDING + int(1e-14 * SCALE * max(abs(log) for log in [0, *logs] if log > -math.inf))

        scores = lanes.scores(packed)
        top = max(scores, default=IMPOSSIBLE)
        if top == IMPOSSIBLE:
            return Prediction(None, "ruled-out", known, packed, self._key)
        winners = [c for c, score in enumerate(scores) if top - score <= rounding]
        if len(winners) > 1:
            close, winners = winners, exact.largest({c: estimates.factors(c, bag) for c in winners})
            # The posterior must agree with the verdict: equal for a tie, and never larger for a loser.
            packed += sum((top + (c in winners) - scores[c]) << lanes.shifts[c] for c in close)
        status: Status = "no-known-words" if not known else "tie" if len(winners) > 1 else "ok"
        return Prediction(estimates.labels[winners[0]], status, known, packed, self._key)


def _chunk_row(extractor: Extractor, weights: Weights) -> Callable[[str], int]:
    features_of, row = extractor.features_of_chunk, weights.row
    return lambda chunk: sum(map(row, features_of(chunk)))
