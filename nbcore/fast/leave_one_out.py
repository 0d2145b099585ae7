"""Leave-one-out in linear time: each text is scored as if it had never been counted, with no model rebuilt.

Leaving a text out changes only its own words' counts, but every word's denominator. So numerators and denominators are
added up apart, and most numerators come from rows that all the texts share.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, repeat
from operator import sub
from typing import NamedTuple

from nbcore.fast import terms
from nbcore.fast.decision import Decider
from nbcore.fast.lanes import SCALE, Lanes
from nbcore.memo import Memo
from nbcore.numbers import Amount
from nbcore.probability.estimates import Estimates, class_priors, class_totals
from nbcore.probability.prediction import Prediction
from nbcore.probability.ratios import Factor, Ratio

_CACHED_WEIGHTS = 3_000_000
# A zero has no log, so zero factors are counted in the imaginary part of a sum of logs, where they can cancel.
_ZERO = 1j


class _Remaining(NamedTuple):
    """The classes that still have documents once a text is left out."""

    classes: list[int]
    priors: list[Ratio]
    log_priors: list[float]
    decider: Decider


class LeaveOneOut:
    def __init__(self, whole: Estimates, documents: Mapping[str, int], prior: str) -> None:
        """`whole` holds the estimates from all the rows, with no feature selection."""
        self._whole, self._variant, self._prior = whole, whole.variant, prior
        self._sizes = [documents[label] for label in whole.labels]
        self._words = [sum(cell.values()) for cell in whole.cells]
        self._extra, self._scale = whole.smoothing.as_integer_ratio()
        self._log = Memo(self._log_numerator).__getitem__
        self._weights = Memo(self._weight)
        self._rows = Memo(self._row, _CACHED_WEIGHTS // len(whole.labels))
        self._absences = Memo(self._all_absent)
        self._remaining = Memo(self._classes_left, 1000)

    def predict(self, bag: Mapping[str, int], copies: Mapping[str, int]) -> Prediction:
        """For a text with these features, of which each class counted so many `copies`."""
        return self.with_factors(bag, copies)[0]

    def with_factors(
        self, bag: Mapping[str, int], copies: Mapping[str, int]
    ) -> tuple[Prediction, Callable[[int], list[Factor]]]:
        """The prediction, and a way to get the exact product for each of its classes."""
        variant, everywhere, all_copies = self._variant, self._whole.everywhere, sum(copies.values())
        removed = tuple(map(copies.get, self._whole.labels, repeat(0)))
        known = {word: times for word, times in sorted(bag.items()) if everywhere[word] > all_copies * times}
        vocabulary, length = len(everywhere) - len(bag) + len(known), sum(known.values())
        words_left = list(map(sub, self._words, map(sum(bag.values()).__mul__, removed)))
        totals = class_totals(variant, map(sub, self._sizes, removed), words_left)
        left, outcomes = self._remaining[removed], variant.outcomes(vocabulary)

        above = self._numerators(bag, known, removed, totals)
        factors = vocabulary if variant.absences else variant.sign * length
        below = [factors * math.log(totals[c] * self._scale + self._extra * outcomes or 1) for c in left.classes]
        logs = [
            -math.inf if above[c].imag else prior + above[c].real - denominators
            for c, prior, denominators in zip(left.classes, left.log_priors, below, strict=True)
        ]

        def exact_factors(at: int) -> list[Factor]:
            """From a refit without the text, cut down to its words and to two classes: this one, and the others."""
            c, whole = left.classes[at], self._whole
            cell = {word: whole.cells[c].get(word, 0) - removed[c] * times for word, times in known.items()}
            others = {word: everywhere[word] - all_copies * times - cell[word] for word, times in known.items()}
            refit = replace(
                whole,
                priors=[left.priors[at]],
                cells=[cell, others],
                totals=[totals[c]],
                vocabulary=known,
                outcomes=outcomes,
            )
            return refit.merged_factors(0, known) + refit.absence_factors(0, whole.absent_counts(c, bag))

        rounding = int(SCALE * (1e-9 + 1e-12 * max(map(abs, below), default=0)))
        return left.decider.decide(left.decider.lanes.from_logs(logs, length), rounding, exact_factors), exact_factors

    def _numerators(
        self, bag: Mapping[str, int], known: Mapping[str, int], removed: Sequence[int], totals: Sequence[Amount]
    ) -> list[complex]:
        """For each class, the sum of the logs of its factors' numerators."""
        variant, log, everywhere, copies = self._variant, self._log, self._whole.everywhere, sum(removed)
        rows = [self._rows[word, times, copies] for word, times in known.items()]
        sums: list[complex] = list(map(sum, zip(*rows, strict=True))) or [0.0] * len(removed)
        cells, lost = self._whole.cells, len(bag) - len(known)
        for c in compress(range(len(cells)), removed):  # the shared rows are wrong for a class that held the text
            sums[c] = variant.sign * sum(
                times * log(variant.count(cells[c][word] - removed[c] * times, everywhere[word] - copies * times))
                for word, times in known.items()
            )
        for c, total in enumerate(totals) if variant.absences else ():
            # The text's words are not absent. The shared rows allow for that, but not for words that only it had.
            not_absent = sum(log(total - n) for n in self._whole.counts(c, bag)) if removed[c] else lost * log(total)
            sums[c] += self._absences[c, total] - not_absent
        return sums

    def _row(self, entry: tuple[str, int, int]) -> list[complex]:
        """A word's weight in each class, if that class did not hold the text."""
        word, times, copies = entry
        counts = [cell.get(word, 0) for cell in self._whole.cells]
        pooled = self._whole.everywhere[word] - copies * times if self._variant.from_other_classes else 0
        totals = self._whole.totals if self._variant.absences else repeat(0)
        weights = map(self._weights.__getitem__, zip(counts, repeat(pooled), totals))
        return list(weights) if times == 1 else [times * weight for weight in weights]

    def _weight(self, entry: tuple[Amount, Amount, Amount]) -> complex:
        own, pooled, total = entry
        return terms.weight(self._variant, self._log, self._variant.count(own, pooled), total)

    def _all_absent(self, entry: tuple[int, Amount]) -> complex:
        c, total = entry
        return terms.all_absent(self._log, self._whole.absent_counts(c), total)

    def _log_numerator(self, count: Amount) -> complex:
        smoothed = max(count, 0) * self._scale + self._extra
        return math.log(smoothed) if smoothed else _ZERO

    def _classes_left(self, removed: tuple[int, ...]) -> _Remaining:
        classes = [c for c, size in enumerate(self._sizes) if size > removed[c]]
        priors = class_priors(self._variant, self._prior, [self._sizes[c] - removed[c] for c in classes])
        decider = Decider(tuple(self._whole.labels[c] for c in classes), Lanes(len(classes), zeros=True))
        return _Remaining(classes, priors, [prior.log for prior in priors], decider)
