"""Columns that say whether a row's label is a person's: in our own exports, and in those of annotation tools."""

import re
from collections.abc import Sequence

from nbcore.reading.guessing.profiles import sample_rows
from nbcore.reading.table import Layout, Table, cell_text

_OUR_COLUMNS = re.compile(r"label( \(\d+\))?\tconfidence( \(\d+\))?\tsource( \(\d+\))?")
_OUR_SOURCES = {"given", "reviewed", "predicted", ""}
_VERDICT_NAME = re.compile(r"(?i)answer|.*(label|annotat|response).*(status|verdict|decision)")
_REFUSALS = {"reject", "rejected", "ignore", "ignored", "skip", "skipped", "discarded"}
_VERDICTS = _REFUSALS | {"accept", "accepted", "approved", "submitted", "pending", "draft", ""}


def our_label_column(table: Table, names: Sequence[str]) -> int | None:
    """The label column that the lab added when it wrote this file; the latest, if it did so more than once."""
    found = (at for at in range(len(names) - 3, -1, -1) if _OUR_COLUMNS.fullmatch("\t".join(names[at : at + 3])))
    return next((at for at in found if _values(table, at + 2) <= _OUR_SOURCES), None)


def unconfirmed_rows(table: Table, layout: Layout) -> tuple[list[int], str]:
    """The rows whose label no person has stood by, and a word for why."""
    label, names = layout.label_column, layout.names
    if label is None:
        return [], ""
    if _OUR_COLUMNS.fullmatch("\t".join(names[label : label + 3])) and _values(table, label + 2) <= _OUR_SOURCES:
        return _rows_marked(table, label + 2, {"predicted"}), "predicted by a model"
    for at, name in enumerate(names):
        if _VERDICT_NAME.fullmatch(name) and (values := _values(table, at)) <= _VERDICTS and values != {""}:
            # Where the verdict is itself the label, a rejection is a class.
            return _rows_marked(table, at, {"ignore"} if at == label else _REFUSALS), "rejected or passed over"
        if name.endswith("was_cancelled") and at != label:
            return _rows_marked(table, at, {"true"}), "rejected or passed over"
    return [], ""


def _values(table: Table, column: int) -> set[str]:
    """Those of a sample, without the column's own name."""
    values = {
        cell_text(table.columns[column][row]).strip().lower() for row in sample_rows(0, table.height, table.width)
    }
    return {value for value in values if not _VERDICT_NAME.fullmatch(value) and not value.startswith("source")}


def _rows_marked(table: Table, column: int, marks: set[str]) -> list[int]:
    cells = {cell for cell in set(table.columns[column]) if cell_text(cell).strip().lower() in marks}
    return [row for row, cell in enumerate(table.columns[column]) if cell in cells] if cells else []
