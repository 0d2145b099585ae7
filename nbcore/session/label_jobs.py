"""What the Label tab's views share.

The rows to label are `work["batch"]`, which has the shape of `work["training"]`, or else the training data's own.
A `target` is the share of automatic labels that must be right, or None to label every row.
"""

import math
from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import compress
from typing import Any

from nbcore.labelling.novelty import novelty
from nbcore.labelling.results import Results, results_of
from nbcore.labelling.threshold import Tested, TradeOff, tested_rows
from nbcore.model import Counts, Model, count
from nbcore.progress import Job
from nbcore.reading import Dataset, apply_edits, combine, read_for_labelling
from nbcore.session.quality_jobs import calibration, held_out
from nbcore.session.workspace import Workspace

EVERYTHING = "training batch model settings"


def slot_of(work: Workspace) -> str:
    return "batch" if work.spec.get("batch") else "training"


def as_read(work: Workspace, slot: str) -> Job[Dataset]:
    """The rows before any edit. A batch is read in the light of what the model was trained on."""

    def read() -> Job[Dataset]:
        parts = []
        for part in work.spec[slot]["parts"]:
            parts.append(
                (yield from _read_batch(work, part) if slot == "batch" and "files" in part else work.read(part))
            )
        return combine(parts)

    files = [(work.spec.get(each) or {}).get("parts") for each in (slot, "training")]
    return work.cached(f"{slot} as read", "model", read, files, _new_names(work) if slot == "batch" else [])


def _new_names(work: Workspace) -> list[str]:
    return [edit["to"] for edit in (work.spec.get("training") or {}).get("edits", ()) if edit["kind"] == "rename"]


def _read_batch(work: Workspace, part: Mapping[str, Any]) -> Job[Dataset]:
    # Of the edits only new class names have a say, or a decision could change how the file is read.
    if work.spec.get("model"):
        classes, text_names = set((yield from work.model()).labels), tuple[str, ...]()
    else:
        training = yield from as_read(work, "training")
        classes, text_names = {*filter(None, training.labels), *_new_names(work)}, training.text_names

    def read(options: Mapping[str, Any]) -> Job[Dataset]:
        return work.read({**part, "options": options})

    return (yield from read_for_labelling(read, part.get("options", {}), classes, text_names))


def rows_of(work: Workspace) -> Job[Dataset]:
    """A label that a person set in the page counts as reviewed here, on whichever screen it was set."""
    slot = slot_of(work)
    edits = work.spec[slot].get("edits", ())
    dataset = apply_edits((yield from as_read(work, slot)), edits) if slot == "batch" else (yield from work.dataset())
    decided = {edit["row"] for edit in edits if edit["kind"] == "label"}
    return replace(dataset, reviewed=dataset.reviewed | decided)


def taught_model(work: Workspace) -> Job[Model | None]:
    """The model with every decision counted in; None until two classes have a row."""
    if not work.spec.get("model"):
        return (yield from work.model()) if len((yield from work.counts()).documents) > 1 else None
    # An opened model has no training rows for decisions to join. Any made before it was opened may be in it already.
    model, file = (yield from work.model()), work.spec["model"].get("file")
    edits = (work.spec.get(slot_of(work)) or {}).get("edits", ())
    taught = {edit["row"] for edit in edits if edit["kind"] == "label" and edit.get("teaches") == file}
    if not taught or not isinstance(model.source, Counts):
        return model
    rows = yield from rows_of(work)
    decided = list(map(taught.__contains__, rows.ids))
    lessons = yield from count([*compress(rows.texts, decided)], [*compress(rows.labels, decided)], model.settings)
    return Model(model.settings, model.source + lessons)


def results(work: Workspace) -> Job[Results]:
    def made() -> Job[Results]:
        model = yield from taught_model(work)
        calibrated = model and Model(model.settings, model.source, (yield from calibration(work)))
        return (yield from results_of((yield from rows_of(work)), calibrated))

    return work.cached("results", EVERYTHING, made)


def new_words(work: Workspace) -> Job[str | None]:
    """A warning, if many words of the unlabelled rows are new to the model."""

    def made() -> Job[str | None]:
        rows, model = (yield from rows_of(work)), (yield from taught_model(work))
        texts = [text for text, label in zip(rows.texts, rows.labels, strict=True) if label is None]
        return (yield from novelty(model, texts)).warning if model else None

    return work.cached("new words", EVERYTHING, made)


def calibration_fields(work: Workspace) -> Job[dict[str, Any] | None]:
    """For the page to hand to `label_card.card`, which has no time to fit a new calibration."""
    fitted = yield from calibration(work)
    return asdict(fitted) if fitted else None


def tested(work: Workspace) -> Job[list[Tested]]:
    """The training rows, each predicted without itself. Empty for an opened model, and with too few rows."""

    def made() -> Job[list[Tested]]:
        if work.spec.get("model") or not (fitted := (yield from calibration(work))):
            return []
        return (yield from tested_rows((yield from held_out(work.but(test=None, method={}))), fitted))

    return work.cached("tested", "training model settings", made)


def trade_off(work: Workspace) -> Job[TradeOff]:
    def made() -> Job[TradeOff]:
        found = yield from results(work)
        waiting = [found.certainties[row] for row in found.unlabelled if found.confidences[row] is not None]
        if work.spec.get("model"):
            return TradeOff.claimed(waiting)
        return TradeOff.measured((yield from tested(work)), waiting)

    return work.cached("trade-off", EVERYTHING, made)


def threshold_for(work: Workspace, target: float | None) -> Job[float]:
    """Infinite when the target can't be met, so that every row waits."""
    if target is None:
        return 0
    cut = (yield from trade_off(work)).cut_for(target)
    return cut.threshold if cut else math.inf
