"""Reading a file that is to be labelled, which may have no labels, some, or a column that only looks like them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading import Dataset, respelled
from nbcore.reading.documents.labels import spelling_key
from nbcore.reading.layout.name_hints import Hint, hint_of
from nbcore.reading.table import label_text

Options: TypeAlias = Mapping[str, Any]


def read_for_labelling(
    read: Callable[[Options], Job[Dataset]], chosen: Options, classes: Collection[str], text_names: Sequence[str] = ()
) -> Job[Dataset]:
    """`chosen` are the user's reading options, and `text_names` the training file's text columns.

    A guessed label column is believed only if it fits the model. Otherwise a column of priorities would pass for
    people's labels, and nothing would be predicted.
    """
    options = {name: value for name, value in chosen.items() if value is not None}
    guessing = "label_column" not in options and options.get("labelled", True)
    try:
        dataset = yield from read(options)
    except InputError:
        if not guessing:
            raise
        options["labelled"] = guessing = False
        dataset = yield from read(options)
    layout, settled = dataset.layout, dict(options)
    if layout.header_row is not None and text_names not in ((), dataset.text_names):
        with suppress(ValueError):
            settled.setdefault("text_columns", list(map(layout.names.index, text_names)))
    if guessing:
        taken = settled.get("text_columns", layout.text_columns)
        guesses = [at for at in (layout.label_column, *layout.other_labels) if at is not None and at not in taken]
        fitting = next((at for at in guesses if _holds_labels(dataset, at, classes)), None)
        if fitting is None and (layout.label_column is not None or settled != options):
            settled["labelled"] = False
        elif fitting != layout.label_column:
            settled["label_column"] = fitting
    if settled != options:
        dataset = yield from read(settled)
    merging = options.get("merge_spellings", True)
    return replace(dataset, labels=respelled(dataset.labels, like=sorted(classes))) if merging else dataset


def _holds_labels(dataset: Dataset, column: int, classes: Collection[str]) -> bool:
    layout = dataset.layout
    cells = set(map(dataset.table.columns[column].__getitem__, dataset.ids))
    values = {spelling_key(label_text(cell)) for cell in cells}
    shared = values & set(map(spelling_key, classes))
    hint = None if layout.header_row is None else hint_of(layout.names[column])
    if hint is Hint.LABEL:
        # Somebody began to fill it in, perhaps with classes of their own.
        return bool(shared) or "" in values
    if layout.header_row is not None and hint not in (Hint.GROUPING, Hint.SCALE):
        # Numbers, and yes or no, turn up in columns about anything.
        shared = {value for value in shared if not value.isdecimal()} - {"yes", "no", "true", "false"}
    return bool(shared) and 2 * len(shared) >= min(len(values - {""}), len(classes))
