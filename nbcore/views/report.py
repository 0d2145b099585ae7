"""The homework report, and the Python that reproduces the work."""

from nbcore.evaluation.metrics import measure
from nbcore.progress import Job
from nbcore.work.held_out import held_out, method_of, reviewed, tested_data
from nbcore.work.model import dataset_of, model_of
from nbcore.work.provenance import fingerprint, for_a_program, slots_used
from nbcore.work.rows import edited
from nbcore.work.workspace import Workspace
from nbcore.writing.report import DataUsed, report
from nbcore.writing.snippet import snippet


def python(work: Workspace) -> Job[str]:
    model, method = (yield from model_of(work)), method_of(work)
    untested = (yield from reviewed(work)).untested if method else ()
    data = {}
    for slot in slots_used(work):
        data[slot] = yield from for_a_program(work, slot)
    return snippet(model, data.get("training"), data.get("test"), method, untested)


def html(work: Workspace) -> Job[bytes]:
    model, method = (yield from model_of(work)), method_of(work)
    data = []
    for slot in slots_used(work):
        dataset = yield from (tested_data(work) if slot == "test" else dataset_of(work))
        hashes = []
        for part in work.required(slot)["parts"]:
            hashes.append((yield from fingerprint(work, part)))
        edits = (yield from edited(work, slot)).replay.edits
        data.append(DataUsed(slot.title(), dataset, hashes, len(edits)))
    metrics = measure((yield from held_out(work))) if data else None
    return report(model, data, metrics, str(method or "test data"), (yield from python(work)))
