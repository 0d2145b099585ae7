"""The values that a table's categories have, so that a new row's `sunny` is counted as the `Sunny` of the others."""

from collections.abc import Collection, Mapping, Sequence

from nbcore.progress import Job
from nbcore.reading import Fields, Row, respelled
from nbcore.work import Slot
from nbcore.work.rows import own_rows
from nbcore.work.workspace import Workspace, cached

Values = Mapping[str, Collection[str]]


@cached()
def values_in(work: Workspace, slot: Slot) -> Job[Values]:
    """By column name."""
    dataset = yield from own_rows(work, slot)
    if not (fields := dataset.fields):
        return {}
    rows = fields.rows(dataset.texts)
    return {
        name: {row.cells[at] for row in rows} for at, (name, role) in enumerate(fields.columns) if role == "category"
    }


def spelt_like(known: Values, fields: Fields, texts: Sequence[str]) -> list[Row]:
    rows = fields.rows(texts)
    columns = [[row.cells[at] for row in rows] for at in range(len(fields.columns))]
    spelt = [
        [cell or "" for cell in respelled(cells, like=known[name])] if name in known else cells
        for name, cells in zip(fields.names, columns, strict=True)
    ]
    return fields.from_columns(spelt, [row.text for row in rows])
