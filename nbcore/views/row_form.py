"""The form for one row of a table."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, TypedDict

from nbcore.progress import Job
from nbcore.reading.rows import Field
from nbcore.wording import counted, listed
from nbcore.work.row_form import Offer, form_of, typed_row
from nbcore.work.workspace import Workspace

# A category with more values than this is typed in, and this many are suggested.
_MOST_CHOICES = 50


class StartingRow(TypedDict):
    title: str
    text: str


class TableOverview(TypedDict):
    columns: str  # in a phrase
    starts: list[StartingRow]


def overview(work: Workspace, samples: list[str]) -> Job[TableOverview | None]:
    """None where there are texts alone. An example's own `samples` come before the rows from its data."""
    if not (form := (yield from form_of(work))):
        return None
    rows = [typed_row(form, sample, or_start=False).row for sample in samples]
    own = [(", ".join(filter(None, [row.text, *row.cells])), row) for row in rows]
    titles = {row: title for title, row in [*own, *form.starts] if title}
    return {
        "columns": listed([*form.fields.text_names, *form.fields.names]),
        "starts": [{"title": title, "text": row} for row, title in titles.items()],
    }


class RowControl(TypedDict):
    name: str
    kind: Literal["choice", "search", "number"]
    value: str
    choices: Sequence[str]
    hint: str
    problem: str | None


class FilledForm(TypedDict):
    controls: list[RowControl]
    textName: str | None
    text: str
    row: str  # as the model takes it


def filled(work: Workspace, written: str, or_start: bool) -> Job[FilledForm | None]:
    if not (form := (yield from form_of(work))):
        return None
    cells, problems, row = typed_row(form, written, or_start)
    return {
        "controls": list(map(_control, form.fields.columns, form.offers, cells, problems)),
        "textName": listed(form.fields.text_names) or None,
        "text": row.text,
        "row": row,
    }


def _control(field: Field, offer: Offer, value: str, problem: str | None) -> RowControl:
    control: RowControl = {
        "name": field.name,
        "kind": "number" if field.role == "number" else "choice",
        "value": value,
        "choices": offer.values,
        "hint": offer.hint,
        "problem": problem,
    }
    if len(offer.values) <= _MOST_CHOICES:
        return control
    wanted = value.casefold()
    matches = list(islice((each for each in offer.values if wanted in each.casefold()), _MOST_CHOICES))
    return {**control, "kind": "search", "choices": matches, "hint": f"one of {counted(len(offer.values), 'value')}"}
