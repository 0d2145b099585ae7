"""A file's cells, each with the type and position that it had there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import zip_longest
from typing import TypeAlias

from nbcore.reading.limits import check_rows

Cell: TypeAlias = str | int | float | bool | date | time | timedelta | None
"""`None` is a cell that a short row doesn't have; an empty cell is ""."""


def cell_text(cell: Cell) -> str:
    """A cell as a spreadsheet shows it.

    >>> [cell_text(cell) for cell in (1.0, 1.5, "007", None, True, datetime(2024, 5, 1))]
    ['1', '1.5', '007', '', 'True', '2024-05-01']
    """
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


@dataclass(repr=False)
class Table:
    """Every row of a file, titles and blank rows too. Kept by column, which costs no list per row."""

    columns: list[list[Cell]] = field(default_factory=list)
    height: int = 0
    lines: Sequence[int] = ()
    """The line on which each row starts, when that is not simply its number."""
    format: str = "delimited"
    has_header: bool | None = None
    """Whether the first row names the columns, when the format says so."""
    encoding: str | None = None
    separator: str | None = None
    quote: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    """What the user should know about how the file was read."""

    @property
    def width(self) -> int:
        return len(self.columns)

    def row(self, index: int) -> list[Cell]:
        return [column[index] for column in self.columns]

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        return zip(*self.columns, strict=True)

    def line(self, index: int) -> int:
        """Where the user finds this row: its line, sheet row or record, counted from 1."""
        return self.lines[index] if self.lines else index + 1

    def extend(self, rows: Sequence[Sequence[Cell]]) -> None:
        width = max(self.width, 1, max(map(len, rows), default=0))
        check_rows(self.height + len(rows), width)
        self.columns += [[None] * self.height for _ in range(width - self.width)]
        for column, cells in zip_longest(self.columns, zip_longest(*rows)):
            column.extend(cells or [None] * len(rows))
        self.height += len(rows)
