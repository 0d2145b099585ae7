"""Accuracy, and each class's precision, recall and F, with their intervals."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import fsum, sqrt
from typing import Any, NamedTuple

from nbcore.training.held_out import ENOUGH_ROWS, HeldOut
from nbcore.wording import counted, listed

# Standard errors either side of a 95% interval.
Z_95 = 1.959964


class Interval(NamedTuple):
    """The range in which a figure would probably lie on endless rows of the same kind."""

    low: float
    high: float


def wilson(share: float, rows: float) -> Interval:
    """Wilson's 95% interval, which stays honest with few rows and near 0 or 1.

    >>> [round(end, 3) for end in wilson(1, 10)]
    [0.722, 1.0]
    """
    return Interval(min(wilson_bound(share, rows, -Z_95), share), max(wilson_bound(share, rows, Z_95), share))


def wilson_bound(share: float, rows: float, errors: float) -> float:
    """One end of the interval: this many standard errors above the share, or below it if negative."""
    spread = sqrt(max(rows * share * (1 - share), 0) + errors**2 / 4)
    return min(max(share + errors * (errors * (0.5 - share) + spread) / (rows + errors**2), 0.0), 1.0)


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

    @property
    def f_interval(self) -> Interval:
        """F is 2J / (1 + J), where J, the hits' share of the rows that concern this class, is a plain proportion."""
        concerned = self.predicted + self.support - self.hits
        return Interval(*(2 * end / (1 + end) for end in wilson(self.hits / concerned, concerned)))


@dataclass(frozen=True)
class Metrics:
    confusion: Mapping[tuple[str, str | None], int]
    """Rows by true and predicted label. A row with every class ruled out is predicted None."""
    majority: str
    """The largest class in the training data: always answering this is the baseline."""
    unseen: tuple[str, ...]
    """The labels that could only be predicted wrongly."""
    notes: tuple[str, ...]
    """What a reader should know before trusting the figures."""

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
    def accuracy_interval(self) -> Interval:
        return wilson(self.accuracy, self.rows)

    @property
    def baseline_correct(self) -> int:
        return self.classes[self.majority].support if self.majority in self.classes else 0

    @property
    def baseline(self) -> float:
        return self.baseline_correct / self.rows

    @property
    def macro_precision(self) -> float:
        return self.summed("precision") / len(self.classes)

    @property
    def macro_recall(self) -> float:
        return self.summed("recall") / len(self.classes)

    @property
    def macro_f(self) -> float:
        return self.summed("f") / len(self.classes)

    @property
    def macro_f_interval(self) -> Interval:
        """Wilson's interval, for as many rows as would give a proportion the variance that macro F has."""
        classes, macro_f = self.classes, self.macro_f

        def influence(truth: str, guess: str | None) -> float:
            """How much one more such row would move macro F (the delta method)."""
            sides = [classes[label] for label in (truth, guess) if label is not None]
            return fsum(((truth == guess) - side.f) / (side.predicted + side.support) for side in sides) / len(classes)

        variance = fsum(rows * influence(*cell) ** 2 for cell, rows in self.confusion.items())
        return wilson(macro_f, min(self.rows, macro_f * (1 - macro_f) / variance) if variance else self.rows)

    def to_json(self) -> dict[str, Any]:
        overall = ("rows", "correct", "accuracy", "accuracy_interval", "baseline", "majority")
        macro = ("macro_precision", "macro_recall", "macro_f", "macro_f_interval")
        each = ("precision", "recall", "f", "support", "f_interval", "hits", "predicted")
        columns = [*self.classes, None]
        return {
            **{name: getattr(self, name) for name in (*overall, *macro, "notes")},
            "classes": {
                label: {name: getattr(metrics, name) for name in each} for label, metrics in self.classes.items()
            },
            "confusion": [[self.confusion.get((truth, guess), 0) for guess in columns] for truth in self.classes],
        }

    def summed(self, name: str) -> float:
        """Over the classes. An undefined precision or recall counts as 0."""
        return fsum(getattr(metrics, name) or 0 for metrics in self.classes.values())


def measure(held_out: HeldOut) -> Metrics:
    guesses = (prediction.label for prediction in held_out.predictions)
    majority = max(sorted(held_out.trained_on), key=held_out.trained_on.__getitem__)
    confusion = Counter(zip(held_out.truth, guesses, strict=True))
    return Metrics(confusion, majority, tuple(held_out.unseen), tuple(_notes(held_out, confusion)))


def _notes(held_out: HeldOut, confusion: Mapping[tuple[str, str | None], int]) -> Iterator[str]:
    rows, unseen = len(held_out.rows), listed(held_out.unseen)
    if rows < ENOUGH_ROWS:
        one_each = 1 < len(held_out.folds) == len(set(held_out.observations)) < 5
        each = f" Each {held_out.noun} was a fold of its own." * one_each
        yield f"Too few to judge by: with {counted(rows, 'row')}, other rows could give very different figures.{each}"
    if unseen and held_out.folds:
        kind = "Class" if len(held_out.unseen) == 1 else "Classes"
        yield (
            f"{kind} {unseen} can't be tested: no other {held_out.noun} was left to learn from. "
            "Those rows count as errors."
        )
    elif unseen:
        yield f"The model never saw {unseen} in training. Those test rows count as errors."
    if held_out.repeats:
        yield (
            f"The training data holds the very text of {held_out.repeats:,} of the {counted(rows, 'test row')}. "
            "Such rows are not held out, and can flatter the figures."
        )
    if ruled_out := sum(count for (_, guess), count in confusion.items() if guess is None):
        yield f"Every class was ruled out for {counted(ruled_out, 'row')}. Such a row counts as an error."
