"""The Label tab: what a target means for the rows, their review, the table of results, and the labelled file."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, Literal, TypedDict, cast

from nbcore.errors import InputError
from nbcore.evaluation.metrics import Z_95
from nbcore.labelling.queues import least_certain
from nbcore.labelling.results import Origin, Results
from nbcore.labelling.threshold import Cut
from nbcore.probability.calibration import Calibration
from nbcore.progress import Job, Progress
from nbcore.reading import Dataset, cell_text
from nbcore.views.classify import Verdict, verdict
from nbcore.work import labelling
from nbcore.work.held_out import calibration_of, rechecked, reviewed
from nbcore.work.workspace import Workspace, cached
from nbcore.writing.export import WRITERS, notes_on
from nbcore.writing.sheet import WORKBOOKS, Sheet, labelled_sheet
from nbcore.writing.xlsx_file import check_fits

_CHART_POINTS = 60
_CONTEXT_CELLS = 8
_CONTEXT_CHARACTERS = 120
_SHOWN_CHARACTERS = 240

Format = Literal["csv", "tsv", "xlsx", "jsonl"]
RowOrder = Literal["row", "text", "label", "confidence", "origin"]
# The page hands these back with each request for a card, which has no time to fit a new calibration.
CalibrationFields = dict[str, float] | None


class LabelOverview(TypedDict):
    rows: int
    unlabelled: int
    hasModel: bool
    columns: Sequence[str]
    textColumns: Sequence[int]
    labelColumn: int | None
    sheet: str | None
    sheets: Sequence[str]
    newWords: str | None


def overview(work: Workspace) -> Job[LabelOverview]:
    """What can be said of the rows without classifying them."""
    rows, model = (yield from labelling.rows_of(work)), (yield from labelling.taught_model(work))
    return {
        "rows": len(rows.texts),
        "unlabelled": rows.labels.count(None),
        "hasModel": model is not None,
        "columns": rows.layout.names,
        "textColumns": rows.layout.text_columns,
        "labelColumn": rows.layout.label_column,
        "sheet": rows.table.sheet,
        "sheets": rows.table.sheets,
        "newWords": (yield from labelling.new_words(work)),
    }


class OriginCounts(TypedDict):
    given: int
    reviewed: int
    predicted: int
    waiting: int


class CutPoint(TypedDict):
    threshold: float
    precision: float
    share: float


class ChosenCut(CutPoint):
    low: float
    high: float
    rows: int


class Basis(TypedDict):
    tested: int
    reviewed: int
    reviewedAreTested: bool
    checked: int


class Plan(OriginCounts):
    cut: ChosenCut | None
    curve: list[CutPoint]
    best: float | None
    newWords: str | None
    basis: Basis | None  # what the figures were measured on, or None for an opened model


def plan(work: Workspace, target: float | None) -> Job[Plan]:
    found, trade_off = (yield from labelling.results(work)), (yield from labelling.trade_off(work))
    origins = yield from _origin_counts(work, target)
    certainties = sorted(map(found.certainties.__getitem__, found.unlabelled))

    def point(cut: Cut) -> CutPoint:
        # With no row left to label, the share is that of the tested rows.
        accepted = len(certainties) - bisect_left(certainties, cut.threshold)
        share = accepted / len(certainties) if certainties else cut.rows / trade_off.cuts[-1].rows
        return {"threshold": cut.threshold, "precision": cut.precision, "share": share}

    cut = trade_off.cut_for(target) if target is not None else None
    return {
        **origins,
        "cut": {**point(cut), "low": cut.bound(-Z_95), "high": cut.bound(Z_95), "rows": cut.rows} if cut else None,
        "curve": list(map(point, trade_off.sample(_CHART_POINTS))),
        "best": trade_off.best,
        "newWords": (yield from labelling.new_words(work)),
        "basis": (yield from _basis(work)),
    }


def _origin_counts(work: Workspace, target: float | None) -> Job[OriginCounts]:
    rows = Counter((yield from labelling.results(work)).origins((yield from labelling.threshold_for(work, target))))
    return OriginCounts(
        given=rows["given"], reviewed=rows["reviewed"], predicted=rows["predicted"], waiting=rows["waiting"]
    )


def _basis(work: Workspace) -> Job[Basis | None]:
    if work.opened:
        return None
    picked = yield from reviewed(work)
    return {
        "tested": len((yield from labelling.tested(work))),
        "reviewed": len(picked.rows),
        "reviewedAreTested": picked.tested,
        "checked": len(rechecked(work)),
    }


class Queue(TypedDict):
    ids: list[int]  # of its first rows
    length: int


class Queues(TypedDict):
    uncertain: Queue
    suspect: Queue
    labelled: int
    calibration: CalibrationFields


def queues(work: Workspace, target: float | None, limit: int) -> Job[Queues]:
    found, (waiting, suspects) = (yield from labelling.results(work)), (yield from labelling.to_review(work, target))
    yield Progress("Putting rows in order", 0, 1)
    ids = found.dataset.ids
    return {
        "uncertain": {"ids": [ids[row] for row in least_certain(found, waiting, limit)], "length": len(waiting)},
        "suspect": {"ids": [ids[row] for row in suspects[:limit]], "length": len(suspects)},
        "labelled": len(ids) - len(found.unlabelled),
        "calibration": (yield from _calibration_fields(work)),
    }


def _calibration_fields(work: Workspace) -> Job[CalibrationFields]:
    fitted = yield from calibration_of(work)
    return asdict(fitted) if fitted else None


class Card(TypedDict):
    id: int
    place: str | None
    text: str
    label: str | None
    verdict: Verdict | None
    confidence: float | None
    choices: list[str]  # the classes, the likeliest first
    context: list[tuple[str, str]]


def card(work: Workspace, row: int, calibration: CalibrationFields) -> Job[Card | None]:
    """One row to decide, or None if it has gone. It is asked for at every key press, so it classifies no other."""
    rows = yield from labelling.rows_of(work)
    if (at := rows.position(row)) is None:
        return None
    text, label = rows.texts[at], rows.labels[at]
    model = yield from labelling.taught_model(work if label is None else labelling.without_label(work, row))
    shown = verdict(model, text) if model else None
    fitted = Calibration(**cast(Any, calibration)) if calibration else None
    confidence = model.classify(text).confidence_by(fitted) if model and fitted else None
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


class ResultRow(TypedDict):
    id: int
    place: str | None
    text: str
    label: str | None
    confidence: float | None
    origin: Origin


class ResultPage(TypedDict):
    total: int
    classes: Sequence[str]
    calibration: CalibrationFields
    rows: list[ResultRow]


def rows(
    work: Workspace,
    target: float | None,
    start: int = 0,
    size: int = 25,
    search: str = "",
    label: str | None = None,
    origin: Literal[Origin, "new"] | None = None,
    sort: RowOrder = "row",
    descending: bool = False,
) -> Job[ResultPage]:
    """A page of the results. The origin "new" is every row whose label was not given."""
    found = yield from labelling.results(work)
    origins, order = yield from _listed(work, target, search, label, origin, sort, descending)
    dataset = found.dataset
    return {
        "total": len(order),
        "classes": found.classes or sorted(set(filter(None, dataset.labels))),
        "calibration": (yield from _calibration_fields(work)),
        "rows": [
            {
                "id": dataset.ids[row],
                "place": dataset.place(dataset.ids[row]),
                "text": dataset.texts[row][:_SHOWN_CHARACTERS],
                "label": found.labels[row],
                "confidence": found.confidences[row],
                "origin": origins[row],
            }
            for row in order[start : start + size]
        ],
    }


@cached()
def _listed(
    work: Workspace,
    target: float | None,
    search: str,
    label: str | None,
    origin: str | None,
    sort: RowOrder,
    descending: bool,
) -> Job[tuple[list[Origin], list[int]]]:
    found = yield from labelling.results(work)
    origins = found.origins((yield from labelling.threshold_for(work, target)))
    wanted = ("predicted", "waiting", "reviewed") if origin == "new" else (origin,)
    order = [row for row, each in enumerate(origins) if origin is None or each in wanted]
    if label is not None:
        order = [row for row in order if found.labels[row] == label]
    order = list((yield from found.dataset.containing(search, order)))
    order.sort(key=_sort_key(found, origins, sort), reverse=descending)
    if sort == "confidence":  # people's labels have none, and come last either way
        order.sort(key=lambda row: origins[row] in ("given", "reviewed"))
    return origins, order


def _sort_key(found: Results, origins: Sequence[Origin], sort: RowOrder) -> Callable[[int], Any]:
    keys: dict[str, Callable[[int], Any]] = {
        "row": int,
        "text": lambda row: found.dataset.texts[row][:_SHOWN_CHARACTERS].casefold(),
        "label": lambda row: (found.labels[row] or "").casefold(),
        "confidence": lambda row: found.confidences[row] or found.certainties[row],
        "origin": origins.__getitem__,
    }
    return keys[sort]


class ExportPreview(OriginCounts):
    format: Format
    notes: list[str]
    refusal: str | None


def preview(work: Workspace, target: float | None, format: Format | None, posteriors: bool) -> Job[ExportPreview]:
    """What to say before the download. With no `format`, it is the one nearest to the file that was read."""
    sheet = yield from _sheet(work, target, posteriors)
    read_as = sheet.original.format
    format = format or ("xlsx" if read_as in WORKBOOKS else "jsonl" if read_as.startswith("json") else "csv")
    refusal = None
    try:
        if format == "xlsx":
            check_fits(sheet)
    except InputError as error:
        refusal = str(error)
    origins = yield from _origin_counts(work, target)
    return {**origins, "format": format, "notes": notes_on(sheet, format), "refusal": refusal}


def file(work: Workspace, target: float | None, format: Format, posteriors: bool) -> Job[bytes]:
    return (yield from WRITERS[format]((yield from _sheet(work, target, posteriors))))


@cached(keep=1)
def _sheet(work: Workspace, target: float | None, posteriors: bool) -> Job[Sheet]:
    original = yield from labelling.as_read(work)
    found, threshold = (yield from labelling.results(work)), (yield from labelling.threshold_for(work, target))
    return (yield from labelled_sheet(original, found, threshold, posteriors))
