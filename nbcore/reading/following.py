"""Reading a second file the way the training file was read."""

from collections.abc import Mapping
from typing import Any

from nbcore.reading.dataset import Dataset
from nbcore.reading.labels import respelled, spelling_key


def options_to_follow(
    training: Dataset, other: Dataset, given: Mapping[str, Any], needs_labels: bool = True
) -> dict[str, Any]:
    """What to add to the options that `other` was read with, to give it the training data's columns."""
    chosen = {name for name, value in given.items() if value is not None}
    options = {name: value for name, value in _options(training, other, needs_labels).items() if name not in chosen}
    if "label_column" in chosen:
        options.pop("labelled", None)
        if other.layout.label_column in options.get("text_columns", ()):
            del options["text_columns"]
    if "text_columns" in chosen and options.get("label_column") in other.layout.text_columns:
        del options["label_column"]
    return options


def _options(training: Dataset, other: Dataset, needs_labels: bool) -> dict[str, Any]:
    ours, theirs = training.layout, other.layout
    options: dict[str, Any] = {}
    places: dict[int, int] = {}
    if ours.header_row is not None:
        names = list(map(spelling_key, theirs.names))
        first_row = list(map(spelling_key, other.table.row_text(theirs.first_row)))
        if theirs.header_row is None and all(spelling_key(name) in first_row for name in training.text_names):
            names, options["header"] = first_row, True
        places = {at: names.index(key) for at, key in enumerate(map(spelling_key, ours.names)) if key in names}
    elif theirs.header_row is None and len(ours.names) == len(theirs.names) > 2:
        places = {at: at for at in range(len(ours.names))}

    texts, label = theirs.text_columns, theirs.label_column
    if set(ours.text_columns) <= places.keys():
        texts = tuple(places[at] for at in ours.text_columns)
    if ours.label_column in places:
        label = places[ours.label_column]
    elif not needs_labels and label is not None and not _shares_a_class(training, other):
        # Some other column only looks like a label.
        return options | {"labelled": False} | ({} if texts == theirs.text_columns else {"text_columns": list(texts)})
    if label in texts and texts == theirs.text_columns:
        return options | {"label_column": label}
    if options or (texts, label) != (theirs.text_columns, theirs.label_column):
        options |= {"text_columns": list(texts), "label_column": None if label in texts else label}
    return options


def _shares_a_class(training: Dataset, other: Dataset) -> bool:
    known = set(training.labels)
    return any(label and label in known for label in respelled(list(set(other.labels)), like=known))
