"""Predictions for labelled rows, each made by a model that never saw that row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from nbcore.errors import InputError
from nbcore.evaluation.folds import Folded, count_folds
from nbcore.evaluation.splits import Method
from nbcore.model import Counts, Model, Prediction
from nbcore.model.model import require_two_classes
from nbcore.model.scorer import Scorer
from nbcore.progress import Job, Progress, part_of
from nbcore.settings import Settings


@dataclass(frozen=True)
class HeldOut:
    """`rows`, `truth` and `predictions` run in parallel. A row is a position in `texts`."""

    texts: Sequence[str]
    rows: Sequence[int]
    truth: Sequence[str]
    predictions: Sequence[Prediction]
    trained_on: Mapping[str, float]
    """The size of each class in the training data."""
    folds: Sequence[Sequence[int]] = ()
    """The rows that were held out together; none for a test file."""
    unseen: frozenset[str] = frozenset()
    """Labels that some row had to be tested without, so that it could only be wrong."""


def cross_validate(
    texts: Sequence[str], labels: Sequence[str | None], settings: Settings, folds: int = 5, seed: int = 0
) -> Job[HeldOut]:
    require_two_classes({label for label in set(labels) if label is not None})
    folded = yield from count_folds(texts, labels, settings, Method(folds=folds, seed=seed).split(texts, labels))
    return (yield from on_folds(folded, settings))


def on_folds(folded: Folded, settings: Settings) -> Job[HeldOut]:
    predictions: list[Prediction] = []
    unseen = set[str]()
    for number, fold in enumerate(folded.folds):
        step = Progress("Testing on held-out rows", number, len(folded.folds))
        rest = folded.everything - fold.counts
        unseen |= fold.counts.documents.keys() - rest.documents.keys()
        yield step
        scorer = Scorer(rest.estimates(settings), folded.extractor, settings.tally == "presence")
        predictions += yield from part_of(scorer.classify(list(map(folded.texts.__getitem__, fold.rows))), step)
    split = [fold.rows for fold in folded.folds]
    rows = [row for fold in split for row in fold]
    truth = cast(list[str], list(map(folded.labels.__getitem__, rows)))
    return HeldOut(folded.texts, rows, truth, predictions, folded.everything.documents, split, frozenset(unseen))


def on_test_rows(model: Model, texts: Sequence[str], labels: Sequence[str | None]) -> Job[HeldOut]:
    labelled = {row: label for row, label in enumerate(labels) if label is not None}
    if not labelled:
        raise InputError("The test data has no labels to check predictions against. Choose its label column.")
    predictions = yield from model.scorer.classify([texts[row] for row in labelled])
    truth, source = list(labelled.values()), model.source
    sizes = source.documents if isinstance(source, Counts) else source.classes
    trained_on = {label: float(size) for label, size in sizes.items()}
    return HeldOut(texts, list(labelled), truth, predictions, trained_on, (), frozenset(truth) - set(model.labels))
