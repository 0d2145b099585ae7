"""Testing settings on their own training data, by any method of holding rows out."""

from collections.abc import Collection, Sequence

from nbcore.evaluation.folds import count_folds, count_rows, other_rows
from nbcore.evaluation.held_out import HeldOut, on_folds
from nbcore.evaluation.leave_one_out import leave_one_out, needs_refits
from nbcore.evaluation.splits import Method, sample, without
from nbcore.model import Model, count
from nbcore.model.model import require_two_classes
from nbcore.progress import Job
from nbcore.settings import Settings

# A training-set score is a side remark, not worth more work than this.
_TRAINING_ROWS = 20_000


def validate(
    texts: Sequence[str],
    labels: Sequence[str | None],
    settings: Settings,
    method: Method,
    untested: Collection[int] = (),
) -> Job[HeldOut]:
    """The `untested` rows only teach."""
    require_two_classes({label for label in set(labels) if label is not None})
    split = method.split(texts, without(labels, untested))
    if method.kind == "leave-one-out" and not needs_refits(settings, len(split)):
        return (yield from leave_one_out(texts, labels, settings, split, (yield from count(texts, labels, settings))))
    return (yield from on_folds((yield from count_folds(texts, labels, settings, split)), settings))


def cross_validate(
    texts: Sequence[str], labels: Sequence[str | None], settings: Settings, folds: int = 5, seed: int = 0
) -> Job[HeldOut]:
    return validate(texts, labels, settings, Method(folds=folds, seed=seed))


def model_that_tested(row: int, held_out: HeldOut, labels: Sequence[str | None], whole: Model) -> Job[Model]:
    """The model trained on all rows, less those that were held out with this one."""
    texts = held_out.texts
    absent = {texts[each] for each in next(fold for fold in held_out.folds if row in fold)}
    rows = [each for each, text in enumerate(texts) if text in absent]
    return Model(
        whole.settings, whole.counts - (yield from count_rows(texts, labels, rows, whole.settings, whole.extractor))
    )


def training_score(model: Model, texts: Sequence[str], labels: Sequence[str | None]) -> Job[tuple[int, int]]:
    """How many of how many rows a model gets right that it learnt from. This measures memory, not quality."""
    rows = sample(texts, other_rows(labels, ()), _TRAINING_ROWS)
    predictions = yield from model.scorer.classify([texts[row] for row in rows])
    return sum(each.label == labels[row] for row, each in zip(rows, predictions, strict=True)), len(rows)
