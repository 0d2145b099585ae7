"""One heat of the race: a sample of the training rows, dealt into folds, on which every candidate is tried alike."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby
from operator import add, eq
from typing import cast

from nbcore.evaluation.folds import Folded, count_folds
from nbcore.evaluation.held_out import on_folds
from nbcore.evaluation.search.panel import Panel
from nbcore.evaluation.splits import deal, sample
from nbcore.progress import Job, Progress, batches
from nbcore.settings import Settings

FOLDS = 5
# Further folds are left untested once this many rows have been.
ENOUGH_TESTS = 3000
# A text is raced on its opening, so that one huge text can't use up the work.
LONGEST_TEXT = 20_000


class Heat:
    def __init__(self, texts: Sequence[str], labels: Sequence[str | None], rows: Sequence[int], most: int) -> None:
        rows = sample(texts, rows, most)
        self.texts = [texts[row][:LONGEST_TEXT] for row in rows]
        self._labels = cast(list[str], [labels[row] for row in rows])
        self._split: list[list[int]] = []
        self.tested = 0
        for fold in deal(self.texts, self._labels, FOLDS):
            if self.tested < ENOUGH_TESTS:
                self._split.append(fold)
                self.tested += len(fold)
        self._counted: tuple[object, Folded, list[list[Collection[str]]]] | None = None

    def accuracies(self, candidates: Sequence[Settings]) -> Job[list[Fraction]]:
        """Neighbours in the list share whatever work they can."""
        hits: list[int] = []
        for _, group in groupby(candidates, _shared_work):
            hits += yield from self._hits(list(group))
        return [Fraction(count, self.tested) for count in hits]

    def _hits(self, candidates: list[Settings]) -> Job[list[int]]:
        first = candidates[0]
        folded, bags = yield from self._count(first)
        if not first.smoothing:  # true zeros need the scorer itself
            held_out = yield from on_folds(folded, first)
            return [sum(map(eq, held_out.truth, (prediction.label for prediction in held_out.predictions)))]
        hits = [0] * len(candidates)
        for fold, tests in zip(folded.folds, bags, strict=True):
            rest = folded.everything - fold.counts
            yield Progress("Comparing settings", 0, 1)
            if rest.documents:
                panel = Panel(candidates, dict(rest.documents), rest.selected(first), max(map(len, tests)))
                truth = [self._labels[row] for row in fold.rows]
                hits = list(map(add, hits, (yield from panel.hits(tests, truth))))
        return hits

    def _count(self, settings: Settings) -> Job[tuple[Folded, list[list[Collection[str]]]]]:
        """The folds' counts, and the features of the rows to test. The latest are kept."""
        key = settings.of_stage("features"), settings.tallies
        if not self._counted or self._counted[0] != key:
            self._counted = None
            folded = yield from count_folds(self.texts, self._labels, settings, self._split)
            bags: list[list[Collection[str]]] = []
            for rows in self._split:
                bags.append([])
                for batch in batches([self.texts[row] for row in rows], folded.extractor.stride):
                    features = map(folded.extractor.features, batch)
                    bags[-1] += map(tuple, map(set, features) if settings.tally == "presence" else features)
                    yield Progress("Reading the rows", 0, 1)
            self._counted = key, folded, bags
        return self._counted[1:]


def _shared_work(settings: Settings) -> object:
    return (settings.family, settings.tally) if settings.smoothing else settings
