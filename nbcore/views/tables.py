"""What the table editor shows beside the values that are typed into it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.model.typed_table import TypedTable, cell_value
from nbcore.numbers import number_text
from nbcore.variants import VARIANTS
from nbcore.work.workspace import Workspace


def with_absences() -> list[str]:
    """The variants whose tables give each word a second row, for its absence."""
    return [name for name, formulas in VARIANTS.items() if formulas.absences]


class TableCheck(TypedDict):
    problem: str | None
    notes: list[str]
    classes: list[bool]  # whether each value can be read
    words: list[list[bool]]
    absent: list[list[str | None]]
    sums: list[str]


def check(
    work: Workspace, kind: str, classes: Sequence[tuple[str, str]], words: Sequence[tuple[str, Sequence[str]]]
) -> TableCheck:
    """A table is half finished most of the time, so its `problem` comes with everything that can already be said."""
    try:
        tables = TypedTable.from_rows(kind, classes, words)
        tables.estimates(work.settings)
        problem, notes = None, tables.notes(work.settings)
    except InputError as error:
        problem, notes = str(error), []

    sizes = [cell_value(value, kind) for _, value in classes]
    grid = [[cell_value(value, kind) for value in values] for _, values in words]
    wholes = sizes if kind == "counts" else [Fraction(1)] * len(sizes)
    return {
        "problem": problem,
        "notes": notes,
        "classes": [size is not None for size in sizes],
        "words": [[value is not None for value in row] for row in grid],
        "absent": [
            [_absent(value, whole, typed) for value, whole, typed in zip(row, wholes, values, strict=True)]
            for row, (_, values) in zip(grid, words, strict=True)
        ],
        "sums": [number_text(sum(row[c] or 0 for row in grid)) for c in range(len(sizes))],
    }


def _absent(present: Fraction | None, whole: Fraction | None, typed: str) -> str | None:
    """The value for W = 0, as a fraction if that for W = 1 was typed as one."""
    if present is None or whole is None or present > whole:
        return None
    return str(whole - present) if "/" in typed else number_text(whole - present)
