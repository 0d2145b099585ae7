"""Predictions for labelled rows, each made by a model that never saw that row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from nbcore.errors import InputError
from nbcore.evaluation.splits import deal
from nbcore.features import Extractor
from nbcore.model import Model, Prediction, count
from nbcore.model.counts import total
from nbcore.model.model import require_two_classes
from nbcore.model.scorer import Scorer
from nbcore.progress import Job, Progress, part_of
from nbcore.settings import Settings


@dataclass(frozen=True)
class HeldOut:
    """`rows`, `truth` and `predictions` run in parallel. A row is a position among the texts that were tested."""

    rows: Sequence[int]
    truth: Sequence[str]
    predictions: Sequence[Prediction]
    trained_on: Mapping[str, int]
    """Each class's documents in the training data."""
    folds: Sequence[Sequence[int]] = ()
    """The rows that were held out together; none for a test file."""
    unseen: frozenset[str] = frozenset()
    """Labels that some row had to be tested without, so that it could only be wrong."""


def cross_validate(
    texts: Sequence[str], labels: Sequence[str | None], settings: Settings, folds: int = 5, seed: int = 0
) -> Job[HeldOut]:
    """Each fold is counted once, and its model is all the counts minus its own."""
    require_two_classes({label for label in set(labels) if label is not None})
    dealt = deal(texts, labels, folds, seed)
    fold_texts = [[texts[row] for row in fold] for fold in dealt]
    fold_labels = [cast(list[str], [labels[row] for row in fold]) for fold in dealt]
    extractor = Extractor(settings)

    def step(done: int) -> Progress:
        return Progress("Testing on held-out rows", done, 2 * len(dealt))

    parts = []
    for number, documents in enumerate(zip(fold_texts, fold_labels, strict=True)):
        parts.append((yield from part_of(count(*documents, settings, extractor), step(number))))
    everything = total(parts)
    predictions: list[Prediction] = []
    unseen = set[str]()
    for number, part in enumerate(parts):
        rest = everything - part
        unseen |= part.documents.keys() - rest.documents.keys()
        scorer = Scorer(rest.estimates(settings), extractor, settings.tally == "presence")
        predictions += yield from part_of(scorer.classify(fold_texts[number]), step(len(dealt) + number))
    rows = [row for fold in dealt for row in fold]
    truth = [label for fold in fold_labels for label in fold]
    return HeldOut(rows, truth, predictions, everything.documents, dealt, frozenset(unseen))


def on_test_rows(model: Model, texts: Sequence[str], labels: Sequence[str | None]) -> Job[HeldOut]:
    labelled = {row: label for row, label in enumerate(labels) if label is not None}
    if not labelled:
        raise InputError("The test data has no labels to check predictions against. Choose its label column.")
    predictions = yield from model.scorer.classify([texts[row] for row in labelled])
    truth = list(labelled.values())
    return HeldOut(list(labelled), truth, predictions, model.counts.documents, (), frozenset(truth) - set(model.labels))
