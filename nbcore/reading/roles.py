"""Which columns of a file were used for what: all that is needed to read another file alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nbcore.reading.options import Column
from nbcore.reading.rows import Field, Fields
from nbcore.reading.table import Layout, Table, spelling_key


@dataclass(frozen=True)
class Columns:
    """By name, or by position for a file with no header."""

    text: tuple[Column, ...]
    """In the order in which they are joined."""
    label: Column | None = None
    width: int | None = None
    """How many columns a file with no header had. Positions mean nothing in a table of another shape."""
    category: tuple[Column, ...] = ()
    number: tuple[Column, ...] = ()

    @property
    def used(self) -> tuple[Column, ...]:
        """Those that are learnt from."""
        return self.text + self.category + self.number

    @property
    def has_fields(self) -> bool:
        return bool(self.category or self.number)

    @staticmethod
    def name_of(column: Column) -> str:
        return column if isinstance(column, str) else f"Column {column + 1}"


class Texts(list[str]):
    """A list that knows the columns that it was read from, and so can tell the model that is trained on it."""

    columns: Columns | None = None


def columns_of(table: Table, layout: Layout) -> Columns | None:
    """None for bare texts and labels, as in a folder or in typed rows: they leave no choice to remember."""
    has_names = layout.header_row is not None and not table.roles
    if not layout.has_fields and (table.format == "folder" or (table.width <= 2 and not has_names)):
        return None
    by_position = layout.header_row is None
    keys: Sequence[Column] = range(table.width) if by_position else distinct_names(layout.names)
    label = None if layout.label_column is None else keys[layout.label_column]
    used = (layout.text_columns, layout.category_columns, layout.number_columns)
    text, category, number = (tuple(keys[at] for at in columns) for columns in used)
    return Columns(text, label, table.width if by_position else None, category, number)


def columns_for(fields: Fields) -> Columns:
    """For rows that no longer know their file."""
    category, number = (tuple(name for name, role in fields.columns if role == each) for each in ("category", "number"))
    return Columns(fields.text_names, None, None, category, number)


def fields_in(layout: Layout) -> dict[int, Field]:
    """The categories and numbers, by their columns, in the file's order."""
    names = distinct_names(layout.names)
    used = sorted(layout.category_columns + layout.number_columns)
    return {at: Field(names[at], "number" if at in layout.number_columns else "category") for at in used}


def distinct_names(names: Iterable[str]) -> list[str]:
    """
    >>> distinct_names(["Answer", "Score", "answer"])
    ['Answer', 'Score', 'answer (2)']
    """
    seen, distinct = Counter[str](), []
    for name in names:
        seen[key := spelling_key(name)] += 1
        distinct.append(name if seen[key] == 1 else f"{name} ({seen[key]})")
    return distinct
