"""Reading a second file, to test on, add or label, with the columns of the training data.

The file is read once by guessing. If the training data points to other columns, it is read again with those.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeAlias

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.dataset import Dataset, respelled
from nbcore.reading.documents import read_sources
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.opening import Source
from nbcore.reading.options import Options, ReadOptions
from nbcore.reading.table import label_text, spelling_key

Reader: TypeAlias = Callable[[Options], Job[Dataset]]
"""Reads the second file with these options. The page's reader caches its results."""


def reader_of(sources: Sequence[Source]) -> Reader:
    return lambda options: read_sources(sources, ReadOptions.from_json(options))


def read_like(read: Reader, given: Options, training: Dataset) -> Job[tuple[Dataset, Options]]:
    """A file to test on or add, and the options that it was read with. The user's `given` options are kept."""
    dataset = yield from read(given)
    if changes := options_to_follow(training, dataset, given):
        dataset = yield from read(given | changes)
    return dataset, given | changes


def options_to_follow(training: Dataset, other: Dataset, given: Options) -> Options:
    """The options that give `other` the training data's columns; none if it has them already."""
    ours, theirs = training.layout, other.layout
    changes: Options = {}
    our_names, their_names = (list(map(spelling_key, layout.names)) for layout in (ours, theirs))
    if ours.header_row is None:
        # Without headers the names are "Column 1" and so on, which match by position. That needs tables of one shape.
        if theirs.header_row is not None or len(our_names) != len(their_names) or len(our_names) <= 2:
            return changes
    elif theirs.header_row is None and given.get("header") is None:
        first_row = list(map(spelling_key, other.table.row_text(theirs.first_row)))
        if _columns_named([our_names[at] for at in ours.text_columns], first_row):
            their_names, changes["header"] = first_row, True

    label_is_given = given.get("label_column") is not None
    texts = _columns_named([our_names[at] for at in ours.text_columns], their_names)
    if not texts or given.get("text_columns") is not None or (label_is_given and theirs.label_column in texts):
        texts = theirs.text_columns
    if texts != theirs.text_columns:
        changes["text_columns"] = list(texts)
    if ours.label_column is not None and not label_is_given and given.get("labelled") is not False:
        label = _columns_named([our_names[ours.label_column]], their_names)
        if label and label[0] not in texts and (changes or label[0] != theirs.label_column):
            changes["label_column"] = label[0]
    return changes


def read_for_labelling(
    read: Reader, given: Options, classes: Collection[str], text_names: Sequence[str] = ()
) -> Job[Dataset]:
    """A file that may have no labels, some, or a column that only looks like them.

    `text_names` are the training data's text columns. A guessed label column is used only if it fits the model's
    `classes`. Otherwise a column of priorities would pass for people's labels, and nothing would be predicted.
    """
    guessing = given.get("label_column") is None and given.get("labelled") in (None, True)
    try:
        dataset = yield from read(given)
    except InputError:
        if not guessing:
            raise
        given, guessing = given | {"labelled": False}, False
        dataset = yield from read(given)

    layout, texts = dataset.layout, dataset.layout.text_columns
    changes: Options = {}
    named = _columns_named(text_names, layout.names) if layout.header_row is not None else ()
    if named and given.get("text_columns") is None and tuple(text_names) != dataset.text_names:
        texts, changes["text_columns"] = named, list(named)
    if guessing:
        guesses = [at for at in (layout.label_column, *layout.other_labels) if at is not None and at not in texts]
        label = next((at for at in guesses if _holds_labels(dataset, at, classes)), None)
        if label is None and (layout.label_column is not None or changes):
            changes["labelled"] = False
        elif label != layout.label_column:
            changes["label_column"] = label
    if changes:
        dataset = yield from read(given | changes)
    if given.get("merge_spellings") is False:
        return dataset
    return replace(dataset, labels=respelled(dataset.labels, like=classes))


def _columns_named(wanted: Sequence[str], names: Sequence[str]) -> tuple[int, ...]:
    """The position of each wanted name among `names`; empty unless all are there."""
    return tuple(map(names.index, wanted)) if set(wanted) <= set(names) else ()


def _holds_labels(dataset: Dataset, column: int, classes: Collection[str]) -> bool:
    layout = dataset.layout
    cells = set(map(dataset.table.columns[column].__getitem__, dataset.ids))
    values = {spelling_key(label_text(cell)) for cell in cells}
    shared = values & set(map(spelling_key, classes))
    hint = None if layout.header_row is None else hint_of(layout.names[column])
    if hint is Hint.LABEL:
        # A label column with blanks is one that somebody began to fill in, perhaps with classes of their own.
        return bool(shared) or "" in values
    if layout.header_row is not None and hint not in (Hint.GROUPING, Hint.SCALE):
        # Numbers, yes and no occur in all sorts of columns, so sharing them with the classes proves nothing.
        shared = {value for value in shared if not value.isdecimal()} - {"yes", "no", "true", "false"}
    return bool(shared) and 2 * len(shared) >= min(len(values - {""}), len(classes))
