"""What a model has learnt about each word."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import repeat
from operator import sub, truediv
from typing import NamedTuple

from nbcore.memo import Memo
from nbcore.model.estimates import Bernoulli, Complement, Estimates
from nbcore.model.ratio import Amount, Ratio
from nbcore.model.tallies import add_into, add_up
from nbcore.progress import Job, Progress

_CERTAIN = Fraction(10**300)  # stands in for an infinite ratio


class Distinctive(NamedTuple):
    word: str
    occurrences: Amount
    times: float | None
    """How many times likelier it is here than in the other classes together; None if there it is impossible."""


class Vocabulary:
    """Classes go by their position `c` among the labels."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates = estimates
        self.totals: Mapping[str, Amount] = add_up(estimates.cells)
        self.words = sorted(estimates.vocabulary)
        self._joints = [Memo(partial(self._joint, c)) for c in range(len(estimates.labels))]
        self._evidence: dict[str, float] = {}

    def class_given_word(self, word: str) -> list[Fraction] | None:
        """P(class | word) for every class, by Bayes' theorem. None if the word is impossible in all of them."""
        estimates = self.estimates
        joints = [
            prior.value * estimates.present(c, word).value ** estimates.sign for c, prior in enumerate(estimates.priors)
        ]
        evidence = sum(joints)
        return [joint / evidence for joint in joints] if evidence else None

    def posteriors(self, c: int) -> Job[list[float]]:
        """`class_given_word` for one class and all of `words`, quickly and in floats: enough to sort by."""
        if not self._evidence:
            self._evidence = yield from self._all_evidence()
        joints = map(self._joints[c].__getitem__, self.estimated_from(c, self.words))
        evidence = (self._evidence[word] or 1 for word in self.words)
        return list(map(round, map(truediv, joints, evidence), repeat(12)))

    def counts(self, c: int, words: Iterable[str]) -> Iterable[Amount]:
        return map(self.estimates.cells[c].get, words, repeat(0))

    def estimated_from(self, c: int, words: Sequence[str]) -> Iterable[Amount]:
        """The count behind each word's estimate: the class's own, or under complement that of all the others."""
        if isinstance(self.estimates, Complement):
            return map(sub, map(self.totals.__getitem__, words), self.counts(c, words))
        return self.counts(c, words)

    def distinctive(self, c: int, most: int) -> list[Distinctive]:
        """The words whose smoothed probability in a class is the most times that in the rest."""
        estimates, cell = self.estimates, self.estimates.cells[c]
        sizes = [sum(each.values()) for each in estimates.cells] if estimates.sign < 0 else estimates.totals
        outcomes = 2 if isinstance(estimates, Bernoulli) else len(self.words)
        others = sum(sizes) - sizes[c]

        def times(counts: tuple[Amount, Amount]) -> float:
            own, everywhere = counts
            here = Ratio(own, sizes[c], estimates.smoothing, outcomes).value
            elsewhere = Ratio(everywhere - own, others, estimates.smoothing, outcomes).value
            return float(min(here / elsewhere, _CERTAIN) if elsewhere else _CERTAIN * bool(here))

        ratios = map(Memo(times).__getitem__, zip(cell.values(), map(self.totals.__getitem__, cell), strict=True))
        entries = zip(ratios, cell.values(), cell, strict=True)
        best = heapq.nsmallest(most, ((-ratio, -count, word) for ratio, count, word in entries if ratio > 1))
        return [Distinctive(word, -count, -ratio if -ratio < float(_CERTAIN) else None) for ratio, count, word in best]

    def _all_evidence(self) -> Job[dict[str, float]]:
        """Start each word as if no class had it, and correct that in the few that do."""
        complement = isinstance(self.estimates, Complement)
        unheld = self.totals if complement else dict.fromkeys(self.words, 0)
        start = Memo[Amount, float](lambda count: sum(joints[count] for joints in self._joints))
        evidence = dict(zip(unheld, map(start.__getitem__, unheld.values()), strict=True))
        for c, joints in enumerate(self._joints):
            held = list(self.estimates.cells[c])
            real = map(joints.__getitem__, self.estimated_from(c, held))
            add_into(evidence, held, map(sub, real, map(joints.__getitem__, map(unheld.__getitem__, held))))
            yield Progress("Sorting the words", c + 1, len(self._joints))
        return evidence

    def _joint(self, c: int, count: Amount) -> float:
        estimates = self.estimates
        return math.exp(min(estimates.priors[c].log + estimates.sign * estimates.for_count(c, count).log, 600))
