"""Holding rows out: the predictions, all that is measured on them, and the calibration."""

from collections.abc import Collection
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

from nbcore.errors import InputError
from nbcore.evaluation.curves import Curves, Point, training_score
from nbcore.evaluation.metrics import Metrics, measure
from nbcore.evaluation.reliability import Reliability, cross_fitted_reliability, reliability, top_posterior
from nbcore.model import Model
from nbcore.probability.calibration import Calibration
from nbcore.progress import Job, Progress
from nbcore.reading import Dataset, respelled
from nbcore.training import CountedRows, CountingLearner, HeldOut, Method, on_test_rows
from nbcore.training.calibrating import calibrate
from nbcore.training.held_out import ENOUGH_ROWS
from nbcore.training.splits import PLENTY
from nbcore.work.model import counts_of, dataset_of, for_counting, model_of
from nbcore.work.workspace import Workspace, cached


def method_of(work: Workspace) -> Method | None:
    """How training rows are held out; None when the test data is used, as it is unless a kind is chosen."""
    if work.opened:
        return None
    chosen: dict[str, Any] = {"kind": "test", **work.method}
    if chosen["kind"] == "test":
        if work.data("test"):
            return None
        chosen["kind"] = "folds"
    return Method(**chosen)


class Reviewed(NamedTuple):
    """The training rows that got their label in a review, for which they were picked as the hardest."""

    rows: Collection[int]
    tested: bool
    """True when too few other rows have a label to measure by."""

    @property
    def untested(self) -> Collection[int]:
        return () if self.tested else self.rows


def reviewed(work: Workspace) -> Job[Reviewed]:
    data = yield from dataset_of(work)
    if not data.reviewed:
        return Reviewed((), tested=False)
    labelled = [row for row, label in enumerate(data.labels) if label is not None]
    rows = {row for row in labelled if data.ids[row] in data.reviewed}
    others = {data.texts[row] for row in labelled if row not in rows}
    return Reviewed(rows, tested=len(others) < ENOUGH_ROWS or len(rows) > 0.9 * len(labelled))


def rechecked(work: Workspace) -> set[int]:
    """The ids of the training rows that had a label, and that a person looked at again as the model disputed it."""
    return {edit["row"] for edit in work.edits("training") if edit["kind"] == "label" and edit.get("checked")}


def tested_data(work: Workspace) -> Job[Dataset]:
    """The rows that the work's method tests on."""
    return dataset_of(work) if method_of(work) else _test_data(work)


def _test_data(work: Workspace) -> Job[Dataset]:
    """The test data, with its labels spelt as the model spells them."""
    if not work.data("test"):
        raise InputError("This model came without its training rows. Add labelled test data to measure it.")
    data, model = (yield from dataset_of(work, "test")), (yield from model_of(work))
    return replace(data, labels=respelled(data.labels, like=model.labels))


def held_out(work: Workspace) -> Job[HeldOut]:
    """Predictions by the work's method. Their rows are positions in `tested_data(work)`."""
    return held_out_by(work, method_of(work))


@cached(keep=3)
def held_out_by(work: Workspace, method: Method | None) -> Job[HeldOut]:
    if method:
        return (yield from (yield from _learner(work)).test(method))
    data, model = (yield from _test_data(work)), (yield from model_of(work))
    training = Dataset.of([], []) if work.opened else (yield from dataset_of(work))
    return (yield from on_test_rows(model, data.texts, data.labels, compress(training.texts, training.labels)))


def _learner(work: Workspace) -> Job[CountingLearner]:
    counted, picked = (yield from _counted_rows(for_counting(work))), (yield from reviewed(work))
    return CountingLearner(counted, work.settings, picked.untested)


@cached()
def _counted_rows(work: Workspace) -> Job[CountedRows]:
    data = yield from dataset_of(work)
    return CountedRows(data.texts, data.labels, work.settings, (yield from counts_of(work)))


@cached(keep=1)
def model_tested_on(work: Workspace, row: int) -> Job[Model]:
    """The very model that was tested on this row of `tested_data(work)`."""
    if not method_of(work):
        return (yield from model_of(work))
    fold = next(fold for fold in (yield from held_out(work)).folds if row in fold)
    model = yield from (yield from _learner(work)).train_without(fold)
    if len(model.labels) < 2:
        raise InputError("Without this text, fewer than two classes were left to choose from. Add more rows.")
    return model


@cached(keep=8)
def metrics_of(work: Workspace) -> Job[Metrics]:
    return measure((yield from held_out(work)))


@cached()
def score_on_training(work: Workspace) -> Job[tuple[int, int]]:
    """How many of its own training rows the model gets right, and of how many."""
    return (yield from training_score((yield from model_of(work)), (yield from _learner(work))))


@cached(keep=6)
def curve_points(work: Workspace, name: str, method: Method) -> Job[list[Point]]:
    return (yield from Curves((yield from _learner(work)), work.settings, method).named(name))


class Ranked(NamedTuple):
    confidence: float | None
    posterior: float | None
    place: int
    """Among the held-out predictions."""


@cached()
def most_confident(work: Workspace, cell: tuple[str, str | None] | None, calibrated: bool) -> Job[list[Ranked]]:
    """The held-out rows with this true and predicted label, or else all mistakes. The most confident come first."""
    predicted = yield from held_out(work)
    fitted = (yield from calibration_of(work)) if calibrated else None
    found = []
    for place, (truth, prediction) in enumerate(zip(predicted.truth, predicted.predictions, strict=True)):
        if (truth, prediction.label) == tuple(cell) if cell else truth != prediction.label:
            posterior = None if prediction.label is None else top_posterior(prediction)
            found.append(Ranked(prediction.confidence_by(fitted), posterior, place))
        if place % 500 == 0:
            yield Progress("Finding the texts", place, len(predicted.rows))
    return sorted(found, key=lambda each: (-(each.confidence or 0), -(each.posterior or 0)))


@cached(keep=8)
def calibration_of(work: Workspace) -> Job[Calibration | None]:
    """None with too few rows. It never depends on the method or the test data."""
    if work.opened:
        return (yield from model_of(work)).calibration
    learner = yield from _learner(work)
    # The quality figures need the same predictions, unless the data is so big that a sample of them will do.
    fits = len(learner.sizes) > 1 and learner.sizes.total() <= 5 * PLENTY
    predicted = (yield from held_out_by(work, Method())) if fits and method_of(work.untracked()) == Method() else None
    return (yield from calibrate(learner, predicted))


@cached()
def calibrated_model(work: Workspace) -> Job[Model]:
    """The work's model, whose predictions have a `confidence` and whose file holds the calibration."""
    model = yield from model_of(work)
    return model if work.opened else Model(model.settings, model.source, (yield from calibration_of(work)))


@cached()
def reliability_of(work: Workspace) -> Job[Reliability]:
    predicted = yield from held_out(work)
    if method_of(work):
        return (yield from cross_fitted_reliability(predicted))
    fitted = yield from calibration_of(work)
    return (yield from reliability(predicted, lambda one: one.confidence_by(fitted)))
