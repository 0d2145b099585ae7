"""From the work's files to their rows, as read and as edited."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from nbcore.model import Model
from nbcore.progress import Job, Progress
from nbcore.reading import (
    Dataset,
    Edit,
    Options,
    ReadOptions,
    Source,
    apply_edits,
    combine,
    read_for_labelling,
    read_like,
    read_sources,
    respelled,
)
from nbcore.reading.replay import Expected, Replay, mark_of, replay
from nbcore.reading.table import spelling_key
from nbcore.reading.written_table import written_table
from nbcore.work import FilePart, Part, Slot
from nbcore.work.workspace import Workspace, cached


def read_part(work: Workspace, part: Part) -> Job[Dataset]:
    if "rows" in part:
        if "columns" in part:
            return written_table(part["columns"], part["rows"])
        return Dataset.of([text for _, text in part["rows"]], [label for label, _ in part["rows"]])
    return (yield from _read_files(work, part))


@cached(keep=8)
def _read_files(work: Workspace, part: FilePart) -> Job[Dataset]:
    return read_sources(sources_of(work, part), ReadOptions.from_json(part.get("options", {})))


def _reader_for(work: Workspace, part: FilePart) -> Callable[[Options], Job[Dataset]]:
    """Reads a part's files with any options."""
    return lambda options: _read_files(work, {**part, "options": options})


def sources_of(work: Workspace, part: FilePart) -> list[Source]:
    return [Source(file["name"], work.file(file["id"])) for file in part["files"]]


def lead_of(work: Workspace) -> Job[Expected]:
    """The opened model's columns and classes, or else the first training file's. Any other file is read by them."""
    lead = Expected(frozenset())
    if work.model_file:
        model = yield from model_in(work, work.model_file)
        lead = Expected(frozenset(model.labels), model.columns)
    if not lead.columns and (training := work.data("training")):
        lead = yield from _lead_in(work, training["parts"][0], lead.classes)
    return lead


@cached(keep=2)
def _lead_in(work: Workspace, part: Part, classes: frozenset[str]) -> Job[Expected]:
    first = yield from read_part(work, part)
    return Expected(classes or frozenset(filter(None, first.labels)), first.columns)


def following(work: Workspace, part: Part, lead: Expected) -> Job[tuple[Dataset, Part]]:
    """A part's rows when it is read by the lead, and the part with the options that do so."""
    if "rows" in part:
        return (yield from read_part(work, part)), part
    dataset, options = yield from read_like(
        _reader_for(work, part), part.get("options", {}), lead.columns, lead.classes
    )
    return dataset, {**part, "options": options}


@cached(keep=4)
def read_parts(work: Workspace, parts: list[Part], lead: Expected) -> Job[Dataset]:
    datasets = []
    for part in parts:
        dataset, _ = yield from following(work, part, lead)
        datasets.append(dataset)
    return combine(datasets)


@cached()
def model_in(work: Workspace, file_id: str) -> Job[Model]:
    yield Progress("Opening the model", 0, 1)
    return Model.from_bytes(work.file(file_id))


def expected_by(work: Workspace) -> Job[Expected]:
    if opened := work.opened:
        if "tables" in opened:
            return Expected(frozenset(label.strip() for label, _ in opened["tables"]["classes"]))
        model = yield from model_in(work, opened["file"])
        return Expected(frozenset(model.labels), model.columns)
    if not work.data("training"):
        return Expected(frozenset())
    trained_on = yield from as_read(work, "training")
    classes = set(filter(None, set(trained_on.labels)))
    # Of the edits only new class names have a say, or a decision could change how the file is read.
    for edit in work.edits("training"):
        if edit["kind"] == "rename":
            if spelling_key(edit["label"]) == spelling_key(edit["to"]):
                classes.discard(edit["label"])
            classes.update(filter(None, respelled([edit["to"]], like=classes)))
    return Expected(frozenset(classes), trained_on.columns, mark_of(trained_on.readings[0], 0))


@cached(keep=3)
def read_batch(work: Workspace, parts: list[Part], expected: Expected) -> Job[Dataset]:
    datasets = []
    for part in parts:
        if "rows" in part:
            job = read_part(work, part)
        else:
            job = read_for_labelling(
                _reader_for(work, part), part.get("options", {}), expected.classes, expected.columns
            )
        datasets.append((yield from job))
    return combine(datasets)


def as_read(work: Workspace, slot: Slot) -> Job[Dataset]:
    """A slot's rows before any edit."""
    parts = work.required(slot)["parts"]
    if slot == "batch":
        return (yield from read_batch(work, parts, (yield from expected_by(work))))
    return (yield from read_parts(work, parts, (yield from lead_of(work))))


class Edited(NamedTuple):
    rows: Dataset
    replay: Replay


def edited(work: Workspace, slot: Slot) -> Job[Edited]:
    return _EDITED[slot](work, slot)


def _edited(work: Workspace, slot: Slot) -> Job[Edited]:
    expected = (yield from expected_by(work)) if slot == "batch" else None
    return with_edits((yield from as_read(work, slot)), work.edits(slot), expected)


# Cached apart, so that edits to one slot do not push another slot's rows out.
_EDITED = {slot: cached(keep=3)(_edited) for slot in get_args(Slot)}


def with_edits(dataset: Dataset, edits: Sequence[Edit], expected: Expected | None) -> Edited:
    replayed = replay(dataset, edits, expected)
    return Edited(apply_edits(dataset, replayed.edits), replayed)


def own_rows(work: Workspace, slot: Slot) -> Job[Dataset]:
    """A slot's rows with its edits, and without those of other files that the model has learnt."""
    return (yield from edited(work, slot)).rows
