"""The rows that most need a person, and those that a person has reviewed. Rows are positions in the dataset."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from nbcore.labelling.results import Results
from nbcore.labelling.threshold import Tested
from nbcore.reading import Dataset, cell_text
from nbcore.training.held_out import ENOUGH_ROWS
from nbcore.training.splits import observations

# A label is in doubt when a model that never saw the row is this sure of another one.
SUSPICIOUS = 0.8
_GOLDEN_RATIO = 0x9E3779B1
_CONTEXT_CELLS = 8
_CONTEXT_CHARACTERS = 120


def least_certain(results: Results, rows: Sequence[int], limit: int) -> list[int]:
    """The first of `rows` to review. Of identical texts only one is asked about; the model learns the rest."""
    texts = results.dataset.texts
    first = {texts[row]: row for row in reversed(rows)}
    # Equally uncertain rows are scattered, so that a sorted sheet with no labels doesn't show one class only.
    order = sorted(first.values(), key=lambda row: row * _GOLDEN_RATIO % 2**32)
    order.sort(key=results.certainties.__getitem__)
    return order[:limit]


def probably_wrong(tested: Sequence[Tested]) -> list[int]:
    """The labelled rows that the model disputes, the surest first."""
    disputed = [each for each in tested if not each.right and each.certainty >= SUSPICIOUS]
    return [each.row for each in sorted(disputed, key=lambda each: (-each.certainty, each.row))]


def other_cells(rows: Dataset, row_id: int) -> list[tuple[str, str]]:
    """The row's other cells, which the model doesn't read but a person may."""
    if not (origin := rows.origin(row_id)):
        return []
    reading, index = origin
    layout = reading.layout
    used = {layout.label_column, *layout.used}
    cells = [
        (name, cell_text(cell)[:_CONTEXT_CHARACTERS])
        for at, (name, cell) in enumerate(zip(layout.names, reading.table.row(index), strict=True))
        if at not in used and cell_text(cell).strip()
    ]
    return cells[:_CONTEXT_CELLS]


class Reviewed(NamedTuple):
    """The training rows that got their label in a review, for which they were picked as the hardest."""

    rows: Collection[int]
    tested: bool
    """True when too few other rows have a label to measure by."""

    @property
    def untested(self) -> Collection[int]:
        return () if self.tested else self.rows


def reviewed_rows(data: Dataset) -> Reviewed:
    if not data.reviewed:
        return Reviewed((), tested=False)
    labelled = [row for row, label in enumerate(data.labels) if label is not None]
    rows = {row for row in labelled if data.ids[row] in data.reviewed}
    observed = observations(data.texts, data.labels)
    others = {observed[row] for row in labelled if row not in rows}
    return Reviewed(rows, tested=len(others) < ENOUGH_ROWS or len(rows) > 0.9 * len(labelled))
