"""A project of version 1, brought up to date. Its files must be at hand, as its row numbers ran on through them."""

from collections.abc import Mapping
from typing import Any, cast

from nbcore.progress import Job
from nbcore.reading import Dataset, Edit, Options, apply_edits
from nbcore.reading.replay import first_ids, mark_of
from nbcore.reading.table import Layout
from nbcore.work import Data, Part, Project, Slot
from nbcore.work.decisions import marks_of, row_mark
from nbcore.work.project import VERSION
from nbcore.work.rows import as_read, expected_by, following, lead_of, own_rows, read_part, with_edits
from nbcore.work.upgrade_reading import with_same_rows
from nbcore.work.workspace import Workspace

# In `teaches`: a model that is no longer there.
_CLOSED = "closed"


def upgraded(work: Workspace, stored: Project, ids: Mapping[str, str]) -> Job[Project]:
    if stored["version"] == VERSION:
        return stored
    project: Project = {**stored, "version": VERSION}
    slots: tuple[Slot, ...] = ("training", "test", "batch")
    for slot in slots:
        if data := project[slot]:
            project[slot] = yield from with_same_rows(work, data)
    for slot in ("training", "test"):
        if data := project[slot]:
            project[slot] = {**data, "parts": (yield from _read_as_before(work.but(**project), data["parts"]))}
    if project["training"]:
        yield from _move_copies(work.but(**project), project, ids)
    for slot in slots:
        if (data := project[slot]) and data["edits"]:
            project[slot] = {**data, "edits": (yield from _marked(work.but(**project), slot))}
    return project


def _read_as_before(work: Workspace, parts: list[Part]) -> Job[list[Part]]:
    """A second file had the training data's columns copied in. It follows them instead, if that reads it alike."""
    training, lead, found = work.data("training"), (yield from lead_of(work)), []
    leader = training["parts"][0] if training else None
    for part in parts:
        if "files" in part and part != leader:
            layout = (yield from read_part(work, part)).layout
            # The user's own choice of columns always came with `labelled`.
            copied = () if "labelled" in part["options"] else ("label_column", "text_columns")
            options = {name: value for name, value in part["options"].items() if name not in copied}
            free: Part = {**part, "options": cast(Options, options)}
            follows, _ = yield from following(work, free, lead)
            is_alike = _columns_of(follows.layout) == _columns_of(layout)
            part = free if is_alike else {**part, "options": part["options"] | _columns_of(layout)}
        found.append(part)
    return found


def _columns_of(layout: Layout) -> Options:
    return {
        "label_column": layout.label_column,
        "text_columns": list(layout.text_columns),
        "labelled": layout.label_column is not None,
        "header": layout.header_row is not None,
    }


def _move_copies(work: Workspace, project: Project, ids: Mapping[str, str]) -> Job[None]:
    """A decision on a batch was copied into the training data, as an added row that said where it was `from`.

    The copy goes. Where the batch has closed, or no longer says the same, its row goes into a batch of its own.
    """
    training, batch = work.required("training"), project["batch"]
    added = [cast(Any, edit) for edit in training["edits"] if edit["kind"] == "add"]
    copies = {-number: edit["from"] for number, edit in enumerate(added, 1) if "from" in edit}
    learnt = apply_edits((yield from as_read(work, "training")), training["edits"])
    session_id = next((part["files"][0]["id"] for part in batch["parts"] if "files" in part), None) if batch else None
    file_id = next((stored for stored, present in ids.items() if present == session_id), _CLOSED)
    decisions = [edit for edit in batch["edits"] if edit["kind"] == "label" and "teaches" not in edit] if batch else []
    originals = (yield from own_rows(work, "batch")) if decisions else Dataset.of([], [])
    origins = {f"{file_id} {edit['row']}": edit["row"] for edit in decisions}

    teaching, strays = set(), []
    for copy, origin in copies.items():
        if row := _row(learnt, copy):
            if origin in origins and origins[origin] not in teaching and _row(originals, origins[origin]) == row:
                teaching.add(origins[origin])
            else:
                strays.append(row)
    project["training"] = {**training, "edits": _without_rows(training["edits"], set(copies), len(added))}
    if batch:
        edits = [
            {"teaches": _CLOSED, **edit} if edit["kind"] == "label" and edit["row"] not in teaching else edit
            for edit in batch["edits"]
        ]
        project["batch"] = {**batch, "edits": cast(list[Edit], edits)}
    if strays:
        project["putAway"] = [_batch_of(strays, learnt.layout.label_column)]


def _row(dataset: Dataset, row_id: int) -> tuple[str, str | None] | None:
    return None if (at := dataset.position(row_id)) is None else (dataset.texts[at], dataset.labels[at])


def _without_rows(edits: list[Edit], gone: set[int], added: int) -> list[Edit]:
    """The edits without some of the added rows, whose others move up."""
    stay = [row for row in range(-1, -added - 1, -1) if row not in gone]
    new_ids = {row: -number for number, row in enumerate(stay, 1)}
    kept = [edit for edit in cast(list[Any], edits) if "from" not in edit and edit.get("row") not in gone]
    return cast(
        list[Edit], [{**edit, "row": new_ids[edit["row"]]} if edit.get("row") in new_ids else edit for edit in kept]
    )


def _batch_of(rows: list[tuple[str, str | None]], label_column: int | None) -> Data:
    mark = mark_of(Dataset.of([], []).readings[0], 0)
    mark["label"] = label_column
    edits: list[Edit] = [
        {"kind": "label", "row": row, "label": label, "reviewed": True, "on": [mark], "exact": True}
        for row, (_, label) in enumerate(rows, 1)
    ]
    return {"name": "Earlier decisions", "parts": [{"rows": [(None, text) for text, _ in rows]}], "edits": edits}


def _marked(work: Workspace, slot: Slot) -> Job[list[Edit]]:
    """Each edit with the files that it is on, and with its row counted within its file."""
    dataset, marks = (yield from as_read(work, slot)), (yield from marks_of(work, slot))
    end, before = first_ids(dataset)[-1], work.edits(slot)
    edits: list[Any] = []
    for edit in cast(list[Any], before):
        if "row" not in edit:
            edits.append(edit if edit["kind"] == "add" else {**edit, "on": marks})
        elif edit["row"] < end:
            edits.append({**edit, **row_mark(dataset, marks, edit["row"])})
    # Names were taken as they were typed, so twins such as `Bug` and `bug` must stay two classes.
    expected = (yield from expected_by(work)) if slot == "batch" else None
    if with_edits(dataset, edits, expected).rows.labels != apply_edits(dataset, before).labels:
        edits = [{**edit, "exact": True} if "label" in edit else edit for edit in edits]
    return edits
