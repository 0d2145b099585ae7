"""Held-out accuracy against the amount of training data, the smoothing and the size of the vocabulary."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from nbcore.evaluation.folds import Folded, count_folds, count_rows, other_rows
from nbcore.evaluation.held_out import on_folds
from nbcore.evaluation.intervals import wilson
from nbcore.evaluation.metrics import measure
from nbcore.evaluation.splits import Method, sample, shuffled, without
from nbcore.features import Extractor
from nbcore.model import Counts
from nbcore.model.model import require_two_classes
from nbcore.model.scorer import Scorer
from nbcore.progress import Job, Progress, part_of
from nbcore.settings import Settings

_SMOOTHING = [Fraction(value) for value in ["0.001", "0.003", "0.01", "0.03", "0.1", "0.3", "1", "3", "10"]]
_VOCABULARY = [digit * 10**power for power in range(1, 7) for digit in (1, 3)]
_HALVINGS = 6


class Point(NamedTuple):
    x: float
    correct: int
    rows: int
    training_accuracy: float | None = None
    """On a learning curve: on the rows that were learnt."""

    @property
    def accuracy(self) -> float:
        return self.correct / self.rows

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "accuracy": self.accuracy, "interval": wilson(self.accuracy, self.rows)}


@dataclass(frozen=True)
class Curves:
    """Always on folds of the training data, so that choosing settings by a curve leaves a test file unused."""

    texts: Sequence[str]
    labels: Sequence[str | None]
    settings: Settings
    method: Method
    untested: Collection[int] = ()

    def named(self, name: str) -> Job[list[Point]]:
        return CURVES[name](self)

    def smoothing(self) -> Job[list[Point]]:
        values = sorted({*_SMOOTHING, self.settings.smoothing})
        folded = yield from count_folds(self.texts, self.labels, self.settings, self._split())
        return (yield from _sweep(folded, {float(value): self.settings.but(smoothing=value) for value in values}))

    def vocabulary(self) -> Job[list[Point]]:
        """The best features are chosen anew in each fold. The last point keeps them all."""
        folded = yield from count_folds(self.texts, self.labels, self.settings.but(keep_best=1), self._split())
        unselected = self.settings.changed(keep_best=0)
        whole = len(folded.everything.estimates(unselected).vocabulary)
        sizes = sorted(size for size in {*_VOCABULARY, self.settings.keep_best} if 0 < size < whole)
        return (
            yield from _sweep(folded, {size: self.settings.but(keep_best=size) for size in sizes} | {whole: unselected})
        )

    def learning(self) -> Job[list[Point]]:
        """Each fold is tested by models of all, half, a quarter and so on of the other rows. `x` is their mean size."""
        texts, labels, split = self.texts, self.labels, self._split()
        labelled, extractor = other_rows(labels, ()), Extractor(self.settings)
        rank = {text: at for at, text in enumerate(shuffled(list({texts[row] for row in labelled}), seed=-3))}
        labelled.sort(key=lambda row: (rank[texts[row]], labels[row]))
        halvings = [times for times in range(_HALVINGS, 0, -1) if len(labelled) >> times >= 4] + [0]
        tallies: dict[int, list[tuple[int, ...]]] = {times: [] for times in halvings}
        for number, fold in enumerate(split):
            absent = {texts[row] for row in fold}
            others = [row for row in labelled if texts[row] not in absent]
            counts, done = Counts({}, {tally: {} for tally in self.settings.tallies}), 0
            for step, times in enumerate(halvings):
                progress = Progress("Training on more and more rows", number + step / len(halvings), len(split))
                size = len(others) >> times
                counts += yield from part_of(
                    count_rows(texts, labels, others[done:size], self.settings, extractor), progress
                )
                done, seen = size, sample(texts, others[:size], 1000)
                scorer = Scorer(counts.estimates(self.settings), extractor, self.settings.tally == "presence")
                right = yield from part_of(self._right(scorer, [*fold, *seen]), progress)
                tallies[times].append((size, sum(right[: len(fold)]), len(fold), sum(right[len(fold) :]), len(seen)))
        sums = [map(sum, zip(*tally, strict=True)) for tally in tallies.values()]
        return [
            Point(round(size / len(split)), hits, rows, recalled / max(seen, 1))
            for size, hits, rows, recalled, seen in sums
        ]

    def _split(self) -> list[Sequence[int]]:
        require_two_classes({label for label in set(self.labels) if label is not None})
        return self.method.bounded_split(self.texts, without(self.labels, self.untested))

    def _right(self, scorer: Scorer, rows: Sequence[int]) -> Job[list[bool]]:
        predictions = yield from scorer.classify([self.texts[row] for row in rows])
        return [each.label == self.labels[row] for row, each in zip(rows, predictions, strict=True)]


CURVES: dict[str, Callable[[Curves], Job[list[Point]]]] = {
    "learning": Curves.learning,
    "smoothing": Curves.smoothing,
    "vocabulary": Curves.vocabulary,
}


def _sweep(folded: Folded, settings: dict[float, Settings]) -> Job[list[Point]]:
    points: list[Point] = []
    for x, chosen in settings.items():
        progress = Progress("Trying each value", len(points), len(settings))
        metrics = measure((yield from part_of(on_folds(folded, chosen), progress)))
        points.append(Point(x, metrics.correct, metrics.rows))
    return points
