"""The Data screen: the data in brief, what was read, and the rows themselves."""

from collections.abc import Sequence
from itertools import islice
from typing import TypedDict, cast

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading import (
    ENCODINGS,
    RARE_ENCODINGS,
    Account,
    Dataset,
    FileAccount,
    Options,
    Reading,
    UnclearError,
    account_of,
    apply_edits,
    cell_text,
    check_bytes,
    flagged,
    guess_encoding,
    read_like,
    remark_on,
)
from nbcore.work import FilePart, Slot
from nbcore.work.model import dataset_of, model_of, reader_for
from nbcore.work.workspace import Workspace, cached

_SAMPLES = 3
_PAGE = 20
_FIRST_ROWS = 5
_COLUMNS_SHOWN = 40
_EXCERPT = 300


class DataOverview(TypedDict):
    labels: list[str]
    rows: int
    labelled: int
    unlabelled: int
    labelName: str | None
    textNames: Sequence[str]
    named: bool  # whether the columns have names of their own
    samples: list[str]


def overview(work: Workspace, slot: Slot = "training") -> Job[DataOverview]:
    dataset = yield from dataset_of(work, slot)
    spread = dataset.texts[:: max(1, len(dataset.texts) // 50)]
    short = [text for text in dict.fromkeys(spread) if 0 < len(text) <= 120]
    return {
        "labels": sorted(label for label in set(dataset.labels) if label is not None),
        "rows": len(dataset.texts),
        "labelled": len(dataset.labels) - dataset.labels.count(None),
        "unlabelled": dataset.labels.count(None),
        "labelName": dataset.label_name,
        "textNames": dataset.text_names,
        "named": dataset.layout.header_row is not None,
        "samples": list(islice(short, 0, None, max(1, len(short) // _SAMPLES)))[:_SAMPLES],
    }


def labels(work: Workspace) -> Job[list[str]]:
    """The classes, in the order that gives each its colour."""
    if work.opened:
        return list((yield from model_of(work)).labels)
    return (yield from overview(work))["labels"]


def admit(size: int) -> None:
    """Refuse an oversized file before the page copies it."""
    check_bytes(size)


def warm_up() -> None:
    """Load the encoding detector while the user is still choosing a file."""
    guess_encoding("café".encode())


class Arrival(TypedDict):
    doubt: str | None
    remark: str | None


def arrive(work: Workspace, slot: Slot) -> Job[Arrival]:
    """Read new data. A refusal that an option could settle comes back as `doubt`; any other is an error."""
    try:
        dataset = yield from dataset_of(work, slot)
    except UnclearError as error:
        return {"doubt": str(error), "remark": None}
    return {"doubt": None, "remark": remark_on(dataset.readings[0])}


def follow(work: Workspace, slot: Slot) -> Job[Options]:
    """The options under which a second file has the training data's columns."""
    part = cast(FilePart, work.required(slot)["parts"][0])
    _, options = yield from read_like(reader_for(work, part), part["options"], (yield from dataset_of(work)))
    return options


class FirstCells(TypedDict):
    column: int
    cells: list[str]


class FileShown(FileAccount):
    first_rows: list[FirstCells]


class DataAccount(Account):
    files: list[FileShown]  # type: ignore[misc]


def account(work: Workspace, slot: Slot) -> Job[DataAccount]:
    return _account(work, slot)


@cached(keep=4)
def _account(work: Workspace, slot: Slot) -> Job[DataAccount]:
    dataset = yield from _dataset(work, slot)
    yield Progress("Checking the rows", 0, 1)
    found = account_of(dataset)
    files = zip(found["files"], dataset.readings, strict=True)
    return {**found, "files": [{**file, "first_rows": _first_rows(reading)} for file, reading in files]}


def encodings() -> list[tuple[str, str]]:
    return list((ENCODINGS | RARE_ENCODINGS).items())


class RowFilter(TypedDict, total=False):
    label: str | None  # the rows of this class, or those without one
    flag: str  # the rows that a flag of this kind is about


class DataRow(TypedDict):
    id: int
    place: str | None
    label: str | None
    excerpt: str


class DataPage(TypedDict):
    total: int
    start: int
    size: int
    rows: list[DataRow]


def rows(work: Workspace, slot: Slot, query: str = "", only: RowFilter | None = None, start: int = 0) -> Job[DataPage]:
    """A page of the rows that contain `query`."""
    dataset = yield from _dataset(work, slot)
    query = query.strip().casefold()
    found = yield from _find(work, slot, query, only or {})
    start = max(0, min(start, (len(found) - 1) // _PAGE * _PAGE))
    shown = [_row(dataset, at, query) for at in found[start : start + _PAGE]]
    return {"total": len(found), "start": start, "size": _PAGE, "rows": shown}


def text(work: Workspace, slot: Slot, row: int) -> Job[str]:
    """A row's whole text, to edit."""
    dataset = yield from _dataset(work, slot)
    if (at := dataset.position(row)) is None:
        raise InputError("That row is no longer in the data.")
    return dataset.texts[at]


def _dataset(work: Workspace, slot: Slot) -> Job[Dataset]:
    """Rows to classify are shown as the Label screen reads them, which depends on the model's classes."""
    if slot != "batch" or not (work.data("training") or work.opened):
        return (yield from dataset_of(work, slot))
    from nbcore.work.labelling import as_read

    return apply_edits((yield from as_read(work)), work.edits(slot))


@cached()
def _find(work: Workspace, slot: Slot, query: str, only: RowFilter) -> Job[Sequence[int]]:
    dataset = yield from _dataset(work, slot)
    # Rows that were added by hand come last in the data, but are shown first so that adding one is seen to work.
    among: Sequence[int] = range(len(dataset.ids))
    added = next((count for count, row in enumerate(reversed(dataset.ids)) if row >= 0), len(among))
    if "flag" in only:
        among = flagged(dataset, only["flag"])
    elif added:
        among = [*reversed(among[-added:]), *among[:-added]]
    if "label" in only:
        among = [at for at in among if dataset.labels[at] == only["label"]]
    return (yield from dataset.containing(query, among))


def _row(dataset: Dataset, at: int, query: str) -> DataRow:
    whole = dataset.texts[at]
    match = whole.casefold().find(query)
    start = match - _EXCERPT // 3 if match + len(query) > _EXCERPT else 0
    return {
        "id": dataset.ids[at],
        "place": dataset.place(dataset.ids[at]),
        "label": dataset.labels[at],
        "excerpt": _excerpt(whole, max(start, 0), _EXCERPT),
    }


def _first_rows(reading: Reading) -> list[FirstCells]:
    """The first cells of each column: all that are in use, and the others while there is room."""
    table, layout = reading.table, reading.layout
    rows = range(layout.first_row, min(layout.first_row + _FIRST_ROWS, table.height))
    return [
        {"column": at, "cells": [_excerpt(cell_text(table.columns[at][row]), 0, _EXCERPT // 2) for row in rows]}
        for at in range(table.width)
        if at < _COLUMNS_SHOWN or at == layout.label_column or at in layout.text_columns
    ]


def _excerpt(whole: str, start: int, length: int) -> str:
    return "…" * (start > 0) + whole[start : start + length] + "…" * (start + length < len(whole))
