"""Scoring many candidates at once. One integer holds a lane for each class under each variant and smoothing.

A tie counts as a miss here. The panel only ranks candidates: a reported score comes from the scorer.
"""

import math
import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from operator import add, gt, lshift, mul, sub
from typing import NamedTuple

from nbcore.evaluation.search.blocks import STEP
from nbcore.memo import Memo
from nbcore.model.estimates import class_priors
from nbcore.model.selection import Table, totals
from nbcore.model.tallies import add_into
from nbcore.progress import Job
from nbcore.settings import Settings

_ROW_BYTES = 60_000_000


class Format(NamedTuple):
    """A lane as a fixed-point number."""

    bits: int
    code: str
    scale: int
    capacity: float
    """The most features that a row can have. A longer row is a miss for every candidate."""


_WIDE = Format(64, "Q", 2**30, math.inf)
# Half the work, where texts are short and no weight can pass 50.
_NARROW = Format(32, "I", 2**14, 2**17 // 50)
_SHORT_TEXT = 500


class Lane(NamedTuple):
    variant: str
    smoothing: Fraction
    """Above 0."""


class Weighed(NamedTuple):
    """What one block of features says about the rows of one fold. Blocks add up."""

    sums: Sequence[int]
    known: Sequence[int]
    vocabulary: int
    histograms: Sequence[Counter[int]]
    """For each class, how many features it has counted once, twice and so on."""


class Panel:
    """With g(n) = log((n + a) / a), a feature that a class has counted n times outweighs one that it never saw by

    multinomial   g(n)
    complement    g(the count in all classes) - g(that count - n)
    Bernoulli     g(n) + g(the class's documents) - g(its documents - n)
    """

    def __init__(self, lanes: Sequence[Lane], longest_text: int) -> None:
        self.lanes = lanes
        mild = all(variant != "bernoulli" and 1000 * a >= 1 for variant, a in lanes)
        self._format = _NARROW if mild and longest_text <= _SHORT_TEXT else _WIDE
        self._width = self._format.bits * len(lanes)
        self._own = self._gains("multinomial", "binary", "bernoulli")
        self._others = self._gains("complement")
        self._absent = self._gains("bernoulli")

    def weigh(
        self, documents: Mapping[str, int], table: Table, loners: Counter[str], bags: Sequence[Sequence[str]]
    ) -> Job[Weighed]:
        """`loners` counts each class's features that `table` leaves out, each of which it has once."""
        labels = sorted(documents)
        everywhere = totals(table)
        sums: list[int] = []
        known: list[int] = []
        size = self._width * len(labels) // 8
        for batch, features in _batches(bags, _ROW_BYTES // size):
            rows: dict[str, int] = {}
            for c, label in enumerate(labels):
                held = list(filter(features.__contains__, table[label]))
                lifts = self._lifts(held, table[label], everywhere, documents[label])
                add_into(rows, held, map(lshift, lifts, repeat(c * self._width)))
                yield STEP
            work = 0
            for bag in batch:
                found = list(map(rows.__getitem__, filter(rows.__contains__, bag)))
                sums.append(sum(found))
                known.append(len(found))
                if (work := work + len(bag) * (size + 400)) > 20_000_000:
                    work = 0
                    yield STEP
        histograms = [Counter(table[label].values()) + Counter({1: loners[label]}) for label in labels]
        return Weighed(sums, known, len(everywhere) + loners.total(), histograms)

    def hits(
        self, documents: Mapping[str, int], blocks: Sequence[Weighed], truth: Sequence[str], prior: str
    ) -> Job[dict[Lane, int]]:
        """How many rows each lane labels rightly, from these blocks together."""
        place = {label: c for c, label in enumerate(sorted(documents))}
        base, floor = self._terms([documents[label] for label in place], blocks, prior)
        sums = map(sum, zip(*(block.sums for block in blocks), strict=True), repeat(base))
        known = map(sum, zip(*(block.known for block in blocks), strict=True))
        lanes = len(self.lanes)
        layout = struct.Struct(f"<{lanes * len(place)}{self._format.code}")
        columns = [slice(lane, None, lanes) for lane in range(lanes)]
        hits, nothing, pause = [0] * lanes, [0] * lanes, 1 + 1_000_000 // (layout.size + 1000)
        for row, (packed, count, label) in enumerate(zip(sums, known, truth, strict=True)):
            if label in place and count < self._format.capacity:
                scores = list(layout.unpack((packed + count * floor).to_bytes(layout.size, "little")))
                own = slice(place[label] * lanes, (place[label] + 1) * lanes)
                true, scores[own] = scores[own], nothing
                hits = list(map(add, hits, map(gt, true, map(max, map(scores.__getitem__, columns)))))
            if not row % pause:
                yield STEP
        return dict(zip(self.lanes, hits, strict=True))

    def _lifts(
        self, held: Sequence[str], cell: Mapping[str, int], everywhere: Mapping[str, int], size: int
    ) -> Iterable[int]:
        counts = list(map(cell.__getitem__, held))
        lifts: Iterable[int] = map(self._own.__getitem__, counts)
        if self._others[1]:
            lifts = map(add, lifts, _falls(self._others, list(map(everywhere.__getitem__, held)), counts))
        if self._absent[1]:
            lifts = map(add, lifts, _falls(self._absent, [size] * len(held), counts))
        return lifts

    def _terms(self, sizes: Sequence[int], blocks: Sequence[Weighed], prior: str) -> tuple[int, int]:
        """The score of an empty text, and the weight of a feature in the classes that never saw it."""
        vocabulary = sum(block.vocabulary for block in blocks)
        histograms = [sum(each, Counter[int]()) for each in zip(*(block.histograms for block in blocks), strict=True)]
        counted = [sum(map(mul, histogram, histogram.values())) for histogram in histograms]
        priors = [ratio.log for ratio in class_priors(Settings.of(prior=prior), sizes)]
        bases, floors = [], []
        for variant, a in self.lanes:
            added = a * (vocabulary or 1)
            if variant == "bernoulli":
                absences = map(_all_absent, sizes, histograms, repeat(vocabulary), repeat(a))
                bases.append(list(map(add, priors, absences)))
                floors.append([-_gain(size, a) for size in sizes])
            elif variant == "complement":
                bases.append([0] * len(sizes))
                floors.append([_gain(sum(counted) - own, added) for own in counted])
            else:
                bases.append(priors)
                floors.append([-_gain(own, added) for own in counted])
        # Lanes are unsigned, with zero at their middle.
        bits = self._format.bits
        middle = int.from_bytes((2 ** (bits - 1)).to_bytes(bits // 8) * len(self.lanes) * len(sizes))
        return middle + self._packed(bases), self._packed(floors)

    def _gains(self, *variants: str) -> Memo[int, int]:
        """g(n), in the lanes of these variants."""
        bits, _, scale, _ = self._format
        lanes = [(bits * lane, a) for lane, (variant, a) in enumerate(self.lanes) if variant in variants]
        return Memo(lambda count: sum(round(scale * _gain(count, a)) << shift for shift, a in lanes))

    def _packed(self, logs: Sequence[Sequence[float]]) -> int:
        """From a log for each lane and class."""
        bits, _, scale, _ = self._format
        by_class = (
            sum(round(log * scale) << bits * lane for lane, log in enumerate(of_class))
            for of_class in zip(*logs, strict=True)
        )
        return sum(packed << c * self._width for c, packed in enumerate(by_class))


def _gain(count: int, smoothing: Fraction) -> float:
    extra, scale = smoothing.as_integer_ratio()
    return math.log(count * scale + extra) - math.log(extra)


def _falls(gains: Memo[int, int], starts: Sequence[int], counts: Sequence[int]) -> Iterator[int]:
    return map(sub, map(gains.__getitem__, starts), map(gains.__getitem__, map(sub, starts, counts)))


def _all_absent(size: int, histogram: Counter[int], vocabulary: int, smoothing: Fraction) -> float:
    """Bernoulli's log probability of a text with no word of the vocabulary."""
    counts = {0: vocabulary - histogram.total(), **histogram}
    whole = _gain(size, 2 * smoothing) + math.log(2)
    return math.fsum(words * (_gain(size - count, smoothing) - whole) for count, words in counts.items())


def _batches(bags: Sequence[Sequence[str]], capacity: int) -> Iterator[tuple[Sequence[Sequence[str]], set[str]]]:
    """Runs of bags with their features, few enough for all of their rows to be in memory."""
    start, features = 0, set[str]()
    for stop, bag in enumerate(bags, 1):
        features.update(bag)
        if len(features) > capacity or stop == len(bags):
            yield bags[start:stop], features
            start, features = stop, set()
