"""Cells that lie far from the rest of a sheet.

Calamine fills the whole rectangle around a sheet's cells, so one value in a far corner would take gigabytes.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading.limits import MAX_CELLS, MAX_EMPTY_CELLS
from nbcore.wording import listed, quoted

_SMALL_AREA = 50_000
"""A rectangle of this many cells is read whole, however empty it is."""
_MOST_STRAYS = 100
_LEAST_GAP = 26


class UnreadableSheetError(InputError):
    """This sheet can't be read, though the workbook's others may be."""


class Place(NamedTuple):
    """A cell's row and column, counted from 0.

    >>> print(Place(2999, 16_383), Place.of(b"AA", b"1"))
    XFD3000 AA1
    """

    row: int
    column: int

    @classmethod
    def of(cls, letters: bytes, digits: bytes) -> "Place":
        column = 0
        for letter in letters:
            column = 26 * column + letter - 64
        return cls(int(digits) - 1, column - 1)

    def __str__(self) -> str:
        return f"{column_letters(self.column)}{self.row + 1}"


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def is_compact(height: int, width: int, filled: int) -> bool:
    """A quick test that spares an ordinary sheet the search for strays."""
    most = min(_SMALL_AREA + 10 * filled, MAX_EMPTY_CELLS + filled, MAX_CELLS)
    return height * width <= most and height <= _SMALL_AREA + filled


def strays_among(filled: Sequence[Place], sheet: str) -> list[Place]:
    """The few far cells to leave out. Refuses a sheet that is too large even without them."""
    strays: list[Place] = []
    used, empty = _areas(filled)
    # Far columns go first, and far rows only if that is not enough: a row after a gap may well be data.
    for axis in (1, 0):
        if empty > max(used, _SMALL_AREA):
            edge = _edge([place[axis] for place in filled])
            strays += [place for place in filled if place[axis] > edge]
            filled = [place for place in filled if place[axis] <= edge]
            used, empty = _areas(filled)
    if empty > MAX_EMPTY_CELLS or used + empty > MAX_CELLS:
        raise too_large(sheet, max(filled), max(filled, key=lambda place: place.column))
    return strays


def too_large(sheet: str, *furthest: Place) -> UnreadableSheetError:
    return UnreadableSheetError(
        f"The sheet {quoted(sheet)} has cells as far out as {listed([*dict.fromkeys(furthest)])}, which puts it over "
        "the limit. Delete the far cells, or copy just the texts and labels to a new sheet."
    )


def strays_note(strays: Sequence[Place]) -> list[str]:
    if not strays:
        return []
    cells = f"Cell {strays[0]} is" if len(strays) == 1 else f"Cells {listed(strays)} are"
    return [f"{cells} far from the table, and left out. Move such cells nearer to keep them."]


def _areas(filled: Sequence[Place]) -> tuple[int, int]:
    """The number of cells from A1 on in rows and columns that are both in use, and the number of the others."""
    rows, columns = {place.row for place in filled}, {place.column for place in filled}
    used = len(rows) * len(columns)
    return used, (max(rows, default=-1) + 1) * (max(columns, default=-1) + 1) - used


def _edge(positions: Sequence[int]) -> int:
    """Where the table ends: before a gap larger than itself, with only a few cells beyond."""
    last = sorted(positions)[-1 - min(_MOST_STRAYS, len(positions) // 2) :]
    return next((here for here, after in pairwise(last) if after > 2 * here + _LEAST_GAP), last[-1])
