"""The user's changes to a dataset. They are kept as a list and replayed, so undo drops the last one."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, NotRequired, TypeAlias, TypedDict

from nbcore.errors import InputError
from nbcore.reading.dataset import Dataset
from nbcore.reading.table import clean_label

# `reviewed` marks a decision on a row that had no label, and `checked` one on a row that had. `teaches` is the id of
# the opened model file that a decision counts towards. `from` names the row of another file that it was made on.
LabelEdit = TypedDict(
    "LabelEdit",
    {
        "kind": Literal["label"],
        "row": int,
        "label": str | None,
        "reviewed": NotRequired[bool],
        "checked": NotRequired[bool],
        "teaches": NotRequired[str],
        "from": NotRequired[str],
    },
)
AddEdit = TypedDict(
    "AddEdit",
    {"kind": Literal["add"], "text": str, "label": str | None, "reviewed": NotRequired[bool], "from": NotRequired[str]},
)


class TextEdit(TypedDict):
    kind: Literal["text"]
    row: int
    text: str


class RemoveEdit(TypedDict):
    kind: Literal["remove"]
    row: int


class RenameEdit(TypedDict):
    """Merges two classes, if `to` is a class already."""

    kind: Literal["rename"]
    label: str
    to: str


class UnlabelEdit(TypedDict):
    kind: Literal["unlabel"]
    label: str


class LeaveOutEdit(TypedDict):
    kind: Literal["leave-out"]
    label: str


Edit: TypeAlias = LabelEdit | AddEdit | TextEdit | RemoveEdit | RenameEdit | UnlabelEdit | LeaveOutEdit


def apply_edits(dataset: Dataset, edits: Sequence[Edit]) -> Dataset:
    """The dataset after these edits. An edit to a row or class that isn't there does nothing."""
    if not edits:
        return dataset
    texts, labels, ids = dataset.texts.copy(), dataset.labels.copy(), list(dataset.ids)
    edited = Dataset(texts, labels, ids, dataset.readings)
    reviewed = set(dataset.reviewed)
    kept = bytearray(b"\1") * len(ids)
    for edit in edits:
        match edit:
            case {"kind": "label", "row": int(row), "label": str() | None as label}:
                if (at := edited.position(row)) is not None:
                    labels[at] = _label_or_none(label)
                    if edit.get("reviewed"):
                        reviewed.add(row)
            case {"kind": "text", "row": int(row), "text": str(text)}:
                if (at := edited.position(row)) is not None:
                    texts[at] = text.strip()
            case {"kind": "add", "text": str(text), "label": str() | None as label}:
                ids.append(min(ids[-1], 0) - 1 if ids else -1)
                texts.append(text.strip())
                labels.append(_label_or_none(label))
                kept.append(True)
                if edit.get("reviewed"):
                    reviewed.add(ids[-1])
            case {"kind": "remove", "row": int(row)}:
                if (at := edited.position(row)) is not None:
                    kept[at] = False
            case {"kind": "rename", "label": str(label), "to": str(name)}:
                cleaned = _label_or_none(name)
                labels = [cleaned if each == label else each for each in labels]
            case {"kind": "unlabel", "label": str(label)}:
                labels = [None if each == label else each for each in labels]
            case {"kind": "leave-out", "label": str(label)}:
                kept = bytearray(keep and each != label for keep, each in zip(kept, labels, strict=True))
            case _:
                raise InputError(
                    "One of the changes to this data can't be understood. Undo it, or load the file again."
                )
    if not all(kept):
        texts, labels, ids = list(compress(texts, kept)), list(compress(labels, kept)), list(compress(ids, kept))
        reviewed.intersection_update(ids)
    return Dataset(texts, labels, ids, dataset.readings, frozenset(reviewed))


def _label_or_none(label: str | None) -> str | None:
    return clean_label(label or "") or None
