"""Estimates as packed log weights. Every variant scores as `base + the sum of its features' rows`."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from operator import lshift
from typing import Any, TypeAlias

from nbcore.memo import Memo
from nbcore.model.estimates import Bernoulli, Complement, Estimates
from nbcore.model.exact import log_product
from nbcore.model.lanes import REACH, Lanes, fixed
from nbcore.model.ratio import Amount, Ratio
from nbcore.progress import Job, Progress

ROW_BYTES = 48_000_000
# A row with lifts in more classes than this is slow to make, and is kept.
_FEW_CLASSES = 8

# What a feature's lift in a class depends on: its count there and, for complement, its count in all the classes.
_Key: TypeAlias = Amount | tuple[Amount, Amount]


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
        self._rows_of_parts = Memo(partial(_row_of, self._floor), self.most_rows // 2)

    @property
    def capacity(self) -> float:
        """How many of the rows made so far can be added up before a lane could overflow."""
        return (REACH - self._logs.deepest) / (3 * self._logs.steepest) - 1

    def row(self, feature: str) -> int:
        """A feature's weight in every class; 0 if it is unknown."""
        if self._sparse:
            parts = self._sparse.get(feature, ())
            if len(parts) == 2:
                return self._floor + (parts[0] << parts[1])
            return self._rows_of_parts[parts] if len(parts) > 2 * _FEW_CLASSES else _row_of(self._floor, parts)
        if feature not in self._estimates.vocabulary:
            return 0
        row = self._floor
        for c, cell in enumerate(self._estimates.cells):
            if feature in cell:
                row += self._lift(c, *self._keys({feature: cell[feature]})) << self.lanes.shifts[c]
        return row

    def prepare(self) -> Job[dict[str, int] | None]:
        """Work through the counts a class at a time, which pays when many rows are wanted.

        Gives every row if they all fit in memory. If not, it keeps each feature's lifts, from which `row` is quick.
        """
        cells, fits = self._estimates.cells, len(self._estimates.vocabulary) <= self.most_rows
        rows: dict[str, Any] = {}
        for c, (cell, shift) in enumerate(zip(cells, self.lanes.shifts, strict=True)):
            keys = list(self._keys(cell))
            more = {key: self._lift(c, key) << shift if fits else (self._lift(c, key), shift) for key in set(keys)}
            # Most features are in one class, and those with equal counts share a row.
            first = {key: lift + self._floor for key, lift in more.items()} if fits else more  # type: ignore[operator]
            for feature, key in zip(cell, keys, strict=True):
                rows[feature] = rows[feature] + more[key] if feature in rows else first[key]
            yield Progress("Preparing the model", c + 1, len(cells))
        if fits:
            return rows
        self._sparse = rows
        return None

    def _keys(self, cell: Mapping[str, Amount]) -> Iterable[_Key]:
        if isinstance(self._estimates, Complement):
            return zip(cell.values(), map(self._estimates.everywhere.__getitem__, cell), strict=True)
        return cell.values()

    def _lift(self, c: int, key: _Key) -> int:
        lifts = self._lifts_by_class[0 if self._alike else c]
        if not isinstance(key, tuple):
            return lifts[key]
        # A feature's count in all classes moves every lane alike, which changes no posterior, so it is left out.
        count, everywhere = key
        return lifts[everywhere - count] - lifts[everywhere]


def _row_of(floor: int, parts: tuple[int, ...]) -> int:
    """From a lift and a shift for each class that has the feature."""
    return sum(map(lshift, parts[::2], parts[1::2]), floor) if parts else 0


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
