"""Accuracy, and each class's precision, recall and F."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import Any

from nbcore.evaluation.held_out import HeldOut

# With fewer rows than this, one more mistake moves a score by several points.
ENOUGH_ROWS = 30


@dataclass(frozen=True)
class ClassMetrics:
    """A precision or recall of 0/0 is None."""

    hits: int
    predicted: int
    support: int

    @property
    def precision(self) -> float | None:
        return self.hits / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.hits / self.support if self.support else None

    @property
    def f(self) -> float:
        return 2 * self.hits / (self.predicted + self.support)


@dataclass(frozen=True)
class Metrics:
    confusion: Mapping[tuple[str, str | None], int]
    """Rows by true and predicted label. A row with every class ruled out is predicted None."""
    majority: str
    """The largest class in the training data: always answering this is the baseline."""
    unseen: tuple[str, ...] = ()

    @cached_property
    def classes(self) -> dict[str, ClassMetrics]:
        """Every label that was true or predicted, in order."""
        support, predicted = Counter[str](), Counter[str]()
        for (truth, guess), rows in self.confusion.items():
            support[truth] += rows
            if guess is not None:
                predicted[guess] += rows
        return {
            label: ClassMetrics(self.confusion.get((label, label), 0), predicted[label], support[label])
            for label in sorted(support | predicted)
        }

    @property
    def rows(self) -> int:
        return sum(self.confusion.values())

    @property
    def correct(self) -> int:
        return sum(metrics.hits for metrics in self.classes.values())

    @property
    def accuracy(self) -> float:
        return self.correct / self.rows

    @property
    def baseline(self) -> float:
        return self.classes[self.majority].support / self.rows if self.majority in self.classes else 0.0

    @property
    def macro_precision(self) -> float:
        return self._macro("precision")

    @property
    def macro_recall(self) -> float:
        return self._macro("recall")

    @property
    def macro_f(self) -> float:
        return self._macro("f")

    @property
    def notes(self) -> list[str]:
        """What a reader should know before trusting the figures."""
        notes = []
        if self.rows < ENOUGH_ROWS:
            notes.append(f"{self.rows} rows are too few to judge by: other rows could give very different figures.")
        if self.unseen:
            names = ", ".join(self.unseen[:10]) + (" and others" if len(self.unseen) > 10 else "")
            notes.append(f"{names} can't be tested, with no other text to learn from. Those rows count as errors.")
        return notes

    def to_json(self) -> dict[str, Any]:
        overall = ("rows", "correct", "accuracy", "baseline", "macro_precision", "macro_recall", "macro_f", "notes")
        columns = [*self.classes, None]
        return {
            **{name: getattr(self, name) for name in overall},
            "classes": {
                label: {name: getattr(metrics, name) for name in ("precision", "recall", "f", "support")}
                for label, metrics in self.classes.items()
            },
            "confusion": [[self.confusion.get((truth, guess), 0) for guess in columns] for truth in self.classes],
        }

    def _macro(self, name: str) -> float:
        return fsum(getattr(metrics, name) or 0 for metrics in self.classes.values()) / len(self.classes)


def measure(held_out: HeldOut) -> Metrics:
    guesses = (prediction.label for prediction in held_out.predictions)
    majority = max(sorted(held_out.trained_on), key=held_out.trained_on.__getitem__)
    return Metrics(Counter(zip(held_out.truth, guesses, strict=True)), majority, tuple(sorted(held_out.unseen)))
