"""Reading a second file the way the training file was read."""

from collections.abc import Mapping
from typing import Any

from nbcore.reading.documents.dataset import Dataset
from nbcore.reading.documents.labels import spelling_key


def options_to_follow(training: Dataset, other: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    """What to add to `given`, which `other` was read with, to give it the training data's columns; often nothing."""
    ours, theirs = training.layout, other.layout
    options: dict[str, Any] = {}
    places: dict[int | None, int] = {}
    if ours.header_row is not None:
        names = list(map(spelling_key, theirs.names))
        first_row = list(map(spelling_key, other.table.row_text(theirs.first_row)))
        missed_header = theirs.header_row is None and given.get("header") is None
        if missed_header and all(spelling_key(name) in first_row for name in training.text_names):
            names, options["header"] = first_row, True
        places = {at: names.index(key) for at, key in enumerate(map(spelling_key, ours.names)) if key in names}
    elif theirs.header_row is None and len(ours.names) == len(theirs.names) > 2:
        places = {at: at for at in range(len(ours.names))}

    texts = theirs.text_columns
    label_is_given = given.get("label_column") is not None
    if given.get("text_columns") is None and places.keys() >= set(ours.text_columns):
        wanted = tuple(places[at] for at in ours.text_columns)
        if not (label_is_given and theirs.label_column in wanted):
            texts = wanted
    if texts != theirs.text_columns:
        options["text_columns"] = texts
    label = places.get(ours.label_column)
    if not label_is_given and label not in (None, *texts) and (options or label != theirs.label_column):
        options["label_column"] = label
    return options
