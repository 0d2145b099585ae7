"""A table of categories: its counts, and the fractions that one row multiplies."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypedDict

from nbcore.probability.cells import CategoryColumn
from nbcore.progress import Job
from nbcore.views.learn.columns import model_on, rows_of
from nbcore.views.numerals import Numeral, Unreduced, numeral, unreduced
from nbcore.work.workspace import Workspace


class CategoryCounts(TypedDict):
    name: str
    values: list[tuple[str, list[Unreduced]]]  # each with its share of every class


class CountedRows(TypedDict):
    labels: Sequence[str]
    rows: list[tuple[str, Sequence[str]]]
    priors: list[Unreduced]
    columns: list[CategoryCounts]


def counts(work: Workspace, names: list[str]) -> Job[CountedRows]:
    """The rows, each as its label and cells, and a count table for each column."""
    rows, labels = yield from rows_of(work, names)
    model = yield from model_on(work, names)
    model = model.under(model.settings.but(smoothing=0))

    def table(column: CategoryColumn) -> CategoryCounts:
        classes = range(len(model.labels))
        values = [(value, [unreduced(column.estimate(c, value)) for c in classes]) for value in column.values]
        return {"name": column.name, "values": values}

    return {
        "labels": model.labels,
        "rows": [(label, row.cells) for label, row in zip(labels, rows, strict=True)],
        "priors": list(map(unreduced, model.estimates.priors)),
        "columns": [table(column) for column in model.cell_columns if isinstance(column, CategoryColumn)],
    }


class CategoryFactor(TypedDict):
    value: str
    k: int
    estimates: list[Unreduced]


class RowProduct(TypedDict):
    labels: Sequence[str]
    priors: list[Unreduced]
    factors: list[CategoryFactor]
    products: list[Numeral]
    posteriors: list[Numeral]  # empty when every class is ruled out
    label: str | None


def product(work: Workspace, names: list[str], values: list[str]) -> Job[RowProduct]:
    """The posterior of the row that has these values, with every fraction on the way."""
    model = yield from model_on(work, names)
    model = model.under(work.settings)
    priors, classes = model.estimates.priors, range(len(model.labels))
    columns = [column for column in model.cell_columns if isinstance(column, CategoryColumn)]
    ratios = [[column.estimate(c, value) for c in classes] for column, value in zip(columns, values, strict=True)]
    products = [math.prod((each[c].value for each in ratios), start=priors[c].value) for c in classes]
    total = sum(products, Fraction(0))
    return {
        "labels": model.labels,
        "priors": list(map(unreduced, priors)),
        "factors": [
            {"value": value, "k": each[0].outcomes, "estimates": list(map(unreduced, each))}
            for value, each in zip(values, ratios, strict=True)
        ],
        "products": list(map(numeral, products)),
        "posteriors": [numeral(each / total) for each in products if total],
        "label": model.classify(dict(zip(names, values, strict=True))).label,
    }
