"""Labelling the work's batch, or else the training data's own rows.

A `target` is the share of automatic labels that must be right, or None to label every row.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from nbcore.errors import InputError
from nbcore.labelling.novelty import novelty
from nbcore.labelling.queues import probably_wrong
from nbcore.labelling.results import Origin, Results, results_of
from nbcore.labelling.threshold import Tested, TradeOff, tested_rows
from nbcore.model import Model, count
from nbcore.progress import Job
from nbcore.reading import Dataset, apply_edits, combine, read_for_labelling
from nbcore.training.splits import Method
from nbcore.work import Part, Slot
from nbcore.work.held_out import calibrated_model, calibration_of, held_out_by
from nbcore.work.model import counts_of, dataset_of, model_of, read_part, read_parts, reader_for
from nbcore.work.workspace import Workspace, cached


def slot_of(work: Workspace) -> Slot:
    return "batch" if work.data("batch") else "training"


def as_read(work: Workspace) -> Job[Dataset]:
    """The rows to label, before any edit. A batch is read in the light of what the model was trained on."""
    if not (batch := work.data("batch")):
        return (yield from _unedited(work, work.required("training")["parts"]))
    if work.opened:
        return (yield from _read_batch(work, batch["parts"], None, (yield from model_of(work)).labels))
    # Of the edits only new class names have a say, or a decision could change how the file is read.
    new_names = [edit["to"] for edit in work.edits("training") if edit["kind"] == "rename"]
    return (yield from _read_batch(work, batch["parts"], work.required("training")["parts"], new_names))


_unedited = cached()(read_parts)


@cached()
def _read_batch(work: Workspace, parts: list[Part], training: list[Part] | None, names: Sequence[str]) -> Job[Dataset]:
    classes, text_names = set(names), tuple[str, ...]()
    if training:
        trained_on = yield from _unedited(work, training)
        classes, text_names = classes.union(filter(None, trained_on.labels)), trained_on.text_names
    datasets = []
    for part in parts:
        if "rows" in part:
            job = read_part(work, part)
        else:
            job = read_for_labelling(reader_for(work, part), part["options"], classes, text_names)
        datasets.append((yield from job))
    return combine(datasets)


def rows_of(work: Workspace) -> Job[Dataset]:
    """A label that a person set in the page counts as reviewed here, on whichever screen it was set."""
    slot = slot_of(work)
    edits = work.edits(slot)
    dataset = apply_edits((yield from as_read(work)), edits) if slot == "batch" else (yield from dataset_of(work))
    decided = {edit["row"] for edit in edits if edit["kind"] == "label"}
    return replace(dataset, reviewed=dataset.reviewed | decided)


def taught_model(work: Workspace) -> Job[Model | None]:
    """The model with every decision counted in; None until two classes have a row."""
    if not work.opened:
        return (yield from model_of(work)) if len((yield from counts_of(work)).documents) > 1 else None
    # An opened model has no training rows for decisions to join. Any made before it was opened may be in it already.
    model, file, edits = (yield from model_of(work)), work.model_file, work.edits(slot_of(work))
    taught = {edit["row"] for edit in edits if edit["kind"] == "label" and edit.get("teaches") == file}
    if not taught or model.source.is_typed_in:
        return model
    rows = yield from rows_of(work)
    decided = list(map(taught.__contains__, rows.ids))
    more = yield from count([*compress(rows.texts, decided)], [*compress(rows.labels, decided)], model.settings)
    return Model(model.settings, model.counts + more)


def without_label(work: Workspace, row: int) -> Workspace:
    """The work with one row unlabelled. A model that has learnt a row would only repeat its label."""
    slot = slot_of(work)
    edits = [*work.edits(slot), {"kind": "label", "row": row, "label": None}]
    return work.but(**{slot: {**work.required(slot), "edits": edits}})


def model_to_save(work: Workspace) -> Job[Model]:
    """The model with its calibration. An opened one takes along the decisions that it has been taught."""
    model = yield from calibrated_model(work)
    if work.opened:
        model = Model(model.settings, ((yield from taught_model(work)) or model).source, model.calibration)
    if not model.labels:
        raise InputError("There is no model to save, because no row has a label. Label some rows first.")
    return model


@cached()
def results(work: Workspace) -> Job[Results]:
    model = yield from taught_model(work)
    calibrated = model and Model(model.settings, model.source, (yield from calibration_of(work)))
    return (yield from results_of((yield from rows_of(work)), calibrated))


@cached()
def new_words(work: Workspace) -> Job[str | None]:
    """A warning, if many words of the unlabelled rows are new to the model."""
    rows, model = (yield from rows_of(work)), (yield from taught_model(work))
    texts = [text for text, label in zip(rows.texts, rows.labels, strict=True) if label is None]
    return (yield from novelty(model, texts)).warning if model else None


@cached()
def tested(work: Workspace) -> Job[list[Tested]]:
    """The training rows, each predicted without itself. Empty for an opened model, and with too few rows."""
    if work.opened or not (fitted := (yield from calibration_of(work))):
        return []
    return (yield from tested_rows((yield from held_out_by(work, Method())), fitted))


@cached()
def trade_off(work: Workspace) -> Job[TradeOff]:
    found = yield from results(work)
    waiting = [found.certainties[row] for row in found.unlabelled if found.confidences[row] is not None]
    return TradeOff.claimed(waiting) if work.opened else TradeOff.measured((yield from tested(work)), waiting)


def threshold_for(work: Workspace, target: float | None) -> Job[float]:
    """Infinite when the target can't be met, so that every row waits."""
    if target is None:
        return 0
    cut = (yield from trade_off(work)).cut_for(target)
    return cut.threshold if cut else math.inf


@cached()
def origins_for(work: Workspace, target: float | None) -> Job[list[Origin]]:
    return (yield from results(work)).origins((yield from threshold_for(work, target)))


def to_review(work: Workspace, target: float | None) -> Job[tuple[list[int], list[int]]]:
    """The positions of the rows that wait for a label, and of those whose given label is probably wrong."""
    found, origins = (yield from results(work)), (yield from origins_for(work, target))
    # With no target nothing has to be reviewed, but the least certain rows are still the ones worth a look.
    waiting = [row for row in found.unlabelled if target is None or origins[row] == "waiting"]
    suspects = probably_wrong((yield from tested(work))) if slot_of(work) == "training" else []
    return waiting, [row for row in suspects if origins[row] == "given"]
