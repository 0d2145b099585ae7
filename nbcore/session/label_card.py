"""One row, ready for a person to decide. It is asked for after every key press, so it classifies nothing else."""

from collections.abc import Mapping
from typing import Any

from nbcore.probability.calibration import Calibration
from nbcore.progress import Job
from nbcore.reading import Dataset, cell_text
from nbcore.session import label_jobs as jobs
from nbcore.session.classify import verdict
from nbcore.session.workspace import Workspace

_CONTEXT_CELLS = 8
_CONTEXT_CHARACTERS = 120


def card(work: Workspace, row: int, calibration: Mapping[str, Any] | None) -> Job[dict[str, Any] | None]:
    """None if the row is no longer there. `choices` are the classes, the likeliest first."""
    rows = yield from jobs.rows_of(work)
    if (at := rows.position(row)) is None:
        return None
    text, label = rows.texts[at], rows.labels[at]
    model = yield from jobs.taught_model(work if label is None else _without_label(work, row))
    shown = model and verdict(model, text)
    confidence = model.classify(text).confidence_by(Calibration(**calibration)) if model and calibration else None
    ranked = [each["label"] for each in shown["posterior"]] if shown else []
    return {
        "id": row,
        "place": rows.place(row),
        "text": text,
        "label": label,
        "verdict": shown,
        "confidence": confidence,
        "choices": ranked + sorted(set(filter(None, rows.labels)).difference(ranked)),
        "context": _context(rows, row),
    }


def _without_label(work: Workspace, row: int) -> Workspace:
    """A model that has learnt a row would only repeat its label."""
    slot = jobs.slot_of(work)
    data = work.spec[slot]
    return work.but(**{slot: {**data, "edits": [*data.get("edits", ()), {"kind": "label", "row": row, "label": None}]}})


def _context(rows: Dataset, row: int) -> list[tuple[str, str]]:
    """The row's other cells, which the model doesn't read but a person may."""
    if not (origin := rows.origin(row)):
        return []
    reading, index = origin
    layout = reading.layout
    cells = [
        (name, cell_text(cell)[:_CONTEXT_CHARACTERS])
        for at, (name, cell) in enumerate(zip(layout.names, reading.table.row(index), strict=True))
        if at not in (*layout.text_columns, layout.label_column) and cell_text(cell).strip()
    ]
    return cells[:_CONTEXT_CELLS]
