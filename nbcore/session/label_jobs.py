"""What the Label tab's views share.

The rows to label are `work["batch"]`, which has the shape of `work["training"]`, or else the training data's own.
A `target` is the share of automatic labels that must be right, or None to label every row.
"""

import math
from dataclasses import replace
from itertools import compress

from nbcore.labelling.results import Results, results_of
from nbcore.labelling.threshold import Tested, TradeOff, tested_rows
from nbcore.model import Counts, Model, count
from nbcore.progress import Job
from nbcore.reading import Dataset
from nbcore.session.quality_jobs import calibration, held_out
from nbcore.session.workspace import Workspace

EVERYTHING = "training batch model settings"


def slot_of(work: Workspace) -> str:
    return "batch" if work.spec.get("batch") else "training"


def rows_of(work: Workspace) -> Job[Dataset]:
    """A label that a person set in the page counts as reviewed here, on whichever screen it was set."""
    slot = slot_of(work)
    dataset = yield from work.dataset(slot)
    decided = {edit["row"] for edit in work.spec[slot].get("edits", ()) if edit["kind"] == "label"}
    return replace(dataset, reviewed=dataset.reviewed | decided)


def taught_model(work: Workspace) -> Job[Model | None]:
    """The model with every decision counted in; None until two classes have a row."""
    if not work.spec.get("model"):
        return (yield from work.model()) if len((yield from work.counts()).documents) > 1 else None
    # An opened model has no training rows for decisions to join.
    model, rows = (yield from work.model()), (yield from rows_of(work))
    if not rows.reviewed or not isinstance(model.source, Counts):
        return model
    decided = list(map(rows.reviewed.__contains__, rows.ids))
    lessons = yield from count([*compress(rows.texts, decided)], [*compress(rows.labels, decided)], model.settings)
    return Model(model.settings, model.source + lessons)


def results(work: Workspace) -> Job[Results]:
    def made() -> Job[Results]:
        model = yield from taught_model(work)
        calibrated = model and Model(model.settings, model.source, (yield from calibration(work)))
        return (yield from results_of((yield from rows_of(work)), calibrated))

    return work.cached("results", EVERYTHING, made)


def tested(work: Workspace) -> Job[list[Tested]]:
    """The training rows, each predicted without itself. Empty for an opened model, and with too few rows."""

    def made() -> Job[list[Tested]]:
        if work.spec.get("model") or not (fitted := (yield from calibration(work))):
            return []
        return (yield from tested_rows((yield from held_out(work.but(test=None, method={}))), fitted))

    return work.cached("tested", "training model settings", made)


def trade_off(work: Workspace) -> Job[TradeOff]:
    def made() -> Job[TradeOff]:
        if not work.spec.get("model"):
            rows = yield from tested(work)
            return TradeOff.of([row.certainty for row in rows], [row.right for row in rows])
        # With no rows to test on, the calibration in the model's file is taken at its word.
        found = yield from results(work)
        claims = [found.certainties[row] for row in found.unlabelled if found.confidences[row] is not None]
        return TradeOff.of(claims, claims)

    return work.cached("trade-off", EVERYTHING, made)


def threshold_for(work: Workspace, target: float | None) -> Job[float]:
    """Infinite when the target can't be met, so that every row waits."""
    if target is None:
        return 0
    cut = (yield from trade_off(work)).cut_for(target)
    return cut.threshold if cut else math.inf


def place_of(dataset: Dataset, row_id: int) -> str | None:
    """Where the user finds a row in their file; None for one added by hand."""
    origin = dataset.origin(row_id)
    return origin and origin[0].table.place(origin[1])
