"""The confusion matrix, the texts in its cells, and why each was predicted as it was."""

from collections import Counter
from typing import Any, NamedTuple

from nbcore.evaluation.reliability import top_posterior
from nbcore.progress import Job, Progress
from nbcore.session.classify import verdict
from nbcore.session.quality_jobs import (
    EVERYTHING,
    calibration,
    held_out,
    method,
    metrics,
    model_tested_on,
    tested_data,
)
from nbcore.session.workspace import Workspace

# Up to this many classes fit in a table. Of more, the table shows one class and those most confused with it.
_WHOLE = 12
_NEIGHBOURS = 9
_PAIRS = 8
_PAGE = 10
_EXCERPT = 280


class _Listed(NamedTuple):
    confidence: float | None
    posterior: float | None
    place: int


def confusion(work: Workspace, around: str | None = None) -> Job[dict[str, Any]]:
    """Classes go by their place in `labels`. A last label of None stands for "every class was ruled out"."""
    found = yield from metrics(work)
    labels: list[str | None] = [*found.classes, *{guess for _, guess in found.confusion if guess is None}]
    place = {label: at for at, label in enumerate(labels)}
    cells = sorted(
        (
            (place[truth], place[guess], rows, rows / found.classes[truth].support)
            for (truth, guess), rows in found.confusion.items()
        ),
        key=lambda cell: (-cell[2], cell),
    )
    wrong = [cell for cell in cells if cell[0] != cell[1]]
    shown, centre = list(range(len(labels))), None
    if len(found.classes) > _WHOLE:
        centre = place[around] if around in found.classes else (wrong or cells)[0][0]
        near = Counter[int]()
        for truth, guess, rows, _ in wrong:
            if centre in (truth, guess):
                near[guess if truth == centre else truth] += rows
        shown = [centre, *(at for at, _ in near.most_common(_NEIGHBOURS))]
    return {"labels": labels, "cells": cells, "pairs": wrong[:_PAIRS], "shown": shown, "centre": centre}


def rows(
    work: Workspace, cell: tuple[str, str | None] | None = None, start: int = 0, calibrated: bool = True
) -> Job[dict[str, Any]]:
    """A page of the rows with this true and predicted label, or of all mistakes. The most confident come first."""
    predicted, data = (yield from held_out(work)), (yield from tested_data(work))

    def listed() -> Job[list[_Listed]]:
        fitted = (yield from calibration(work)) if calibrated else None
        found = []
        for place, (truth, prediction) in enumerate(zip(predicted.truth, predicted.predictions, strict=True)):
            if (truth, prediction.label) == tuple(cell) if cell else truth != prediction.label:
                posterior = None if prediction.label is None else top_posterior(prediction)
                found.append(_Listed(prediction.confidence_by(fitted), posterior, place))
            if place % 500 == 0:
                yield Progress("Finding the texts", place, len(predicted.rows))
        return sorted(found, key=lambda each: (-(each.confidence or 0), -(each.posterior or 0)))

    def shown(each: _Listed) -> dict[str, Any]:
        row = predicted.rows[each.place]
        text = data.texts[row]
        return {
            "row": row,
            "source": data.place(data.ids[row], name_file=True),
            "excerpt": text[:_EXCERPT] + "…" * (len(text) > _EXCERPT),
            "truth": predicted.truth[each.place],
            "guess": predicted.predictions[each.place].label,
            "confidence": each.confidence,
            "posterior": each.posterior,
        }

    found = yield from work.cached("quality rows", EVERYTHING, listed, cell, calibrated)
    return {"total": len(found), "start": start, "size": _PAGE, "rows": list(map(shown, found[start : start + _PAGE]))}


def explain(work: Workspace, row: int) -> Job[dict[str, Any]]:
    """The verdict of the very model that was tested on this row."""
    model, data = (yield from model_tested_on(work, row)), (yield from tested_data(work))
    return {
        "text": data.texts[row],
        "verdict": verdict(model, data.texts[row]),
        "trainedOn": sum(model.counts.documents.values()) if method(work) else None,
    }
