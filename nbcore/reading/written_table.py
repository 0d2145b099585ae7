"""A table that is in no file, such as a link's or a lesson's: its columns' roles, and its rows in written form."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from nbcore.errors import InputError
from nbcore.reading.dataset import Dataset, Reading
from nbcore.reading.limits import check_shape
from nbcore.reading.roles import distinct_names
from nbcore.reading.rows import Field, Fields
from nbcore.reading.table import Cell, Layout, Table, clean_label

NamedRole: TypeAlias = tuple[str, Literal["label", "text", "category", "number"]]


def roles_of(fields: Fields, label: str | None = None) -> list[NamedRole]:
    roles: list[NamedRole] = [(name, "text") for name in fields.text_names]
    roles += [(name, role) for name, role in fields.columns]
    return (
        roles if label is None else [*roles, (distinct_names([*fields.text_names, *fields.names, label])[-1], "label")]
    )


def fields_for(columns: Sequence[NamedRole]) -> Fields:
    names, roles = [name for name, _ in columns], [role for _, role in columns]
    if distinct_names(map(clean_label, names)) != names or not all(names):
        raise InputError("Each column needs a name of its own.")
    if not set(roles) <= {"label", "text", "category", "number"}:
        raise InputError("A column's role must be label, text, category or number.")
    used = tuple(Field(name, role) for name, role in columns if role == "category" or role == "number")
    if not used or roles.count("label") > 1:
        raise InputError("A table needs a category or a number, and has one label column at most.")
    return Fields(used, tuple(name for name, role in columns if role == "text"))


def written_table(columns: Sequence[NamedRole], rows: Sequence[tuple[str | None, str]]) -> Dataset:
    """Each row is a label and a written row.

    >>> written_table([("Wind", "category"), ("Play", "label")], [("Yes", "Wind = Weak")]).table.columns
    [['Wind', 'Weak'], ['Play', 'Yes']]
    """
    check_shape(len(rows), len(columns))
    fields = fields_for(columns)
    texts, labels = fields.rows(written for _, written in rows), [label for label, _ in rows]
    cells = {name: [row.cells[at] for row in texts] for at, name in enumerate(fields.names)}
    cells |= {name: [row.text for row in texts] for name in fields.text_names[:1]}
    cells |= {name: [label or "" for label in labels] for name, role in columns if role == "label"}
    filled: list[list[Cell]] = [[name, *cells.get(name, [""] * len(rows))] for name, _ in columns]
    table = Table(filled, len(rows) + 1, range(len(rows) + 1), format="typed", has_header=True)

    def having(wanted: str) -> tuple[int, ...]:
        return tuple(at for at, (_, role) in enumerate(columns) if role == wanted)

    names, label = tuple(name for name, _ in columns), next(iter(having("label")), None)
    layout = Layout(
        names, 0, 1, having("text"), label, category_columns=having("category"), number_columns=having("number")
    )
    return Dataset(list(texts), labels, range(1, table.height), (Reading("", table, layout),))
