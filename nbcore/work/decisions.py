"""A decision is stored once, on the file where it was made. This finds those that the model learns from.

It teaches the model that it was made under, and no other: the opened file that it names in `teaches`, or else the
training data, for as long as that has the label column whose classes were on offer.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import NotRequired, TypedDict

from nbcore.progress import Job
from nbcore.reading import Dataset, Edit
from nbcore.reading.edits import FileMark, LabelEdit
from nbcore.reading.replay import first_ids, mark_of
from nbcore.work import Data, Slot
from nbcore.work.rows import Edited, Expected, as_read, edited, expected_by, read_batch, with_edits
from nbcore.work.workspace import Workspace, cached

LabelledText = tuple[str, str]


def marks_of(work: Workspace, slot: Slot) -> Job[list[FileMark]]:
    """What an edit to a slot's files should note of each."""
    marks = [mark_of(reading, part) for part, reading in enumerate((yield from as_read(work, slot)).readings)]
    if slot != "batch":
        return marks
    column = yield from _label_column(work)
    return [{**mark, "label": column} for mark in marks]


class RowMark(TypedDict):
    """A row as an edit names it."""

    row: int
    on: NotRequired[list[FileMark]]  # a row that was added by hand is on no file


def row_mark(dataset: Dataset, marks: list[FileMark], row_id: int) -> RowMark:
    if row_id < 0:
        return {"row": row_id}
    starts = first_ids(dataset)
    part = bisect_right(starts, row_id) - 1
    return {"row": row_id - starts[part], "on": [marks[part]]}


def _label_column(work: Workspace) -> Job[int | None]:
    if not work.data("training"):
        return None
    return (yield from as_read(work, "training")).layout.label_column


def taught_rows(work: Workspace, model_file: str | None) -> Job[list[LabelledText]]:
    """The decided rows that count towards this opened model, or with None towards the training data's."""
    rows = []
    if model_file and any(edit.get("teaches") == model_file for edit in work.edits("training")):
        rows += _decided(
            (yield from edited(work, "training")), work.edits("training"), partial(_teaches, model_file, None)
        )
    if batches := work.edited_batches:
        expected, column = (yield from expected_by(work)), (yield from _label_column(work))
        for batch in batches:
            rows += yield from _taught_by(work, batch, expected, model_file, column)
    return rows


# Many are kept, as they are small, so that a decision on one batch does not have all the others read again.
@cached(keep=100)
def _taught_by(
    work: Workspace, batch: Data, expected: Expected, model_file: str | None, column: int | None
) -> Job[list[LabelledText]]:
    counts = partial(_teaches, model_file, column)
    if not any(edit["kind"] == "label" and counts(edit) for edit in batch["edits"]):
        return []
    dataset = yield from read_batch(work, batch["parts"], expected)
    return _decided(with_edits(dataset, batch["edits"], expected.classes), batch["edits"], counts)


def _teaches(model_file: str | None, column: int | None, edit: LabelEdit) -> bool:
    if edit.get("teaches") != model_file:
        return False
    return bool(model_file) or "on" not in edit or edit["on"][0]["label"] == column


def _decided(data: Edited, edits: Sequence[Edit], counts: Callable[[LabelEdit], bool]) -> list[LabelledText]:
    """The rows as they stand, in the order in which they were first decided."""
    rows, starts, set_aside = data.rows, first_ids(data.rows), set(data.replay.set_aside)
    ids = dict.fromkeys(
        edit["row"] + (starts[edit["on"][0]["part"]] if "on" in edit else 0)
        for position, edit in enumerate(edits)
        if edit["kind"] == "label" and position not in set_aside and counts(edit)
    )
    places = (at for at in map(rows.position, ids) if at is not None)
    return [(rows.texts[at], label) for at in places if (label := rows.labels[at])]
