"""Reading a second file, to test on, add or label, with the `Columns` of the training data or of a model.

The file is read once by guessing. If those point to other columns, it is read again.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.dataset import Dataset, respelled
from nbcore.reading.documents import read_sources
from nbcore.reading.guessing.verdicts import our_label_column
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.opening import Source
from nbcore.reading.options import Column, Options, ReadOptions
from nbcore.reading.roles import Columns, distinct_names
from nbcore.reading.table import label_text, spelling_key
from nbcore.wording import listed, quoted

Reader: TypeAlias = Callable[[Options], Job[Dataset]]
"""Reads the second file with these options. The page's reader caches its results."""


def reader_of(sources: Sequence[Source]) -> Reader:
    return lambda options: read_sources(sources, ReadOptions.from_json(options))


def read_like(
    read: Reader, given: Options, columns: Columns | None, classes: Collection[str] = ()
) -> Job[tuple[Dataset, Options]]:
    """A file to test on or add, and the options that it was read with. The user's `given` options are kept."""
    dataset = yield from read(given)
    options = given | options_to_follow(columns, dataset, given) if columns else given
    if options != given:
        dataset = yield from read(options)
    dataset, options = yield from _with_whole_classes(read, options, dataset, classes)
    return _with_warning(dataset, columns, given) if columns else dataset, options


def _with_whole_classes(
    read: Reader, options: Options, dataset: Dataset, classes: Collection[str]
) -> Job[tuple[Dataset, Options]]:
    """A cell that names one of the known classes is no list, whatever it looks like."""
    split = set(map(spelling_key, dataset.readings[0].split))
    if not split or split.isdisjoint(map(spelling_key, classes)):
        return dataset, options
    options = options | {"split_labels": False}
    return (yield from read(options)), options


def read_for_labelling(
    read: Reader, given: Options, classes: Collection[str], columns: Columns | None = None
) -> Job[Dataset]:
    """A file that may have no labels, some, or a column that only looks like them.

    Unless the user names the label column, it is used only if it fits the model's `classes`. Otherwise a column of
    priorities would pass for people's labels, and nothing would be predicted.
    """
    guessing = _leaves_label_open(given)
    try:
        dataset = yield from read(given)
    except InputError:
        if not guessing:
            raise
        given = given | {"labelled": False}
        dataset = yield from read(given)

    layout = dataset.layout
    guesses = [at for at in (layout.label_column, *layout.other_labels) if at is not None]
    fitting = [at for at in guesses if guessing and _holds_labels(dataset, at, classes)]
    if columns and columns.width == dataset.table.width + 1 and not fitting and given.get("label_column") is None:
        columns = _without_label(columns)
    changes = options_to_follow(columns, dataset, given) if columns else {}
    if guessing:
        trained_on = _places(columns, dataset, given).get(columns.label) if columns else None
        if trained_on is not None and _holds_labels(dataset, trained_on, classes, was_label=True):
            fitting.insert(0, trained_on)
        label = next((at for at in fitting if at not in (changes.get("text_columns") or layout.text_columns)), None)
        if changes or label != layout.label_column:
            changes |= {"label_column": label, "labelled": label is not None}
    if changes:
        dataset = yield from read(given | changes)
    dataset, _ = yield from _with_whole_classes(read, given | changes, dataset, classes)
    if columns:
        dataset = _with_warning(dataset, replace(columns, label=None), given)
    if given.get("merge_spellings") is False:
        return dataset
    return replace(dataset, labels=respelled(dataset.labels, like=classes))


def options_to_follow(columns: Columns, dataset: Dataset, given: Options) -> Options:
    """The options that give a dataset those of the columns that its file has; none if it uses them already."""
    layout, places = dataset.layout, _places(columns, dataset, given)
    changes: Options = {}
    if places and columns.width is None and layout.header_row is None:
        changes["header"] = True
    reserved = None if given.get("label_column") is None else layout.label_column
    texts = [places[column] for column in columns.text if column in places and places[column] != reserved]
    if not texts or given.get("text_columns") is not None:
        texts = list(layout.text_columns)
    if tuple(texts) != layout.text_columns:
        changes["text_columns"] = [*texts]
    label = places.get(columns.label)
    if _leaves_label_open(given) and label not in (None, *texts) and (changes or label != layout.label_column):
        changes["label_column"] = label
    return changes


def _leaves_label_open(given: Options) -> bool:
    return given.get("label_column") is None and given.get("labelled") is not False


def _places(columns: Columns, dataset: Dataset, given: Options) -> Mapping[Column | None, int]:
    """Where the dataset's file has each of the columns. Those that it lacks are left out."""
    layout = dataset.layout
    wanted = [column for column in (*columns.text, columns.label) if column is not None]
    if columns.width is not None:
        is_alike = layout.header_row is None and dataset.table.width == columns.width
        return {column: int(column) for column in wanted if is_alike}
    has_header = layout.header_row is not None
    names = layout.names if has_header else dataset.table.row_text(layout.first_row)
    keys = {spelling_key(name): at for at, name in enumerate(distinct_names(names))}
    places = {column: keys[key] for column in wanted if (key := spelling_key(str(column))) in keys}
    if (
        has_header
        and columns.label is not None
        and (ours := _our_labels(dataset, places.get(columns.label))) is not None
    ):
        places[columns.label] = ours
    # A first row that names a text column is a header that the guess missed.
    counts = has_header or (given.get("header") is None and not places.keys().isdisjoint(columns.text))
    return {column: at for column, at in places.items() if counts}


def _our_labels(dataset: Dataset, original: int | None) -> int | None:
    """In our own export, the column that has the `original` one's labels and the reviewed ones besides."""
    ours = our_label_column(dataset.table, dataset.layout.names)
    if ours is None or original is None:
        return ours
    given = _labels_in(dataset, original) - {""}
    return ours if not given or not given.isdisjoint(_labels_in(dataset, ours)) else None


def _labels_in(dataset: Dataset, column: int) -> set[str]:
    cells = set(map(dataset.table.columns[column].__getitem__, dataset.ids))
    return {spelling_key(label_text(cell)) for cell in cells}


def _without_label(columns: Columns) -> Columns:
    """The positions in a file with no header, once its label column is taken out."""
    if columns.width is None or not isinstance(label := columns.label, int):
        return columns
    return Columns(tuple(at - (at > label) for at in map(int, columns.text)), None, columns.width - 1)


def _with_warning(dataset: Dataset, columns: Columns, given: Options) -> Dataset:
    """Says which of the columns the file lacks, unless the user has chosen others."""
    places, [reading] = _places(columns, dataset, given), dataset.readings
    # A file of bare texts has nothing else to offer in place of one text column.
    is_settled = given.get("text_columns") is not None or (dataset.columns is None and len(columns.text) == 1)
    missing = [] if is_settled else [column for column in columns.text if column not in places]
    used = f"The text was read from {listed([*map(quoted, dataset.text_names)])}"
    label = columns.label if dataset.columns and dataset.label_name and _leaves_label_open(given) else None
    if label is not None and label not in places:
        missing.append(label)
        used += f", and the labels from {quoted(dataset.label_name or '')}"
    empty = (
        [] if is_settled else [at for column, at in places.items() if column in columns.text and _is_empty(dataset, at)]
    )
    if not missing and not empty:
        return dataset
    if not missing:
        names = listed([quoted(dataset.layout.names[at]) for at in empty], last="or")
        lacks, used = f"has nothing under {names}, where the training data had text", "Check its text columns"
    elif columns.width is None:
        names = listed([quoted(str(column)) for column in missing], last="or")
        lacks = f"has no column {names}, which the training data had"
    else:
        lacks = f"is not laid out like the training data, which had {columns.width} columns and no header"
    warning = f"{quoted(reading.name)} {lacks}. {used}."
    return replace(dataset, readings=(replace(reading, notes=[*reading.notes, warning], lacking=warning),))


def _is_empty(dataset: Dataset, column: int) -> bool:
    return all(dataset.table.columns[column][row] in ("", None) for row in dataset.ids)


def _holds_labels(dataset: Dataset, column: int, classes: Collection[str], was_label: bool = False) -> bool:
    """`was_label` says that the training data had its labels in this column."""
    layout = dataset.layout
    values = _labels_in(dataset, column)
    shared = values & set(map(spelling_key, classes))
    if was_label and layout.header_row is not None and (shared or values == {""}):
        return True
    hint = None if layout.header_row is None else hint_of(layout.names[column])
    if hint is Hint.LABEL:
        # A label column with blanks is one that somebody began to fill in, perhaps with classes of their own.
        return bool(shared) or "" in values
    if layout.header_row is not None and hint not in (Hint.GROUPING, Hint.SCALE):
        # Numbers, yes and no occur in all sorts of columns, so sharing them with the classes proves nothing.
        shared = {value for value in shared if not value.isdecimal()} - {"yes", "no", "true", "false"}
    return bool(shared) and 2 * len(shared) >= min(len(values - {""}), len(classes))
