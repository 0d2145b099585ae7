"""Predictions for labelled rows, each made by a model that never saw that row."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import cast

from nbcore.errors import InputError
from nbcore.inputs import require_two_classes
from nbcore.model import Classifier, Prediction
from nbcore.numbers import Amount
from nbcore.progress import Job, Progress, part_of
from nbcore.reading.rows import fields_of, inputs_in, words_of
from nbcore.training.splits import Method, Split, labelled_rows, observations, without

# With fewer rows than this, one more mistake moves a score by several points.
ENOUGH_ROWS = 30


@dataclass(frozen=True)
class HeldOut:
    """`rows`, `truth` and `predictions` run in parallel. A row is a position in `texts` and `labels`."""

    texts: Sequence[str]
    labels: Sequence[str | None]
    rows: Sequence[int]
    predictions: Sequence[Prediction]
    trained_on: Mapping[str, Amount]
    """The size of each class in the training data."""
    folds: Split = ()
    """The rows that were held out together; none for a test file."""
    repeats: int = 0
    """How many rows of a test file have the text of a training row."""

    @cached_property
    def truth(self) -> Sequence[str]:
        return cast(list[str], list(map(self.labels.__getitem__, self.rows)))

    @cached_property
    def observations(self) -> Sequence[str]:
        return observations(self.texts, self.labels)

    @property
    def noun(self) -> str:
        """What one observation is called."""
        return "text" if "text" in inputs_in(self.texts) else "row"

    @cached_property
    def unseen(self) -> list[str]:
        """The labels that the model which was tested on them did not have, so that it could only be wrong."""
        # A model lacks a class only if all of its rows were held out together, so any one of them tells.
        examples = dict(zip(self.truth, self.predictions, strict=True))
        return sorted(label for label, prediction in examples.items() if label not in prediction.labels)


class Learner(ABC):
    """Labelled rows and a way to learn from them. Evaluation asks it one thing: train without these, and predict them.

    `train_without` is all that a new way of learning has to supply. The `untested` rows only teach.
    """

    def __init__(self, texts: Sequence[str], labels: Sequence[str | None], untested: Collection[int] = ()) -> None:
        self.texts, self.labels, self.untested = texts, labels, untested

    @abstractmethod
    def train_without(self, rows: Sequence[int]) -> Job[Classifier]:
        """A model of all the other rows."""

    def left_out_with(self, fold: Sequence[int]) -> Sequence[int]:
        """A fold's rows, and any others with the same texts. A split keeps those together, but for untested ones."""
        if not self.untested:
            return fold
        held = set(map(self.observations.__getitem__, fold))
        return [row for row, each in enumerate(self.observations) if each in held]

    @cached_property
    def observations(self) -> Sequence[str]:
        return observations(self.texts, without(self.labels, self.untested))

    @cached_property
    def sizes(self) -> Counter[str]:
        return Counter(filter(None, self.labels))

    @property
    def testable(self) -> Sequence[str | None]:
        """The labels, with those of the untested rows blanked."""
        require_two_classes(self.sizes)
        return without(self.labels, self.untested)

    def test(self, method: Method) -> Job[HeldOut]:
        return self.test_on(method.split(self.observations, self.testable), one_by_one=method.kind == "leave-one-out")

    def test_on(self, split: Split, one_by_one: bool = False) -> Job[HeldOut]:
        """With `one_by_one`, each fold has the rows of a single observation."""
        predictions = yield from (self._predict_one_by_one if one_by_one else self._predict)(split)
        return HeldOut(self.texts, self.labels, list(chain.from_iterable(split)), predictions, self.sizes, split)

    def _predict(self, split: Split) -> Job[list[Prediction]]:
        predictions: list[Prediction] = []
        for number, fold in enumerate(split):
            step = Progress("Testing on held-out rows", number, len(split))
            model = yield from part_of(self.train_without(self.left_out_with(fold)), step)
            yield step
            predictions += yield from part_of(model.predict(list(map(self.texts.__getitem__, fold))), step)
        return predictions

    def _predict_one_by_one(self, split: Split) -> Job[list[Prediction]]:
        return self._predict(split)


def on_test_rows(
    model: Classifier, texts: Sequence[str], labels: Sequence[str | None], learnt: Iterable[str] = ()
) -> Job[HeldOut]:
    """`learnt` are the training texts, where they are known."""
    if not (rows := labelled_rows(labels)):
        raise InputError("The test data has no labels to check predictions against. Choose its label column.")
    require_two_classes(model.labels)
    tested = [texts[row] for row in rows]
    predictions = yield from model.predict(tested)
    seen = set(words_of(list(learnt)))
    if fields_of(texts):  # rows with no text are not copies, however alike their cells
        seen.discard("")
    repeats = sum(map(seen.__contains__, words_of(tested)))
    return HeldOut(texts, labels, rows, predictions, model.sizes, repeats=repeats)
