"""What a form for one row offers, and how it reads a row that is still being typed."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.probability.cells import CategoryColumn, Column, Moments
from nbcore.progress import Job, Progress
from nbcore.reading import Dataset
from nbcore.reading.rows import Field, Fields, Row
from nbcore.reading.table import spelling_key
from nbcore.work.model import dataset_of, model_of
from nbcore.work.workspace import Workspace, cached

_STARTS = 3
_COLUMN_NAME = re.compile(r"(?:^|; )([^;=]+?) =")


class Offer(NamedTuple):
    """A category's training values, or a hint of a number's size."""

    values: Sequence[str] = ()
    hint: str = ""


class Form(NamedTuple):
    fields: Fields
    offers: list[Offer]
    starts: list[tuple[str, Row]]
    """Rows to start from, each with a title."""


class TypedRow(NamedTuple):
    cells: Sequence[str]
    """As they were typed."""
    problems: Sequence[str | None]
    row: Row
    """What the model is given. A cell with a problem is blank in it."""


@cached()
def form_of(work: Workspace) -> Job[Form | None]:
    """None where there are texts alone."""
    if work.opened:
        model = yield from model_of(work)
        return _from_model(model, model.fields) if model.fields else None
    dataset = yield from dataset_of(work)
    return (yield from _from_data(dataset, dataset.fields)) if dataset.fields else None


def typed_row(form: Form, written: str, or_start: bool) -> TypedRow:
    """It refuses nothing. What is no row of this table gives a blank row, or with `or_start` the first start."""
    fields = form.fields
    # As categories, the cells keep their spelling, and none is refused.
    names = [*fields.names, *_other_columns(form, written)]
    as_typed = Fields(tuple(Field(name, "category") for name in names), fields.text_names)
    try:
        found = as_typed.row(written) if written.strip() else None
    except InputError:
        found = None
    if found is None:
        found = form.starts[0][1] if or_start else fields.row({})
    typed = found.cells[: len(fields.columns)]
    cells, problems = zip(*map(_checked, fields.columns, typed), strict=True)
    return TypedRow(typed, problems, fields.of(cells, found.text))


def _checked(field: Field, typed: str) -> tuple[str, str | None]:
    try:
        return field.cell(typed), None
    except InputError as error:
        return "", str(error)


def _other_columns(form: Form, written: str) -> list[str]:
    """Those that a row names beside the form's own, as it does when a column has been taken out of use."""
    own, named = set(map(spelling_key, form.fields.names)), _COLUMN_NAME.findall(written.rpartition("\n")[2])
    others = [name for name in named if spelling_key(name) not in own]
    if len(others) == len(named):
        return []
    return [name for name in others if not any(f"; {name} =" in value for each in form.offers for value in each.values)]


def _from_data(dataset: Dataset, fields: Fields) -> Job[Form]:
    rows = fields.rows(dataset.texts)
    used = [at for at, label in enumerate(dataset.labels) if label is not None] or range(len(rows))
    offers: list[Offer] = []
    for c, field in enumerate(fields.columns):
        yield Progress("Listing values", c, len(fields.columns))
        values = {rows[at].cells[c] for at in used} - {""}
        offers.append(Offer(sorted(values)) if field.role == "category" else Offer(hint=_range(values)))
    first_of_class = sorted({dataset.labels[at]: at for at in reversed(used)}.values())
    chosen = sorted(list(dict.fromkeys([*first_of_class, *used[:_STARTS]]))[:_STARTS])
    return Form(fields, offers, [(_title(dataset, at), rows[at]) for at in chosen])


def _range(numbers: set[str]) -> str:
    if not numbers:
        return ""
    low, high = min(numbers, key=float), max(numbers, key=float)
    return f"always {low}" if low == high else f"{low} to {high}"


def _title(dataset: Dataset, at: int) -> str:
    place, label = dataset.place(dataset.ids[at]), dataset.labels[at]
    return (f"Row {place}" if place else "An added row") + (f": {label}" if label else "")


def _from_model(model: Model, fields: Fields) -> Form:
    """A model keeps no rows and no ranges, but it knows what is typical of each class."""
    starts = [
        (f"Typical of {label}", fields.of(tuple(_typical(column, c) for column in model.cell_columns)))
        for c, label in enumerate(model.labels[:_STARTS])
    ]
    return Form(fields, list(map(_offer, model.cell_columns)), starts)


def _offer(column: Column) -> Offer:
    if isinstance(column, CategoryColumn):
        return Offer(column.values)
    return Offer(hint=f"mean {_rounded_mean(column.whole)}" if column.whole.rows else "")


def _typical(column: Column, c: int) -> str:
    if isinstance(column, CategoryColumn):
        return max(sorted(column.counts[c]), key=column.counts[c].__getitem__, default="")
    return _rounded_mean(column.moments[c]) if column.moments[c].rows else ""


def _rounded_mean(moments: Moments) -> str:
    """To about a tenth of the deviation, so that rounding leaves it typical.

    >>> _rounded_mean(Moments.of(["2001", "2002", "2008"]))
    '2003.7'
    """
    mean, deviation = moments.mean, math.sqrt(moments.variance())
    return f"{float(round(mean, 1 - math.floor(math.log10(deviation))) if deviation else mean):.15g}"
