"""The figures on the Quality screen, and the calibrated confidence on Try."""

from collections.abc import Iterator
from typing import Any

from nbcore.evaluation import reliability as measuring
from nbcore.evaluation.curves import Curves, training_score
from nbcore.evaluation.metrics import Metrics
from nbcore.progress import Job
from nbcore.session.quality_jobs import (
    EVERYTHING,
    Reviewed,
    calibration,
    held_out,
    learner,
    method,
    metrics,
    reviewed,
)
from nbcore.session.workspace import Workspace
from nbcore.training.held_out import ENOUGH_ROWS
from nbcore.training.splits import Method
from nbcore.wording import counted


def summary(work: Workspace) -> Job[dict[str, Any]]:
    found, chosen = (yield from metrics(work)), method(work)
    notes = list(found.notes)
    if chosen:
        notes += _notes_on_training_rows(work, (yield from reviewed(work)))
    return {
        "method": chosen and vars(chosen),
        "testedOn": tested_on(work),
        "standing": _standing(found),
        "notes": notes,
        "rows": found.rows,
        "correct": found.correct,
        "accuracy": found.accuracy,
        "accuracyInterval": found.accuracy_interval,
        "majority": found.majority,
        "baseline": found.baseline,
        "baselineCorrect": found.baseline_correct,
        "mistakes": found.rows - found.correct,
        "macro": {
            "precision": found.macro_precision,
            "recall": found.macro_recall,
            "f": found.macro_f,
            "interval": found.macro_f_interval,
            "sums": {name: found.summed(name) for name in ("precision", "recall", "f")},
        },
        "classes": [
            {
                "label": label,
                **{name: getattr(each, name) for name in ("precision", "recall", "f", "support", "hits", "predicted")},
                "falseAlarms": each.predicted - each.hits,
                "misses": each.support - each.hits,
                "interval": each.f_interval,
            }
            for label, each in found.classes.items()
        ],
    }


def tested_on(work: Workspace) -> str:
    chosen = method(work)
    name = work.spec["training" if chosen else "test"].get("name", "the data")
    return f"{chosen} of {name}" if chosen else f"the test data in {name}"


def training(work: Workspace) -> Job[dict[str, Any]]:
    def scored() -> Job[dict[str, Any]]:
        correct, rows = yield from training_score((yield from work.model()), (yield from learner(work)))
        return {"correct": correct, "rows": rows, "accuracy": correct / rows}

    yield from held_out(work)  # it is only ever shown beside the held-out score, which comes first
    return (yield from work.cached("training score", "training settings", scored))


def confidence(work: Workspace, text: str) -> Job[dict[str, Any]]:
    fitted, prediction = (yield from calibration(work)), (yield from work.model()).classify(text)
    return {
        "answered": prediction.label is not None,
        "confidence": prediction.confidence_by(fitted),
        "rowsNeeded": ENOUGH_ROWS,
    }


def reliability(work: Workspace) -> Job[dict[str, Any]]:
    def measured() -> Job[measuring.Reliability]:
        predicted = yield from held_out(work)
        if method(work):
            return (yield from measuring.cross_fitted_reliability(predicted))
        fitted = yield from calibration(work)
        return (yield from measuring.reliability(predicted, lambda one: one.confidence_by(fitted)))

    return (yield from work.cached("reliability", EVERYTHING, measured)).to_json()


def curve(work: Workspace, name: str) -> Job[dict[str, Any]]:
    chosen, settings = method(work) or Method(), work.settings
    curves = Curves((yield from learner(work)), settings, chosen)
    points = yield from work.cached(
        "curve", "training settings", lambda: curves.named(name), name, vars(chosen), keep=6
    )
    now = {"smoothing": float(settings.smoothing), "vocabulary": min(settings.keep_best or points[-1].x, points[-1].x)}
    return {"name": name, "points": [point.to_json() for point in points], "now": now.get(name)}


def _standing(found: Metrics) -> str:
    """Against always answering the largest class."""
    if found.rows < ENOUGH_ROWS:
        return "too-few"
    low, high = found.accuracy_interval
    return "better" if low > found.baseline else "worse" if high < found.baseline else "level"


def _notes_on_training_rows(work: Workspace, picked: Reviewed) -> Iterator[str]:
    if work.spec.get("test"):
        yield "These figures come from the training data. Your test data is not in use."
    if picked.rows and picked.tested:
        yield (
            "These figures include the rows that you labelled in review, as there are few others. "
            "Rows are picked for review because they are hard, so the model may do better on the rest."
        )
    elif picked.rows:
        yield (
            f"The model learns from the {counted(len(picked.rows), 'row')} that you labelled in review. "
            "Such rows are picked for being hard, so they stay out of these figures and the calibration."
        )
    if checked := {edit["row"] for edit in work.spec["training"].get("edits", ()) if edit.get("checked")}:
        yield f"You re-checked {counted(len(checked), 'label')} that the model disputed. That can flatter the figures."
