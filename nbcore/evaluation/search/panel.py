"""Scoring many candidates at once: those that share a table of counts ride in one integer, a lane per class each.

The lanes are coarser than the scorer's, and a tie counts as a miss. That ranks candidates; it gives no reported score.
"""

import math
import sys
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from operator import add, gt, lshift, sub

from nbcore.memo import Memo
from nbcore.model.estimates import Bernoulli, Estimates, class_priors, estimate
from nbcore.model.exact import log_product
from nbcore.model.selection import Table, totals
from nbcore.progress import Job, Progress
from nbcore.settings import Settings

_BITS = 32
_ROW_BYTES = 40_000_000
_STEP = Progress("Comparing settings", 0, 1)


class Panel:
    """With g(n) = log((n + a) / a), a feature that a class has counted n times outweighs one that it never saw by

    multinomial   g(n)
    complement    g(the count in all classes) - g(that count - n)
    Bernoulli     g(n) + g(the class's documents) - g(its documents - n)
    """

    def __init__(self, candidates: Sequence[Settings], documents: dict[str, int], table: Table, longest: int) -> None:
        """Every candidate has smoothing above 0, and no bag has more than `longest` features."""
        self._candidates = candidates
        self._labels = sorted(documents)
        self._sizes = [documents[label] for label in self._labels]
        self._cells = [table[label] for label in self._labels]
        self._everywhere = totals(table)
        self._width = _BITS * len(candidates)

        shapes = {each.variant: each for each in candidates}
        by_variant = {variant: estimate(each, documents, table) for variant, each in shapes.items()}
        models = [
            replace(by_variant[each.variant], smoothing=each.smoothing, priors=class_priors(each, self._sizes))
            for each in candidates
        ]
        bases, floors = [_bases(model) for model in models], [_floors(model) for model in models]
        most = max(sum(self._everywhere.values()), *self._sizes)
        steepest = 2 * max(_gain(most, each) for each in candidates) - min(map(min, floors))
        self._scale = 2 ** (_BITS - 2) / (1 + longest * steepest - min(map(min, bases)))
        self._base = self._packed(bases) + self._packed([[0] * len(self._labels)] * len(candidates), 2 ** (_BITS - 1))
        self._floor = self._packed(floors)
        self._own = self._gains("multinomial", "binary", "bernoulli")
        self._others = self._gains("complement")
        self._absent = self._gains("bernoulli")

    def hits(self, bags: Sequence[Collection[str]], truth: Sequence[str]) -> Job[list[int]]:
        """How many of the bags each candidate labels rightly."""
        lanes, size = len(self._candidates), self._width * len(self._labels) // 8
        place = {label: c for c, label in enumerate(self._labels)}
        known = self._everywhere.__contains__
        tests = [
            ([*filter(known, bag)], place[label]) for bag, label in zip(bags, truth, strict=True) if label in place
        ]
        hits = [0] * lanes
        for batch, features in _batches(tests, _ROW_BYTES // size):
            row = (yield from self._rows(features)).__getitem__
            for start in range(0, len(batch), step := 1 + 300_000 // size):
                true, rivals = array("I"), array("I")
                for bag, c in batch[start : start + step]:
                    packed = sum(map(row, bag), self._base + len(bag) * self._floor)
                    scores = packed.to_bytes(size, "little")
                    low, high = 4 * lanes * c, 4 * lanes * (c + 1)
                    true.frombytes(scores[low:high])
                    rivals.frombytes(scores[:low] + bytes(high - low) + scores[high:])
                hits = list(map(add, hits, self._wins(true, rivals)))
                yield _STEP
        return hits

    def _wins(self, true: "array[int]", rivals: "array[int]") -> Iterator[int]:
        if sys.byteorder == "big":
            true.byteswap()
            rivals.byteswap()
        lanes = len(self._candidates)
        for lane in range(lanes):
            by_bag = zip(*[iter(rivals[lane::lanes])] * len(self._labels), strict=True)
            yield sum(map(gt, true[lane::lanes], map(max, by_bag)))

    def _rows(self, features: set[str]) -> Job[dict[str, int]]:
        rows = dict.fromkeys(features, 0)
        for c, cell in enumerate(self._cells):
            held = list(cell.keys() & features)
            counts = list(map(cell.__getitem__, held))
            lifts: Iterable[int] = map(self._own.__getitem__, counts)
            if self._others[1]:
                lifts = map(add, lifts, _falls(self._others, list(map(self._everywhere.__getitem__, held)), counts))
            if self._absent[1]:
                lifts = map(add, lifts, _falls(self._absent, [self._sizes[c]] * len(held), counts))
            shifted = map(lshift, lifts, repeat(c * self._width))
            rows.update(zip(held, map(add, map(rows.__getitem__, held), shifted), strict=True))
            yield _STEP
        return rows

    def _gains(self, *variants: str) -> Memo[int, int]:
        """g(n), in the lanes of these variants' candidates."""
        lanes = [(_BITS * lane, each) for lane, each in enumerate(self._candidates) if each.variant in variants]
        scale = self._scale
        return Memo(lambda count: sum(round(scale * _gain(count, each)) << shift for shift, each in lanes))

    def _packed(self, logs: Sequence[Sequence[float]], offset: int = 0) -> int:
        """From a log for each candidate and class."""
        blocks = (
            sum(round(log * self._scale) + offset << _BITS * lane for lane, log in enumerate(of_class))
            for of_class in zip(*logs, strict=True)
        )
        return sum(block << c * self._width for c, block in enumerate(blocks))


def _gain(count: int, settings: Settings) -> float:
    extra, scale = settings.smoothing.as_integer_ratio()
    return math.log(count * scale + extra) - math.log(extra)


def _falls(gains: Memo[int, int], starts: Sequence[int], counts: Sequence[int]) -> Iterator[int]:
    return map(sub, map(gains.__getitem__, starts), map(gains.__getitem__, map(sub, starts, counts)))


def _bases(model: Estimates) -> list[float]:
    return _from_top([log_product(model.factors(c, {})) for c in range(len(model.labels))])


def _floors(model: Estimates) -> list[float]:
    """The weight in each class of a feature that the class never saw."""
    if not model.vocabulary:
        return [0] * len(model.labels)
    logs = [model.sign * model.for_count(c, 0).log for c in range(len(model.labels))]
    if isinstance(model, Bernoulli):
        logs = [log - model.absent_for_count(c, 0).log for c, log in enumerate(logs)]
    return _from_top(logs)


def _from_top(logs: list[float]) -> list[float]:
    """Moving every class alike changes no winner, and leaves the lanes more precision."""
    return list(map(sub, logs, repeat(max(logs))))


def _batches(
    tests: list[tuple[list[str], int]], capacity: int
) -> Iterator[tuple[list[tuple[list[str], int]], set[str]]]:
    """Runs of tests with their features, few enough for all of the rows to be in memory."""
    start, features = 0, set[str]()
    for stop, (bag, _) in enumerate(tests, 1):
        features.update(bag)
        if len(features) > capacity or stop == len(tests):
            yield tests[start:stop], features
            start, features = stop, set()
