"""Predictions for labelled rows, each made by a model that never saw that row."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from nbcore.errors import InputError
from nbcore.evaluation.folds import Folded
from nbcore.model import Counts, Model, Prediction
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
    repeats: int = 0
    """How many rows of a test file have the text of a training row."""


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


def on_test_rows(
    model: Model, texts: Sequence[str], labels: Sequence[str | None], learnt: Iterable[str] = ()
) -> Job[HeldOut]:
    """`learnt` are the training texts, where they are known."""
    labelled = {row: label for row, label in enumerate(labels) if label is not None}
    if not labelled:
        raise InputError("The test data has no labels to check predictions against. Choose its label column.")
    tested = [texts[row] for row in labelled]
    predictions = yield from model.scorer.classify(tested)
    truth, source = list(labelled.values()), model.source
    sizes = source.documents if isinstance(source, Counts) else source.classes
    trained_on = {label: float(size) for label, size in sizes.items()}
    unseen, repeats = frozenset(truth) - set(model.labels), sum(map(set(learnt).__contains__, tested))
    return HeldOut(texts, list(labelled), truth, predictions, trained_on, (), unseen, repeats)
