"""Held-out predictions and the calibration, shared by every view that needs them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.evaluation.metrics import Metrics, measure
from nbcore.model import Model
from nbcore.probability.calibration import Calibration
from nbcore.progress import Job
from nbcore.reading import Dataset, respelled
from nbcore.session.workspace import Workspace
from nbcore.training import CountedRows, CountingLearner, HeldOut, Method, on_test_rows
from nbcore.training.calibrating import calibrate
from nbcore.training.held_out import ENOUGH_ROWS
from nbcore.training.splits import PLENTY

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
        model = yield from work.model()
        if method(work):
            fold = next(fold for fold in (yield from held_out(work)).folds if row in fold)
            model = yield from (yield from learner(work)).train_without(fold)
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
        return (yield from (yield from learner(work)).test(chosen))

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
        counts = yield from work.counts()
        # The quality figures need the same predictions, unless the data is so big that a sample of them will do.
        shared = method(work) == Method() and len(counts.documents) > 1 and sum(counts.documents.values()) <= 5 * PLENTY
        predicted = (yield from held_out(work)) if shared else None
        return (yield from calibrate((yield from learner(work)), predicted))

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


def learner(work: Workspace) -> Job[CountingLearner]:
    settings = work.settings

    def counted() -> Job[CountedRows]:
        data = yield from work.dataset()
        return CountedRows(data.texts, data.labels, settings, (yield from work.counts()))

    features = settings.of_stage("features").changes()
    rows = yield from work.cached("folds", "training", counted, features, settings.tallies)
    return CountingLearner(rows, settings, (yield from reviewed(work)).untested)
