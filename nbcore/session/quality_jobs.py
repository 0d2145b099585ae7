"""Held-out predictions and the calibration, shared by every view that needs them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.evaluation.calibrating import calibrate
from nbcore.evaluation.folds import Folded, count_folds
from nbcore.evaluation.held_out import HeldOut, on_folds, on_test_rows
from nbcore.evaluation.leave_one_out import leave_one_out, needs_refits
from nbcore.evaluation.metrics import ENOUGH_ROWS, Metrics, measure
from nbcore.evaluation.splits import PLENTY, Method, without
from nbcore.evaluation.validation import model_that_tested
from nbcore.model import Model
from nbcore.model.calibration import Calibration
from nbcore.model.model import require_two_classes
from nbcore.progress import Job
from nbcore.reading import Dataset, respelled
from nbcore.session.workspace import Workspace

EVERYTHING = "training test model settings method"


class Reviewed(NamedTuple):
    """The training rows that got their label in a review, for which they were picked as the hardest."""

    rows: Collection[int]
    tested: bool
    """True when too few other rows have a label to measure by."""

    @property
    def untested(self) -> Collection[int]:
        return () if self.tested else self.rows


def method(work: Workspace) -> Method | None:
    """How training rows are held out; None when the test data is used, as it is unless a kind is chosen."""
    chosen = work.spec.get("method") or {}
    kind = chosen.get("kind", "test")
    if work.spec.get("model") or (kind == "test" and work.spec.get("test")):
        return None
    return Method(**{**chosen, "kind": "folds" if kind == "test" else kind})


def model_tested_on(work: Workspace, row: int) -> Job[Model]:
    """The very model that was tested on this row of `tested_data(work)`."""

    def rebuilt() -> Job[Model]:
        model, data = (yield from work.model()), (yield from tested_data(work))
        if method(work):
            model = yield from model_that_tested(row, (yield from held_out(work)), data.labels, model)
            if len(model.labels) < 2:
                raise InputError("Without this text, fewer than two classes were left to choose from. Add more rows.")
        return model

    return work.cached("model tested on", EVERYTHING, rebuilt, row, keep=1)


def held_out(work: Workspace) -> Job[HeldOut]:
    """Predictions by the work's method. Their rows are positions in `tested_data(work)`."""

    def predicted() -> Job[HeldOut]:
        chosen, data = method(work), (yield from tested_data(work))
        if chosen is None:
            learnt: Iterable[str] = ()
            if not work.spec.get("model"):
                training = yield from work.dataset()
                learnt = compress(training.texts, training.labels)
            return (yield from on_test_rows((yield from work.model()), data.texts, data.labels, learnt))
        if chosen.kind == "leave-one-out":
            split = yield from _split(work, chosen)
            if not needs_refits(work.settings, len(split)):
                return (
                    yield from leave_one_out(data.texts, data.labels, work.settings, split, (yield from work.counts()))
                )
        return (yield from on_folds((yield from _folded(work, chosen)), work.settings))

    return work.cached("held out", EVERYTHING, predicted, keep=3)


def metrics(work: Workspace) -> Job[Metrics]:
    def measured() -> Job[Metrics]:
        return measure((yield from held_out(work)))

    return work.cached("metrics", EVERYTHING, measured, keep=8)


def tested_data(work: Workspace) -> Job[Dataset]:
    """The test data, with its labels spelt as the model spells them; or the training data, if rows are held out."""
    if method(work):
        return (yield from work.dataset())
    if not work.spec.get("test"):
        raise InputError("This model came without its training rows. Add labelled test data to measure it.")
    data, model = (yield from work.dataset("test")), (yield from work.model())
    return replace(data, labels=respelled(data.labels, like=model.labels))


def calibration(work: Workspace) -> Job[Calibration | None]:
    """None with too few rows. It never depends on the method or the test data."""

    def fitted() -> Job[Calibration | None]:
        if work.spec.get("model"):
            return (yield from work.model()).calibration
        data, counts, picked = (yield from work.dataset()), (yield from work.counts()), (yield from reviewed(work))
        # The quality figures need the same predictions, unless the data is so big that a sample of them will do.
        shared = method(work) == Method() and len(counts.documents) > 1 and sum(counts.documents.values()) <= 5 * PLENTY
        predicted = (yield from held_out(work)) if shared else None
        return (yield from calibrate(data.texts, data.labels, work.settings, counts, picked.untested, predicted))

    return work.cached("calibration", "training model settings", fitted, keep=8)


def calibrated_model(work: Workspace) -> Job[Model]:
    """The work's model, whose predictions have a `confidence` and whose file holds the calibration."""

    def made() -> Job[Model]:
        model = yield from work.model()
        return model if work.spec.get("model") else Model(model.settings, model.source, (yield from calibration(work)))

    return work.cached("calibrated model", "training model settings", made)


def reviewed(work: Workspace) -> Job[Reviewed]:
    data = yield from work.dataset()
    if not data.reviewed:
        return Reviewed((), tested=False)
    labelled = [row for row, label in enumerate(data.labels) if label is not None]
    rows = {row for row in labelled if data.ids[row] in data.reviewed}
    others = {data.texts[row] for row in labelled if row not in rows}
    return Reviewed(rows, tested=len(others) < ENOUGH_ROWS or len(rows) > 0.9 * len(labelled))


def _split(work: Workspace, chosen: Method) -> Job[list[list[int]]]:
    data = yield from work.dataset()
    require_two_classes((yield from work.counts()).documents)
    return chosen.split(data.texts, without(data.labels, (yield from reviewed(work)).untested))


def _folded(work: Workspace, chosen: Method) -> Job[Folded]:
    settings = work.settings

    def counted() -> Job[Folded]:
        data, split = (yield from work.dataset()), (yield from _split(work, chosen))
        return (yield from count_folds(data.texts, data.labels, settings, split, (yield from work.counts())))

    features = settings.of_stage("features").changes()
    return work.cached("folds", "training", counted, vars(chosen), features, settings.tallies)
