"""Estimates as packed log weights. Every variant scores as `base + the sum of its features' rows`."""

import math
from collections.abc import Iterable, Mapping
from itertools import repeat
from operator import lshift, sub

from nbcore.memo import Memo
from nbcore.model.estimates import Bernoulli, Complement, Estimates
from nbcore.model.exact import log_product
from nbcore.model.lanes import REACH, Lanes, fixed
from nbcore.model.ratio import Amount, Ratio
from nbcore.model.tallies import add_into
from nbcore.progress import Job, Progress

ROW_BYTES = 48_000_000


class Weights:
    """Counts are sparse, so a row is the row of a feature never seen, lifted in just the classes that have seen it."""

    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        self._classes = range(len(estimates.labels))
        self._logs = logs = _Logs(estimates)
        zeros = not estimates.smoothing or not all(prior.terms()[0] for prior in estimates.priors)
        self.lanes = Lanes(len(self._classes), zeros)
        self.most_rows = ROW_BYTES // (self.lanes.size + 100)
        self.base = self.lanes.origin + self.lanes.pack([logs.base(c) for c in self._classes])
        self._floor = 1 + self.lanes.pack([logs.weight(c, 0) for c in self._classes])
        # A class's total cancels out of its lifts, so one class's serve for all, but for Bernoulli or zeros.
        self._alike = bool(estimates.smoothing) and not isinstance(estimates, Bernoulli)
        self._lifts_by_class = Memo(logs.lifts)
        self._sparse: dict[str, tuple[int, ...]] = {}

    @property
    def capacity(self) -> float:
        """How many of the rows made so far can be added up before a lane could overflow."""
        return (REACH - self._logs.deepest) / (3 * self._logs.steepest) - 1

    def row(self, feature: str) -> int:
        """A feature's weight in every class; 0 if it is unknown."""
        if feature not in self._estimates.vocabulary:
            return 0
        if parts := self._sparse.get(feature):
            return sum(map(lshift, parts[::2], parts[1::2]), self._floor)
        cells = enumerate(self._estimates.cells)
        held = [(c, {feature: cell[feature]}) for c, cell in cells if feature in cell]
        return sum((lift << self.lanes.shifts[c] for c, cell in held for lift in self._lifts(c, cell)), self._floor)

    def prepare(self) -> Job[dict[str, int] | None]:
        """Work through the counts a class at a time, in C, which pays when many rows are wanted.

        Gives every row if they all fit in memory. If not, it keeps each feature's lifts, from which `row` is quick.
        """
        cells, fits = self._estimates.cells, len(self._estimates.vocabulary) <= self.most_rows
        rows: dict[str, int] = {}
        sparse: dict[str, tuple[int, ...]] = {}
        for c, (cell, shift) in enumerate(zip(cells, self.lanes.shifts, strict=True)):
            if fits:
                add_into(rows, cell, map(lshift, self._lifts(c, cell), repeat(shift)), self._floor)
            else:
                add_into(sparse, cell, zip(self._lifts(c, cell), repeat(shift)), ())
            yield Progress("Preparing the model", c + 1, len(cells))
        self._sparse = sparse
        return rows if fits else None

    def _lifts(self, c: int, cell: Mapping[str, Amount]) -> Iterable[int]:
        lift = self._lifts_by_class[0 if self._alike else c].__getitem__
        if not isinstance(self._estimates, Complement):
            return map(lift, cell.values())
        # A feature's count in all classes moves every lane alike, which changes no posterior, so it is left out.
        everywhere = list(map(self._estimates.everywhere.__getitem__, cell))
        return map(sub, map(lift, map(sub, everywhere, cell.values())), map(lift, everywhere))


class _Logs:
    """The estimates' logs in fixed point, and the largest of them so far."""

    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        self.steepest = self.deepest = 1.0

    def lifts(self, c: int) -> Memo[Amount, int]:
        """By how much each count weighs more than none."""
        unseen = self.weight(c, 0)
        return Memo(lambda count: self.weight(c, count) - unseen)

    def base(self, c: int) -> int:
        """The prior, and for Bernoulli the factors of a text in which every word is absent."""
        factors = self._estimates.factors(c, {})
        zeros = sum(power for ratio, power in factors if not ratio.terms()[0])
        log = log_product(factor for factor in factors if factor.ratio.terms()[0])
        self.deepest = max(self.deepest, -log)
        return fixed(log) + zeros * fixed(-math.inf)

    def weight(self, c: int, count: Amount) -> int:
        estimates = self._estimates
        weight = estimates.sign * self._share(estimates.for_count(c, count))
        if isinstance(estimates, Bernoulli):  # being present undoes the absence that the base assumed
            weight -= self._share(estimates.absent_for_count(c, count))
        return weight

    def _share(self, ratio: Ratio) -> int:
        log = ratio.log
        if self.steepest < abs(log) < math.inf:
            self.steepest = abs(log)
        return fixed(log)
