"""Evaluation in one call."""

from collections.abc import Iterable
from typing import Any

from nbcore.evaluation.held_out import cross_validate, on_test_rows
from nbcore.evaluation.metrics import Metrics, measure
from nbcore.model import Model, count
from nbcore.model.documents import checked_documents
from nbcore.progress import finish
from nbcore.settings import Settings


def evaluate(
    texts: Iterable[str],
    labels: Iterable[object],
    *,
    test: tuple[Iterable[str], Iterable[object]] | None = None,
    folds: int = 5,
    seed: int = 0,
    **settings: Any,
) -> Metrics:
    """Measure these settings by cross-validation, or on `test`: other texts and their labels."""
    documents, chosen = checked_documents(texts, labels), Settings.of(**settings)
    if test is None:
        return measure(finish(cross_validate(*documents, chosen, folds, seed)))
    model = Model(chosen, finish(count(*documents, chosen)))
    return measure(finish(on_test_rows(model, *checked_documents(*test))))
