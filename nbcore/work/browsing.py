"""Looking through the work's data: which rows a search finds, and how each file begins."""

from collections.abc import Sequence
from typing import TypedDict

from nbcore.progress import Job
from nbcore.reading import Reading, cell_text, flagged
from nbcore.work import Slot
from nbcore.work.rows import own_rows
from nbcore.work.workspace import Workspace, cached

_FIRST_ROWS = 5
_COLUMNS_SHOWN = 40
_FIELDS_SHOWN = 70
_CELL_CHARACTERS = 150


class RowFilter(TypedDict, total=False):
    label: str | None  # the rows of this class, or those without one
    flag: str  # the rows that a flag of this kind is about


@cached()
def find_rows(work: Workspace, slot: Slot, query: str, only: RowFilter) -> Job[Sequence[int]]:
    dataset = yield from own_rows(work, slot)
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


class FirstCells(TypedDict):
    column: int
    cells: list[str]


def first_rows(reading: Reading) -> list[FirstCells]:
    """The first cells of the label and text columns, and of the others while there is room."""
    table, layout = reading.table, reading.layout
    rows = range(layout.first_row, min(layout.first_row + _FIRST_ROWS, table.height))
    fields = sorted(layout.category_columns + layout.number_columns)[:_FIELDS_SHOWN]
    used = {layout.label_column, *layout.text_columns, *fields}
    return [
        {"column": at, "cells": [excerpt(cell_text(table.columns[at][row]), _CELL_CHARACTERS) for row in rows]}
        for at in range(table.width)
        if at < _COLUMNS_SHOWN or at in used
    ]


def excerpt(whole: str, length: int, start: int = 0) -> str:
    return "…" * (start > 0) + whole[start : start + length] + "…" * (start + length < len(whole))
