"""A table with a column of marks for each class, in place of a label column."""

from collections.abc import Sequence
from itertools import compress, groupby

from nbcore.reading.guessing.header_row import Head
from nbcore.reading.guessing.profiles import sample_rows
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.table import Cell, ListCell, Table, cell_text
from nbcore.wording import listed, quoted

MARKED_CLASS = "Marked class"
_MARKS = {"1": True, "1.0": True, "true": True, "yes": True, "y": True, "x": True, "✓": True, "": None}
_MARKS |= dict.fromkeys(["0", "0.0", "false", "no", "n"], False)
_ONE_HOT_MIN_ROWS = 6


def decode_one_hot(table: Table, head: Head) -> None:
    """If a table has a column of marks for each class and no label column, add one that names each row's class."""
    header_row, first_row, _ = head
    if table.width < 3 or table.roles or header_row is None:
        return
    names = table.row_text(header_row)
    group = _one_hot_columns(table, names, sample_rows(first_row, table.height, table.width))
    if not group or any(hint_of(name) is Hint.LABEL for at, name in enumerate(names) if at not in group):
        return
    classes = [names[at] for at in group]
    rows = list(zip(*(_marks(table.columns[at][first_row:]) for at in group), strict=True))
    labels = {marks: ListCell.of(list(compress(classes, marks))) for marks in set(rows)}
    column: list[Cell] = [*[None] * first_row, *map(labels.__getitem__, rows)]
    column[header_row] = MARKED_CLASS
    table.columns.append(column)
    table.notes.append(
        f"The column {quoted(MARKED_CLASS)} was added. It says which of {listed([*map(quoted, classes)])} is marked."
    )


def _one_hot_columns(table: Table, names: list[str], rows: list[int]) -> list[int]:
    """The first run of columns that hold only marks, and mostly one mark to a row."""
    samples = [list(map(column.__getitem__, rows)) for column in table.columns]
    only_marks = [
        bool(name) and all(_spelling(cell) in _MARKS for cell in sample)
        for name, sample in zip(names, samples, strict=True)
    ]
    runs = (list(run) for is_run, run in groupby(range(table.width), only_marks.__getitem__) if is_run)
    return next((run for run in runs if _are_exclusive([_marks(samples[at]) for at in run])), [])


def _are_exclusive(columns: list[list[bool | None]]) -> bool:
    """Whether most rows that aren't blank have one mark. With two columns all must, or any two flags might pass."""
    marked = [row.count(True) for row in zip(*columns, strict=True) if set(row) != {None}]
    needed = 1 if len(columns) == 2 else 0.8
    return sum(map(any, columns)) > 1 and marked.count(1) >= max(_ONE_HOT_MIN_ROWS, needed * len(marked))


def _marks(cells: Sequence[Cell]) -> list[bool | None]:
    meanings = {cell: _MARKS.get(_spelling(cell)) for cell in set(cells)}
    return list(map(meanings.__getitem__, cells))


def _spelling(cell: Cell) -> str:
    return cell_text(cell).strip().lower()
