"""Which of the page's edits apply to the files as they are read at present.

The page notes in each edit the files that it was made `on`, and how they were read. So a file that is added later is
not touched, and an edit that another sheet or role makes meaningless is set aside until that reading comes back.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple, cast

from nbcore.errors import InputError
from nbcore.reading.dataset import Dataset, Reading
from nbcore.reading.edits import AddEdit, Edit, FileMark, added_row
from nbcore.reading.roles import Columns
from nbcore.reading.rows import Fields
from nbcore.reading.table import spelling_key

# What must be read as it was for an edit to apply. Labels and classes need the label column.
_NEEDS = {"remove": itemgetter("table"), "cell": itemgetter("table"), "text": itemgetter("table", "text")}


def mark_of(reading: Reading, part: int) -> FileMark:
    table, layout = reading.table, reading.layout
    choices = (table.sheet, table.separator, table.quote, table.documents)
    return {
        "part": part,
        "table": "|".join(choice or "" for choice in choices),
        "label": layout.label_column,
        "text": list(layout.text_columns),
    }


def first_ids(dataset: Dataset) -> list[int]:
    """The id at which each file's rows start, and then the one at which the last file's end."""
    return [0, *accumulate(reading.table.height for reading in dataset.readings)]


class Replay(NamedTuple):
    edits: list[Edit]
    """As `apply_edits` takes them."""
    set_aside: list[int]
    """The positions of the edits that were made on another reading."""


class Expected(NamedTuple):
    """What the model leads one to look for in a file of rows to label."""

    classes: frozenset[str]
    columns: Columns | None = None
    training: FileMark | None = None  # how the first training file is read, if the model comes from there

    def outdates(self, edit: dict[str, Any]) -> bool:
        """Whether it is a decision among the classes of another of the training data's columns."""
        if not self.training or edit["kind"] != "label" or "teaches" in edit:
            return False
        return bool(edit["on"][0]["label"] != self.training["label"])


def replay(dataset: Dataset, edits: Sequence[Edit], expected: Expected | None = None) -> Replay:
    """`dataset` is as it was read. Rows to label take the `expected` classes, whichever label column they have."""
    marks = [mark_of(reading, part) for part, reading in enumerate(dataset.readings)]
    starts, spellings = (
        first_ids(dataset),
        _Spellings({*dataset.labels, *(expected.classes if expected else ())} if edits else ()),
    )
    label_needs = itemgetter("table") if expected else itemgetter("table", "label")
    found, added = Replay([], []), 0
    for position, edit in enumerate(cast(Sequence[dict[str, Any]], edits)):
        plain = edit.copy()
        on, is_exact = plain.pop("on", None), plain.pop("exact", False)
        added += edit["kind"] == "add"
        if not _fits(edit, dataset.fields):
            found.set_aside.append(position)
            if edit["kind"] == "add":  # it still takes its id, by which later edits name the rows added after it
                found.edits.append({"kind": "add", "text": "", "cells": [], "label": None})
                found.edits.append({"kind": "remove", "row": -added})
            continue
        if on is not None:
            needs = _NEEDS.get(edit["kind"], label_needs)
            parts = [mark["part"] for mark in on if needs(mark) == needs(marks[mark["part"]])]
            if (on and not parts) or (expected and expected.outdates(edit)):
                found.set_aside.append(position)
                continue
            if "row" in edit:
                plain["row"] += starts[parts[0]]
            elif len(parts) < len(marks):
                plain["within"] = [starts[part : part + 2] for part in parts]
        found.edits.append(spellings.applied_to(plain, is_exact))
    return found


def _fits(edit: dict[str, Any], fields: Fields | None) -> bool:
    """Whether the columns that an edit fills are in use, and take its values in the roles that they have."""
    try:
        match edit["kind"]:
            case "add" if fields:
                row = added_row(fields, cast(AddEdit, edit))
                return bool(row.text) or any(row.cells)
            case "add":
                return "cells" not in edit or bool(edit["text"])
            case "text":
                return not fields or bool(fields.text_names)
            case "cell" if fields and edit["column"] in fields.names:
                fields.columns[fields.names.index(edit["column"])].cell(edit["value"])
            case "cell":
                return False
    except InputError:
        return False
    return True


class _Spellings:
    """The classes as the edits go by, so that `rechnung` means `Rechnung` where that is a class already."""

    def __init__(self, labels: Iterable[str | None]) -> None:
        self._classes = set(filter(None, labels))

    def applied_to(self, edit: dict[str, Any], is_exact: bool) -> Any:
        if edit.get("label") is None:
            return edit
        spelt = str if is_exact else self._known
        edit["label"] = spelt(edit["label"])
        if edit["kind"] in ("label", "add"):
            self._classes.add(edit["label"])
            return edit
        if edit["kind"] == "rename" and spelling_key(edit["to"]) == spelling_key(edit["label"]):
            edit.pop("within", None)  # a new spelling holds for every file, or the class would split in two
        if "within" not in edit:
            self._classes.discard(edit["label"])
        if edit["kind"] == "rename":
            edit["to"] = spelt(edit["to"])
            self._classes.add(edit["to"])
        return edit

    def _known(self, name: str) -> str:
        if name in self._classes:
            return name
        return max((each for each in self._classes if spelling_key(each) == spelling_key(name)), default=name)
