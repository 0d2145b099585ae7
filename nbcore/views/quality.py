"""The Quality screen: the figures, the mistakes behind them and pinned runs; and the calibrated confidence on Try."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from nbcore.evaluation.confusion import Confusion, Standing, confusion_table, standing
from nbcore.evaluation.curves import Point
from nbcore.evaluation.experiments import Comparison, Experiment, as_table, experiment, paired_test
from nbcore.evaluation.reliability import Reliability
from nbcore.progress import Job
from nbcore.training.held_out import ENOUGH_ROWS
from nbcore.training.splits import Method
from nbcore.views.classify import Verdict, verdict
from nbcore.wording import counted
from nbcore.work.held_out import (
    Ranked,
    Reviewed,
    calibration_of,
    curve_points,
    held_out,
    method_of,
    metrics_of,
    model_tested_on,
    most_confident,
    rechecked,
    reliability_of,
    reviewed,
    score_on_training,
    tested_data,
)
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace
from nbcore.writing.csv_file import csv_bytes

_PAGE = 10
_EXCERPT = 280


class Scores(TypedDict):
    precision: float
    recall: float
    f: float


class MacroScores(Scores):
    interval: tuple[float, float]
    sums: Scores


class ClassScores(TypedDict):
    label: str
    precision: float | None
    recall: float | None
    f: float
    support: int
    hits: int
    predicted: int
    falseAlarms: int
    misses: int
    interval: tuple[float, float]


class Summary(TypedDict):
    method: Method | None  # None when the test data is used
    testedOn: str
    standing: Standing
    notes: list[str]
    rows: int
    correct: int
    accuracy: float
    accuracyInterval: tuple[float, float]
    majority: str
    baseline: float
    baselineCorrect: int
    mistakes: int
    macro: MacroScores
    classes: list[ClassScores]


def summary(work: Workspace) -> Job[Summary]:
    found, chosen = (yield from metrics_of(work)), method_of(work)
    notes = list(found.notes)
    if chosen:
        notes += _notes_on_training_rows(work, (yield from reviewed(work)))
    return {
        "method": chosen,
        "testedOn": _tested_on(work),
        "standing": standing(found),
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
            "sums": {"precision": found.summed("precision"), "recall": found.summed("recall"), "f": found.summed("f")},
        },
        "classes": [
            {
                "label": label,
                "precision": each.precision,
                "recall": each.recall,
                "f": each.f,
                "support": each.support,
                "hits": each.hits,
                "predicted": each.predicted,
                "falseAlarms": each.predicted - each.hits,
                "misses": each.support - each.hits,
                "interval": each.f_interval,
            }
            for label, each in found.classes.items()
        ],
    }


def _tested_on(work: Workspace) -> str:
    chosen = method_of(work)
    name = work.required("training" if chosen else "test").get("name", "the data")
    return f"{chosen} of {name}" if chosen else f"the test data in {name}"


class TrainingScore(TypedDict):
    correct: int
    rows: int
    accuracy: float


def training(work: Workspace) -> Job[TrainingScore]:
    yield from held_out(work)  # it is only ever shown beside the held-out score, which comes first
    correct, rows = yield from score_on_training(work)
    return {"correct": correct, "rows": rows, "accuracy": correct / rows}


class Confidence(TypedDict):
    answered: bool
    confidence: float | None
    rowsNeeded: int


def confidence(work: Workspace, text: str) -> Job[Confidence]:
    fitted, prediction = (yield from calibration_of(work)), (yield from model_of(work)).classify(text)
    return {
        "answered": prediction.label is not None,
        "confidence": prediction.confidence_by(fitted),
        "rowsNeeded": ENOUGH_ROWS,
    }


def reliability(work: Workspace) -> Job[Reliability]:
    return reliability_of(work)


class Curve(TypedDict):
    name: str
    points: list[Point]
    now: float | None  # where the present settings lie on it


def curve(work: Workspace, name: Literal["learning", "smoothing", "vocabulary"]) -> Job[Curve]:
    settings, points = work.settings, (yield from curve_points(work, name, method_of(work) or Method()))
    now = {"smoothing": float(settings.smoothing), "vocabulary": min(settings.keep_best or points[-1].x, points[-1].x)}
    return {"name": name, "points": points, "now": now.get(name)}


def _notes_on_training_rows(work: Workspace, picked: Reviewed) -> Iterator[str]:
    if work.data("test"):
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
    if checked := rechecked(work):
        yield f"You re-checked {counted(len(checked), 'label')} that the model disputed. That can flatter the figures."


def confusion(work: Workspace, around: str | None = None) -> Job[Confusion]:
    return confusion_table((yield from metrics_of(work)), around)


class TestedRow(TypedDict):
    row: int
    source: str | None
    excerpt: str
    truth: str
    guess: str | None
    confidence: float | None
    posterior: float | None


class TestedPage(TypedDict):
    total: int
    start: int
    size: int
    rows: list[TestedRow]


def rows(
    work: Workspace, cell: tuple[str, str | None] | None = None, start: int = 0, calibrated: bool = True
) -> Job[TestedPage]:
    """A page of the rows with this true and predicted label, or of all mistakes. The most confident come first."""
    predicted, data = (yield from held_out(work)), (yield from tested_data(work))

    def shown(each: Ranked) -> TestedRow:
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

    found = yield from most_confident(work, cell, calibrated)
    return {"total": len(found), "start": start, "size": _PAGE, "rows": list(map(shown, found[start : start + _PAGE]))}


class Explained(TypedDict):
    text: str
    verdict: Verdict
    trainedOn: int | None


def explain(work: Workspace, row: int) -> Job[Explained]:
    """The verdict of the very model that was tested on this row."""
    model, data = (yield from model_tested_on(work, row)), (yield from tested_data(work))
    return {
        "text": data.texts[row],
        "verdict": verdict(model, data.texts[row]),
        "trainedOn": sum(model.counts.documents.values()) if method_of(work) else None,
    }


def pin(work: Workspace) -> Job[Experiment]:
    """The present run, for the page to keep and to pass back."""
    return experiment((yield from held_out(work)), (yield from model_of(work)).settings, _tested_on(work))


def compare(first: Experiment, second: Experiment) -> Comparison:
    return paired_test(first, second)


def export(runs: Sequence[Experiment]) -> bytes:
    return csv_bytes(as_table(runs))
