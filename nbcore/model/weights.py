"""Estimates as packed log weights. Every variant scores as `base + the sum of its features' rows`."""

import math
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import repeat

from nbcore.memo import Memo
from nbcore.model.estimates import Bernoulli, Complement, Estimates
from nbcore.model.exact import log_product
from nbcore.model.lanes import REACH, Lanes, fixed
from nbcore.model.ratio import Amount, Ratio
from nbcore.progress import Job, Progress


class Weights:
    """Counts are sparse, so a row is the row of a feature never seen, lifted in just the classes that have seen it."""

    def __init__(self, estimates: Estimates) -> None:
        self._estimates = estimates
        self._classes = range(len(estimates.labels))
        self._holders: Mapping[str, Sequence[int]] | None = None
        self._steepest = self._deepest = 1.0
        zeros = not estimates.smoothing or not all(prior.terms()[0] for prior in estimates.priors)
        self.lanes = Lanes(len(self._classes), zeros)
        self.base = self.lanes.origin + self.lanes.pack([self._base(c) for c in self._classes])
        self._unseen = [self._weight(c, 0) for c in self._classes]
        self._floor = 1 + self.lanes.pack(self._unseen)
        self._lifts = [Memo(partial(self._lift, c)) for c in self._classes]
        self._first_weights = Memo(partial(self._weight, 0))

    @property
    def capacity(self) -> float:
        """How many of the rows made so far can be added up before a lane could overflow."""
        return (REACH - self._deepest) / (3 * self._steepest) - 1

    def row(self, feature: str) -> int:
        """A feature's weight in every class; 0 if it is unknown."""
        estimates, shifts = self._estimates, self.lanes.shifts
        if feature not in estimates.vocabulary:
            return 0
        holders = self._classes if self._holders is None else self._holders[feature]
        cells, row = estimates.cells, self._floor
        if isinstance(estimates, Complement):
            # The feature's count in all classes shifts every lane alike, which changes no posterior. What is left
            # is the same function of the counts in any class, so the first class's weights serve for all.
            counts = [cells[c].get(feature, 0) for c in holders]
            everywhere, weights = sum(counts), self._first_weights
            for c, count in zip(holders, counts, strict=True):
                row += (weights[everywhere - count] - weights[everywhere]) << shifts[c]
        else:
            lifts = self._lifts
            for c in holders:
                row += lifts[c][cells[c].get(feature, 0)] << shifts[c]
        return row

    def index(self) -> Job[None]:
        """Note which classes hold each feature. That pays when many rows are about to be made."""
        if self._holders is not None:
            return
        holders = defaultdict[str, list[int]](list)
        for c, cell in enumerate(self._estimates.cells):
            deque(map(list.append, map(holders.__getitem__, cell), repeat(c)), maxlen=0)
            yield Progress("Preparing the model", c + 1, len(self._classes))
        self._holders = holders

    def _base(self, c: int) -> int:
        """The prior, and for Bernoulli the factors of a text in which every word is absent."""
        factors = self._estimates.factors(c, {})
        zeros = sum(power for ratio, power in factors if not ratio.terms()[0])
        log = log_product(factor for factor in factors if factor.ratio.terms()[0])
        self._deepest = max(self._deepest, -log)
        return fixed(log) + zeros * fixed(-math.inf)

    def _lift(self, c: int, count: Amount) -> int:
        return self._weight(c, count) - self._unseen[c]

    def _weight(self, c: int, count: Amount) -> int:
        estimates = self._estimates
        weight = estimates.sign * self._share(estimates.for_count(c, count))
        if isinstance(estimates, Bernoulli):  # being present undoes the absence that the base assumed
            weight -= self._share(estimates.absent_for_count(c, count))
        return weight

    def _share(self, ratio: Ratio) -> int:
        log = ratio.log
        if self._steepest < abs(log) < math.inf:
            self._steepest = abs(log)
        return fixed(log)
