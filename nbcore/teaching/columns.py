"""Where a cell's factor comes from: its column's table of counts, or its mean and deviation in each class."""

import heapq
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from nbcore.model import Model
from nbcore.probability.cells import CategoryColumn, Column, Density, NumberColumn, Skip
from nbcore.probability.ratios import Factor
from nbcore.teaching.quantity import Quantity, Term, decimal_text
from nbcore.wording import counted

_MOST_VALUES = 10


class Cell(NamedTuple):
    """A cell that has a say. A category's `value` is spelt as it was in training."""

    column: Column
    value: str

    def term(self, c: int) -> Term:
        estimate = self.column.estimate(c, self.value)
        return estimate if isinstance(estimate, Density) else Factor(estimate, 1)


def cells_of(model: Model, row: str) -> tuple[list[Cell], dict[str, Skip]]:
    """The cells that are used, and by its column's name why each of the others is skipped. A plain text has neither."""
    used, skipped = [], {}
    for column, value in zip(model.cell_columns, model.fields.row(row).cells if model.fields else (), strict=True):
        if reason := column.skip(value):
            skipped[column.name] = reason
        else:
            used.append(Cell(column, (isinstance(column, CategoryColumn) and column.known(value)) or value))
    return used, skipped


class Curve(NamedTuple):
    """The numbers that go into the formula of a normal density, as they are written there."""

    value: str
    mean: str
    deviation: str
    density: Quantity


class ColumnTable(NamedTuple):
    """Each of `rows` is a name and an entry for each class shown. The one at `marked` is about this cell.

    A number's table has one of `curves` for each class too.
    """

    caption: str
    rows: Sequence[tuple[str, Sequence[str]]]
    marked: int
    curves: Sequence[Curve] = ()


def column_table(cell: Cell, classes: Sequence[int]) -> ColumnTable:
    if isinstance(cell.column, CategoryColumn):
        return _counts(cell.column, cell.value, classes)
    return _moments(cell.column, cell.value, classes)


def _counts(column: CategoryColumn, value: str, classes: Sequence[int]) -> ColumnTable:
    counts, totals, shown = [column.counts[c] for c in classes], [column.totals[c] for c in classes], column.values
    if len(shown) > _MOST_VALUES + 1:
        shown = sorted(
            heapq.nlargest(_MOST_VALUES, shown, key=lambda v: (v == value, sum(each.get(v, 0) for each in counts)))
        )
    rows = [(name, [each.get(name, 0) for each in counts]) for name in shown]
    if hidden := len(column.values) - len(shown):
        rest = [total - sum(each.get(name, 0) for name in shown) for each, total in zip(counts, totals, strict=True)]
        rows.append((f"the other {hidden:,} values", rest))
    return ColumnTable(
        f"{column.name}: k = {counted(len(column.values), 'value')}",
        [(name, list(map(str, entries))) for name, entries in [*rows, ("total", totals)]],
        shown.index(value),
    )


def _moments(column: NumberColumn, value: str, classes: Sequence[int]) -> ColumnTable:
    # What is added to every variance is listed only where it changes the digits shown.
    lists_extra = any(column.extra * 10**6 > column.moments[c].variance(column.unbiased) for c in classes)

    def in_class(c: int) -> tuple[dict[str, str], Curve]:
        moments, density = column.moments[c], column.estimate(c, value)
        # A mean that is far larger than its deviation needs more digits, or the difference from it would be lost.
        figures = min(5 + math.ceil(math.log10(max(abs(density.mean) / density.deviation, 10))), 17)
        mean, deviation = decimal_text(moments.mean, figures), decimal_text(density.deviation)
        height = Quantity(density.log)
        entries = {
            "rows, n": str(moments.rows),
            "sum": decimal_text(Fraction(moments.sum), figures),
            "mean": mean,
            "squared differences": decimal_text(moments.variance() * moments.rows),
            f"variance, over {'n − 1' if column.unbiased else 'n'}": decimal_text(moments.variance(column.unbiased)),
            **({"added to the variance": decimal_text(column.extra)} if lists_extra else {}),
            "deviation": deviation,
            f"density at {value}": height.to_figures(3),
        }
        return entries, Curve(_bracketed(decimal_text(Fraction(value), 17)), _bracketed(mean), deviation, height)

    entries, curves = zip(*map(in_class, classes), strict=True)
    rows = [(name, [each[name] for each in entries]) for name in entries[0]]
    return ColumnTable(column.name, rows, len(rows) - 1, curves)


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number
