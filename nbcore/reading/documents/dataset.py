"""Documents and their labels, and where each came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nbcore.reading.documents.labels import respelled
from nbcore.reading.limits import check_classes, check_rows
from nbcore.reading.table import Table


@dataclass(frozen=True)
class Layout:
    """Which part of a table is what. Rows and columns count from 0."""

    names: tuple[str, ...]
    """A name for every column: its heading, or "Column 2"."""
    header_row: int | None
    first_row: int
    """Where the data starts, below any title and header."""
    text_columns: tuple[int, ...]
    label_column: int | None
    other_labels: tuple[int, ...] = ()
    """Columns that could be the label instead, when it was guessed."""


@dataclass(frozen=True, repr=False)
class Reading:
    """How one file or folder was read."""

    name: str
    table: Table
    layout: Layout
    skipped: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The table rows that gave no document, by reason."""
    merged: Mapping[str, str] = field(default_factory=dict)
    """Spellings of a label, and the class that each was counted under."""
    notes: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """`texts`, `labels` and `ids` run in parallel. Treat them as read-only: datasets share them.

    An id never changes under edits. It is the document's row in `table`; the rows of further files
    (see `combine`) count on from `table.height`, and rows added by hand are -1, -2 and so on.
    """

    texts: list[str]
    labels: list[str | None]
    ids: Sequence[int]
    readings: tuple[Reading, ...]
    reviewed: frozenset[int] = frozenset()
    """The ids of rows whose label the user has confirmed."""

    @classmethod
    def of(cls, texts: Sequence[str], labels: Sequence[str | None], name: str = "") -> "Dataset":
        """A dataset that came from no file."""
        table = Table([["label", *labels], ["text", *texts]], len(texts) + 1, range(len(texts) + 1))
        reading = Reading(name, table, Layout(("label", "text"), 0, 1, (1,), 0))
        return cls(list(texts), list(labels), range(1, table.height), (reading,))

    def __repr__(self) -> str:
        return f"<Dataset: {len(self.texts):,} rows, {len(set(self.labels) - {None}):,} classes>"

    @property
    def table(self) -> Table:
        return self.readings[0].table

    @property
    def layout(self) -> Layout:
        return self.readings[0].layout

    @property
    def text_names(self) -> tuple[str, ...]:
        return tuple(self.layout.names[column] for column in self.layout.text_columns)

    @property
    def label_name(self) -> str | None:
        return None if self.layout.label_column is None else self.layout.names[self.layout.label_column]

    def origin(self, row_id: int) -> tuple[Reading, int] | None:
        """The file that a document came from, and its row in that file's table."""
        for reading in self.readings:
            if 0 <= row_id < reading.table.height:
                return reading, row_id
            row_id -= reading.table.height
        return None


def combine(datasets: Sequence[Dataset]) -> Dataset:
    """Several datasets as one. Combine them as they were read, and apply edits to the result."""
    if len(datasets) == 1:
        return datasets[0]
    texts: list[str] = []
    labels: list[str | None] = []
    ids: list[int] = []
    readings: list[Reading] = []
    for dataset in datasets:
        offset = sum(reading.table.height for reading in readings)
        texts += dataset.texts
        labels += respelled(dataset.labels, like=labels)
        ids += map(offset.__add__, dataset.ids)
        readings += dataset.readings
    check_rows(len(texts))
    check_classes(len(set(labels) - {None}))
    return Dataset(texts, labels, ids, tuple(readings))
