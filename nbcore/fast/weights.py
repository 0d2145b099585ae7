"""Estimates as packed log weights. A text scores `base` plus the row of each of its features."""

import math
from functools import partial
from operator import lshift
from typing import Any

from nbcore.fast import terms
from nbcore.fast.lanes import REACH, Lanes, fixed
from nbcore.memo import Memo
from nbcore.numbers import Amount
from nbcore.probability.estimates import Estimates
from nbcore.probability.ratios import log_product
from nbcore.progress import Job, Progress

ROW_BYTES = 48_000_000
# A row with lifts in more classes than this is slow to make, and is kept.
_FEW_CLASSES = 8


class Weights:
    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        classes = range(len(estimates.labels))
        self._logs = logs = _Logs(estimates)
        zeros = not estimates.smoothing or not all(prior.terms()[0] for prior in estimates.priors)
        self.lanes = Lanes(len(classes), zeros)
        self.most_rows = ROW_BYTES // (self.lanes.size + 100)
        self.base = self.lanes.origin + self.lanes.pack(map(logs.base, classes))
        # The row of a feature that no class saw. The 1 counts it as known.
        self._unseen = 1 + self.lanes.pack(map(logs.unseen, classes))
        # A class's total cancels out of its lifts, so the first class's serve for all, unless absences or zeros count.
        alike = bool(estimates.smoothing) and not estimates.variant.absences
        self._lifts = [logs.lifts(0)] * len(classes) if alike and classes else list(map(logs.lifts, classes))
        self._sparse: dict[str, tuple[int, ...]] = {}
        self._rows_of_parts = Memo(partial(_row_of, self._unseen), self.most_rows // 2)

    @property
    def capacity(self) -> float:
        """How many of the rows made so far can be added up before a lane could overflow."""
        return (REACH - self._logs.largest_base) / (3 * self._logs.largest_weight) - 1

    def row(self, feature: str) -> int:
        """A feature's weight in every class; 0 if it is unknown."""
        if self._sparse:
            parts = self._sparse.get(feature, ())
            if len(parts) == 2:
                return self._unseen + (parts[0] << parts[1])
            return self._rows_of_parts[parts] if len(parts) > 2 * _FEW_CLASSES else _row_of(self._unseen, parts)
        if feature not in self._estimates.vocabulary:
            return 0
        row, pooled = self._unseen, self._estimates.pooled
        for c, cell in enumerate(self._estimates.cells):
            if feature in cell:
                [key] = terms.lift_keys([feature], [cell[feature]], pooled)
                row += self._lifts[c][key] << self.lanes.shifts[c]
        return row

    def prepare(self) -> Job[dict[str, int] | None]:
        """Work through the counts a class at a time, which pays when many rows are wanted.

        Gives every row if they all fit in memory. If not, it keeps each feature's lifts, from which `row` is quick.
        """
        cells, fits = self._estimates.cells, len(self._estimates.vocabulary) <= self.most_rows
        rows: dict[str, Any] = {}
        for c, (cell, lifts, shift) in enumerate(zip(cells, self._lifts, self.lanes.shifts, strict=True)):
            keys = list(terms.lift_keys(cell, cell.values(), self._estimates.pooled))
            more = {key: lifts[key] << shift if fits else (lifts[key], shift) for key in set(keys)}
            # Most features are in one class, and those with equal counts share a row.
            first = {key: lift + self._unseen for key, lift in more.items()} if fits else more  # type: ignore[operator]
            for feature, key in zip(cell, keys, strict=True):
                rows[feature] = rows[feature] + more[key] if feature in rows else first[key]
            yield Progress("Preparing the model", c + 1, len(cells))
        if fits:
            return rows
        self._sparse = rows
        return None


def _row_of(unseen: int, parts: tuple[int, ...]) -> int:
    """A row from its parts: a lift and a shift for each class that has the feature."""
    return sum(map(lshift, parts[::2], parts[1::2]), unseen) if parts else 0


class _Logs:
    """The estimates' logs in fixed point. It notes the largest that it has given, which bound a sum of them."""

    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        self.largest_weight = self.largest_base = 1.0

    def base(self, c: int) -> int:
        """The score of an empty text."""
        factors = self._estimates.factors(c, {})
        zeros = sum(power for ratio, power in factors if not ratio.terms()[0])
        log = log_product(factor for factor in factors if factor.ratio.terms()[0])
        self.largest_base = max(self.largest_base, -log)
        return fixed(log) + zeros * fixed(-math.inf)

    def unseen(self, c: int) -> int:
        return terms.weight(self._estimates.variant, partial(self._log, c), 0, self._estimates.totals[c])

    def lifts(self, c: int) -> Memo[terms.LiftKey, int]:
        return terms.lifts(self._estimates.variant, partial(self._log, c), self._estimates.totals[c])

    def _log(self, c: int, count: Amount) -> int:
        log = self._estimates.for_count(c, count).log
        if self.largest_weight < abs(log) < math.inf:
            self.largest_weight = abs(log)
        return fixed(log)
