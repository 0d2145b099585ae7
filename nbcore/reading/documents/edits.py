"""The user's changes to a dataset, kept as a list and replayed, so that undo is dropping the last one.

{"kind": "label", "row": id, "label": str | None, "reviewed": bool}    "reviewed" is optional
{"kind": "text", "row": id, "text": str}
{"kind": "add", "text": str, "label": str | None, "reviewed": bool}
{"kind": "remove", "row": id}
{"kind": "rename", "label": str, "to": str}                            merges, if `to` is a class already
{"kind": "leave-out", "label": str}
{"kind": "unlabel", "label": str}
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

from nbcore.errors import InputError
from nbcore.reading.documents.dataset import Dataset
from nbcore.reading.documents.labels import tidy


def apply_edits(dataset: Dataset, edits: Sequence[Mapping[str, Any]]) -> Dataset:
    """The dataset after these edits. An edit to a row or class that isn't there does nothing."""
    if not edits:
        return dataset
    texts, labels, ids = dataset.texts.copy(), dataset.labels.copy(), list(dataset.ids)
    reviewed = set(dataset.reviewed)
    kept = bytearray(b"\1") * len(ids)
    for edit in edits:
        match edit:
            case {"kind": "label", "row": int(row), "label": str() | None as label}:
                if (at := position(ids, row)) is not None:
                    labels[at] = _tidy(label)
                    if edit.get("reviewed"):
                        reviewed.add(row)
            case {"kind": "text", "row": int(row), "text": str(text)}:
                if (at := position(ids, row)) is not None:
                    texts[at] = text.strip()
            case {"kind": "add", "text": str(text), "label": str() | None as label}:
                ids.append(min(ids[-1], 0) - 1 if ids else -1)
                texts.append(text.strip())
                labels.append(_tidy(label))
                kept.append(True)
                if edit.get("reviewed"):
                    reviewed.add(ids[-1])
            case {"kind": "remove", "row": int(row)}:
                if (at := position(ids, row)) is not None:
                    kept[at] = False
            case {"kind": "rename", "label": str(label), "to": str(name)}:
                tidied = _tidy(name)
                labels = [tidied if each == label else each for each in labels]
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


def position(ids: Sequence[int], row_id: int) -> int | None:
    """Where a row is among `ids`, which run upwards through the files and then -1, -2 and so on."""
    at = bisect_left(ids, _order(row_id), key=_order)
    return at if at < len(ids) and ids[at] == row_id else None


def _order(row_id: int) -> tuple[bool, int]:
    return row_id < 0, abs(row_id)


def _tidy(label: str | None) -> str | None:
    return tidy(label or "") or None
