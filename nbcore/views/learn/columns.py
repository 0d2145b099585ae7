"""A lesson's table, cut down to the columns that a figure is about."""

from nbcore.errors import InputError
from nbcore.model import Model, count
from nbcore.progress import Job
from nbcore.reading.rows import Fields, Row
from nbcore.settings import Settings
from nbcore.work.model import dataset_of
from nbcore.work.workspace import Workspace, cached

# These are parts of views, and no views themselves.
__all__: list[str] = []


def rows_of(work: Workspace, names: list[str]) -> Job[tuple[list[Row], list[str]]]:
    """The rows that have a value in each of these columns, and their labels."""
    dataset = yield from dataset_of(work)
    known = {field.name: field for field in dataset.fields.columns} if dataset.fields else {}
    if not names or len(known.keys() & names) != len(names):
        raise InputError("Choose different columns of the table.")
    rows = Fields(tuple(known[name] for name in names)).rows(dataset.texts)
    kept = [(row, label) for row, label in zip(rows, dataset.labels, strict=True) if label and all(row.cells)]
    return [row for row, _ in kept], [label for _, label in kept]


@cached(keep=4)
def model_on(work: Workspace, names: list[str]) -> Job[Model]:
    """With the default settings. It is kept, because a point that is dragged asks for it on every frame."""
    rows, labels = yield from rows_of(work, names)
    return Model(Settings(), (yield from count(rows, labels, Settings())))
