"""What a model has learnt about each column of a table."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypedDict

from nbcore.probability.cells import CategoryColumn, NumberColumn, Skip
from nbcore.progress import Job
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace

_COLUMNS_A_PAGE = 6
_VALUES_A_PAGE = 10


class ColumnNames(TypedDict):
    names: list[str]
    start: int
    size: int
    total: int


def columns(work: Workspace, start: int) -> Job[ColumnNames]:
    names = [each.name for each in (yield from model_of(work)).cell_columns]
    start = start if start < len(names) else 0
    page = names[start : start + _COLUMNS_A_PAGE]
    return {"names": page, "start": start, "size": _COLUMNS_A_PAGE, "total": len(names)}


class ClassFigure(TypedDict):
    figure: str
    working: str | None  # the counts that it comes from


_NO_FIGURE: ClassFigure = {"figure": "none", "working": None}


class FigureLine(TypedDict):
    title: str
    classes: list[ClassFigure]


class ColumnEstimates(TypedDict):
    labels: Sequence[str]
    isNumber: bool
    lines: list[FigureLine]  # a page of a category's values, or a number's mean and deviation
    filled: list[int]  # each class's rows that have a value
    skipped: Skip | None  # why the column never has a say
    start: int
    size: int
    total: int


def column(work: Workspace, name: str, start: int) -> Job[ColumnEstimates | None]:
    """None if the column is no longer used."""
    model = yield from model_of(work)
    match next((each for each in model.cell_columns if each.name == name), None):
        case CategoryColumn() as found:
            total, filled = len(found.values), found.totals
            start = start if start < total else 0
            lines = [_value_line(found, value) for value in found.values[start : start + _VALUES_A_PAGE]]
            skipped = found.skip(found.values[0] if found.values else "")
        case NumberColumn() as found:
            total, filled, skipped = 0, [each.rows for each in found.moments], found.idle
            lines = _number_lines(found)
        case _:
            return None
    return {
        "labels": model.labels,
        "isNumber": isinstance(found, NumberColumn),
        "lines": lines,
        "filled": filled,
        "skipped": skipped,
        "start": start,
        "size": _VALUES_A_PAGE,
        "total": total,
    }


def _value_line(column: CategoryColumn, value: str) -> FigureLine:
    ratios = [column.estimate(c, value) for c in range(len(column.counts))]
    return {
        "title": value,
        "classes": [{"figure": f"{float(each.value):.3g}", "working": str(each)} for each in ratios],
    }


def _number_lines(column: NumberColumn) -> list[FigureLine]:
    means: list[ClassFigure] = []
    deviations: list[ClassFigure] = []
    for moments, deviation in zip(column.moments, column.deviations, strict=True):
        means.append(_measured(float(moments.mean), deviation) if moments.rows else _NO_FIGURE)
        deviations.append(_measured(deviation, deviation) if moments.rows else _NO_FIGURE)
    return [{"title": "Mean", "classes": means}, {"title": "Deviation", "classes": deviations}]


def _measured(value: float, deviation: float) -> ClassFigure:
    """With digits enough to place it to a hundredth of the deviation.

    >>> [_measured(value, 0.1)["figure"] for value in (1e9 + 0.1, 5.00612)]
    ['1,000,000,000.1', '5.006']
    """
    digits = 3 + max(0, Decimal(value).adjusted() - Decimal(deviation).adjusted())
    return {"figure": f"{float(f'{value:.{digits}g}'):,.15g}", "working": None}
