"""Reading a second file, to test on, add or label, with the `Columns` of the training data or of a model.

The file is read once by guessing. If those point to other columns, it is read again.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias, cast

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.dataset import Dataset, respelled
from nbcore.reading.documents import read_sources
from nbcore.reading.guessing.verdicts import our_label_column
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.opening import Source
from nbcore.reading.options import ROLE_OPTIONS, Column, Options, ReadOptions, UnclearError
from nbcore.reading.roles import Columns, distinct_names
from nbcore.reading.rows import Fields
from nbcore.reading.table import Layout, label_text, spelling_key
from nbcore.wording import listed, quoted

Reader: TypeAlias = Callable[[Options], Job[Dataset]]
"""Reads the second file with these options. The page's reader caches its results."""


def reader_of(sources: Sequence[Source]) -> Reader:
    return lambda options: read_sources(sources, ReadOptions.from_json(options))


def read_like(
    read: Reader, given: Options, columns: Columns | None, classes: Collection[str] = ()
) -> Job[tuple[Dataset, Options]]:
    """A file to test on or add, and the options that it was read with. The user's `given` options are kept."""
    dataset, options = yield from _first_reading(read, given, columns)
    if columns and (changes := options_to_follow(columns, dataset, given)):
        dataset = yield from read(options := options | changes)
    dataset, options = yield from _with_whole_classes(read, options, dataset, classes)
    _refuse_another_kind(dataset, columns, classes, given)
    return _with_warning(dataset, columns, given) if columns else dataset, options


def _first_reading(read: Reader, given: Options, columns: Columns | None) -> Job[tuple[Dataset, Options]]:
    """By guessing, unless that fails or misses a table's columns. A few rows give a guess little to go by."""
    if columns is None or _chooses_columns(given):
        return (yield from read(given)), given
    try:
        dataset = yield from read(given)
        if not columns.has_fields or _roles_in(_without_label(columns, dataset), dataset, given):
            return dataset, given
    except UnclearError:
        pass
    with suppress(UnclearError):
        # Any column can be read as categories, so this finds just the header and the cells.
        dataset = yield from read(given | {"category_columns": [0], "labelled": False})
        if _roles_in(present := _without_label(columns, dataset), dataset, given):
            given = given | _following(present, dataset, given)
    return (yield from read(given)), given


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
    guessing, trained_with = _leaves_label_open(given), columns
    try:
        dataset, options = yield from _first_reading(read, given, columns)
    except InputError:
        if not guessing:
            raise
        dataset, options = yield from _first_reading(read, given | {"labelled": False}, columns)

    layout = dataset.layout
    guesses = [at for at in (layout.label_column, *layout.other_labels) if at is not None]
    fitting = [at for at in guesses if guessing and _holds_labels(dataset, at, classes)]
    if columns and given.get("label_column") is None and (columns.has_fields or not fitting):
        columns = _without_label(columns, dataset)
    changes = options_to_follow(columns, dataset, options) if columns else {}
    if guessing:
        trained_on = _places(columns, dataset, given).get(columns.label) if columns else None
        if trained_on is not None and _holds_labels(dataset, trained_on, classes, was_label=True):
            fitting.insert(0, trained_on)
        used = _columns_in(changes) or layout.used
        label = next((at for at in fitting if at not in used), None)
        if changes or label != layout.label_column:
            kept = _roles_of(layout) if layout.has_fields and not _columns_in(changes) else {}
            changes |= kept | {"label_column": label, "labelled": label is not None}
    if changes:
        dataset = yield from read(options | changes)
    dataset, _ = yield from _with_whole_classes(read, options | changes, dataset, classes)
    _refuse_another_kind(dataset, columns, classes, given)
    if columns:
        dataset = _with_warning(dataset, replace(columns, label=None), given)
    if trained_with and columns != trained_with and not _chooses_columns(given):
        dataset = _named_as(trained_with, dataset)
    if given.get("merge_spellings") is False:
        return dataset
    return replace(dataset, labels=respelled(dataset.labels, like=classes))


def options_to_follow(columns: Columns, dataset: Dataset, given: Options) -> Options:
    """The options that give a dataset those of the columns that its file has; none if it uses them already."""
    layout, changes = dataset.layout, _following(columns, dataset, given)
    has_roles = {name: changes[name] for name in ROLE_OPTIONS if name in changes} == _roles_of(layout)  # type: ignore[literal-required]
    if (
        has_roles
        and "header" not in changes
        and changes.get("label_column", layout.label_column) == layout.label_column
    ):
        return {}
    if has_roles and not layout.has_fields:
        del changes["text_columns"]
    return changes


def _following(columns: Columns, dataset: Dataset, given: Options) -> Options:
    layout, places = dataset.layout, _places(columns, dataset, given)
    roles = ({} if _chooses_columns(given) else _roles_in(columns, dataset, given)) or _roles_of(layout)
    options: Options = {"header": True} if places and columns.width is None and layout.header_row is None else {}
    label = places.get(columns.label)
    if _leaves_label_open(given) and label not in (None, *_columns_in(roles)):
        options["label_column"] = label
    return options | roles


def _roles_in(columns: Columns, dataset: Dataset, given: Options) -> Options:
    """The options that choose those of the columns to learn from that the file has."""
    places = _places(columns, dataset, given)
    reserved = None if given.get("label_column") is None else dataset.layout.label_column
    found = (
        [places[column] for column in each if places.get(column) not in (None, reserved)]
        for each in (columns.text, columns.category, columns.number)
    )
    return cast(Options, {name: each for name, each in zip(ROLE_OPTIONS, found, strict=True) if each})


def _roles_of(layout: Layout) -> Options:
    used = (layout.text_columns, layout.category_columns, layout.number_columns)
    return cast(Options, {name: list(each) for name, each in zip(ROLE_OPTIONS, used, strict=True) if each})


def _columns_in(options: Options) -> list[Column]:
    return [column for name in ROLE_OPTIONS for column in cast(list[Column], options.get(name) or [])]


def _chooses_columns(given: Options) -> bool:
    return bool(_columns_in(given))


def _leaves_label_open(given: Options) -> bool:
    return given.get("label_column") is None and given.get("labelled") is not False


def _places(columns: Columns, dataset: Dataset, given: Options) -> Mapping[Column | None, int]:
    """Where the dataset's file has each of the columns. Those that it lacks are left out."""
    layout = dataset.layout
    wanted = [column for column in (*columns.used, columns.label) if column is not None]
    has_header = layout.header_row is not None
    if columns.width is not None and not (has_header and columns.has_fields):
        is_alike = not has_header and dataset.table.width == columns.width
        return {column: int(column) for column in wanted if is_alike}
    names = layout.names if has_header else dataset.table.row_text(layout.first_row)
    keys = {spelling_key(name): at for at, name in enumerate(distinct_names(names))}
    places = {column: keys[key] for column in wanted if (key := spelling_key(columns.name_of(column))) in keys}
    if (
        has_header
        and columns.label is not None
        and (ours := _our_labels(dataset, places.get(columns.label))) is not None
    ):
        places[columns.label] = ours
    # A first row that names a used column is a header that the guess missed.
    counts = has_header or (given.get("header") is None and not places.keys().isdisjoint(columns.used))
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


def _without_label(columns: Columns, dataset: Dataset) -> Columns:
    """The positions in a file with no header, if it is one column short: the label's."""
    if columns.width != dataset.table.width + 1 or not isinstance(label := columns.label, int):
        return columns
    if dataset.layout.header_row is not None:
        return columns
    text, category, number = (
        tuple(at - (at > label) for at in map(int, each)) for each in (columns.text, columns.category, columns.number)
    )
    return Columns(text, None, dataset.table.width, category, number)


def _named_as(columns: Columns, dataset: Dataset) -> Dataset:
    """The rows of a file that lacks the label column, with the names that their columns had beside it."""
    if not dataset.fields:
        return dataset
    names = map(columns.name_of, sorted(columns.category + columns.number))
    renamed = tuple(field._replace(name=name) for field, name in zip(dataset.fields.columns, names, strict=True))
    fields = Fields(renamed, tuple(map(columns.name_of, columns.text)))
    return replace(dataset, texts=[fields.of(row.cells, row.text) for row in dataset.fields.rows(dataset.texts)])


def _refuse_another_kind(dataset: Dataset, columns: Columns | None, classes: Collection[str], given: Options) -> None:
    """A model would skip every cell of such a file, and answer with its priors."""
    name = quoted(dataset.readings[0].name)
    if not (columns and columns.has_fields):
        if (columns or classes) and dataset.fields and not _chooses_columns(given):
            raise UnclearError(
                f"{name} is a table of categories and numbers, and the training data has texts. "
                "Choose a file of texts, or name its text column."
            )
        return
    has_its_text = columns.text and dataset.text_names and (dataset.columns is None or _chooses_columns(given))
    if has_its_text or set(_columns_in(_roles_in(columns, dataset, given))) & set(dataset.layout.used):
        return
    if columns.width is None:
        had = listed([quoted(str(column)) for column in columns.used])
        raise UnclearError(f"{name} has none of the training data's columns. It needs a header that names {had}.")
    raise UnclearError(
        f"{name} is not laid out like the training data. It needs {columns.width} columns and no header."
    )


def columns_read(dataset: Dataset) -> str:
    """A sentence that names them, without its full stop."""
    names = listed([quoted(dataset.layout.names[at]) for at in dataset.layout.used])
    return f"{'The rows were' if dataset.fields else 'The text was'} read from {names}"


def _with_warning(dataset: Dataset, columns: Columns, given: Options) -> Dataset:
    """Says which of the columns the file lacks, unless the user has chosen others."""
    places, [reading] = _places(columns, dataset, given), dataset.readings
    # A file of bare texts has nothing else to offer in place of one text column.
    is_settled = given.get("text_columns") is not None or (dataset.columns is None and len(columns.text) == 1)
    wanted = (() if is_settled else columns.text) + columns.category + columns.number
    missing = [column for column in wanted if column not in places]
    used = columns_read(dataset)
    label = columns.label if dataset.columns and dataset.label_name and _leaves_label_open(given) else None
    if label is not None and label not in places:
        missing.append(label)
        used += f", and the labels from {quoted(dataset.label_name or '')}"
    empty = [at for column, at in places.items() if column in wanted and _is_empty(dataset, at)]
    if not missing and not empty:
        return dataset
    if not missing:
        names = listed([quoted(dataset.layout.names[at]) for at in empty], last="or")
        had, check = ("values", "columns") if columns.has_fields else ("text", "text columns")
        lacks, used = f"has nothing under {names}, where the training data had {had}", f"Check its {check}"
    elif columns.width is None or (columns.has_fields and places):
        names = listed([quoted(columns.name_of(column)) for column in missing], last="or")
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
