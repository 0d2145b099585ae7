"""Rows that a program gives: a list of dicts or of lists, a data frame or a 2-D array. They are read as a file is."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain
from typing import Any

from nbcore.errors import InputError
from nbcore.inputs import checked_documents, checked_texts, column, is_missing
from nbcore.progress import finish
from nbcore.reading.cells import rows_of
from nbcore.reading.documents import joined_texts
from nbcore.reading.guessing.columns import guess_layout, names_in
from nbcore.reading.options import Column, ReadOptions
from nbcore.reading.roles import Columns, Texts, columns_for, columns_of, distinct_names
from nbcore.reading.rows import Fields, fields_of
from nbcore.reading.table import Cell, Layout, Table, spelling_key
from nbcore.wording import listed, quoted

_LABELS = "(labels)"


def training_rows(
    given: Any, labels: Any, *roles: Iterable[Column] | None
) -> tuple[list[str], list[str | None], Columns | None]:
    """Texts or rows, their labels, and their columns. `roles` are the text, category and number columns, if given."""
    if any(isinstance(columns, str) for columns in roles):
        raise InputError("Give the columns as a list, even if there is only one.")
    text, category, number = (None if each is None else tuple(each) for each in roles or (None, None, None))
    options = ReadOptions(text_columns=text, category_columns=category, number_columns=number)
    if not (table := _table_of(given := _listed(given), is_table=options.has_roles)):
        if options.has_roles and len(column(given, "text")):
            raise InputError("Only a data frame, a 2-D array or a list of dicts has columns to choose from.")
        texts, names = checked_documents(given, labels)
        columns = given.columns if isinstance(given, Texts) else None
        if fields := fields_of(texts):
            return list(fields.rows(texts)), names, columns or columns_for(fields)
        return texts, names, columns
    first = int(bool(table.has_header))
    _, names = checked_documents([""] * (table.height - first), labels)
    if not names:
        return [], [], None
    # With the labels as its last column, this is the table that a file of these rows would be.
    labelled = replace(table, columns=[*table.columns, [*[_LABELS] * first, *names]])
    if first and not options.has_roles and (name := getattr(labels, "name", None)) in table.row_text(0):
        raise InputError(f"The labels' own column, {quoted(str(name))}, is among the rows' columns. Drop it from them.")
    layout = guess_layout(labelled, replace(options, label_column=table.width))
    layout = replace(layout, names=layout.names[: table.width], label_column=None)
    by_place = Columns(layout.text_columns, None, table.width)
    return list(_read(table, layout)), names, columns_of(table, layout) or by_place


def documents_like(
    given: Any, labels: Any, fields: Fields | None, columns: Columns | None
) -> tuple[list[str], list[str | None]]:
    """`rows_like`, each with its label."""
    return checked_documents(given if isinstance(given, Set | Mapping) else rows_like(given, fields, columns), labels)


def rows_like(given: Any, fields: Fields | None, columns: Columns | None) -> Sequence[str]:
    """Texts or rows, as a model takes them that has these fields and was trained on these columns."""
    given = _listed(given)
    columns = columns or (columns_for(fields) if fields else None)
    # A dict may leave a column out, and `Fields` tells that from a misspelt one.
    is_bare = fields and isinstance(given, list) and any(isinstance(row, Mapping) for row in given)
    is_table = fields is not None and not (fields.text_names and len(getattr(given, "columns", ())) == 1)
    table = _table_of(given, is_table) if columns and not is_bare else None
    if table is None or columns is None:
        if not fields and isinstance(given, list) and fields_of(given):
            raise InputError("This model learnt from texts, and these are rows of a table. Pass texts.")
        return fields.rows(column(given, "row")) if fields else checked_texts(given)
    names = distinct_names(names_in(table, 0 if table.has_header else None))
    wanted = [*fields.text_names, *fields.names] if fields else list(map(columns.name_of, columns.text))
    keys = {spelling_key(name): at for at, name in enumerate(names)}
    places = {name: keys[key] for name in wanted if (key := spelling_key(name)) in keys}
    if not table.has_header and table.width != columns.width:
        places = {name: at for at, name in enumerate(wanted)} if table.width == len(wanted) else {}
    if missing := [quoted(name) for name in wanted if name not in places]:
        raise InputError(f"These rows have no column {listed(missing, last='or')}, which the model learnt from.")
    by_place = {at: name for name, at in places.items()}
    roles = dict(fields.columns) if fields else {}
    text, category, number = (
        tuple(at for name, at in places.items() if roles.get(name) == role) for role in (None, "category", "number")
    )
    named = tuple(by_place.get(at, f"{name} (unused)") for at, name in enumerate(names))
    rows = _read(table, Layout(named, None, int(bool(table.has_header)), text, None, (), None, category, number))
    return fields.rows(rows) if fields else rows


def _read(table: Table, layout: Layout) -> Sequence[str]:
    texts = joined_texts(table, layout)
    if not layout.has_fields:
        return texts
    return finish(rows_of(table, layout, range(layout.first_row, table.height), texts, ReadOptions()))[0]


def _listed(given: Any) -> Any:
    """A list, if it is a sequence or an iterator whose items must be seen to tell rows from texts."""
    is_flat = len(getattr(given, "shape", ())) == 1 or isinstance(given, tuple) or hasattr(given, "__next__")
    return column(given, "text") if is_flat else given


def _table_of(given: Any, is_table: bool) -> Table | None:
    """None for texts, or for rows that are read already. One column of strings is texts, unless it `is_table`."""
    names: list[Any] | None = None
    if len(shape := list(getattr(given, "shape", ()))) == 2:
        if hasattr(given, "columns"):
            names = list(getattr(given, "column_names", given.columns))
            each = (given.iloc[:, at] if hasattr(given, "iloc") else given[name] for at, name in enumerate(names))
            columns = [column(values, "value") for values in each]
        elif hasattr(given, "tolist"):
            columns = given.T.tolist()
        else:
            raise InputError(f"Pass a data frame or a dense array, not a {type(given).__name__}.")
        if shape[1] == 1 and not is_table and (not shape[0] or any(isinstance(value, str) for value in columns[0])):
            return None
    elif not isinstance(given, list) or not given:
        return None
    elif all(isinstance(row, Mapping) for row in given):
        names = list(dict.fromkeys(chain.from_iterable(given)))
        columns = [[row.get(name) for row in given] for name in names]
    elif all(isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1 for row in given):
        if len(set(map(len, given))) > 1:
            raise InputError(
                "These rows differ in length. Pass texts as strings, or rows with a value for each column."
            )
        columns = list(map(list, zip(*given, strict=True)))
    else:
        return None
    if not columns:
        raise InputError("These rows have no columns.")
    has_header = names is not None and names != list(range(len(columns)))  # pandas numbers nameless columns
    cells = [[*([str(names[at])] if names and has_header else []), *_cells(each)] for at, each in enumerate(columns)]
    # Rows are named by their positions, from 0.
    return Table(cells, len(cells[0]), range(-has_header, len(cells[0])), has_header=has_header, format="python")


def _cells(values: Sequence[Any]) -> list[Cell]:
    if set(map(type, values)) <= {str, int, bool, float}:
        return [value if value == value else "" for value in values]  # NaN is not equal to itself
    plain = (value.item() if getattr(value, "ndim", None) == 0 else value for value in values)
    return [
        "" if is_missing(value) else value if isinstance(value, str | int | float) else str(value) for value in plain
    ]
