"""Reading a test file with the training file's columns, so that two guesses can't disagree."""

from collections.abc import Mapping
from typing import Any

from nbcore.reading.dataset import Layout
from nbcore.reading.labels import spelling_key


def columns_like(training: Layout, guessed: Layout, given: Mapping[str, Any]) -> dict[str, Any]:
    """The options to read a file again with, or none if its guess stands. What the user has given is never changed."""
    if training.header_row is None or guessed.header_row is None:
        return {}  # without names, nothing says that two columns hold the same thing
    names = list(map(spelling_key, guessed.names))

    def find(column: int | None) -> int | None:
        name = None if column is None else spelling_key(training.names[column])
        return names.index(name) if name in names else None

    texts, label = tuple(map(find, training.text_columns)), find(training.label_column)
    options: dict[str, Any] = {}
    if given.get("text_columns") is not None:
        texts = guessed.text_columns
    elif None not in texts and texts != guessed.text_columns:
        options["text_columns"] = texts
    if given.get("label_column") is not None:
        return {} if guessed.label_column in texts else options
    if label is not None and label not in texts and (options or label != guessed.label_column):
        options["label_column"] = label
    return options
