"""The Label tab's rows, what a target means for them, and which of them to review."""

from bisect import bisect_left
from collections import Counter
from typing import Any

from nbcore.labelling.queues import least_certain, probably_wrong
from nbcore.labelling.threshold import Cut
from nbcore.progress import Job, Progress
from nbcore.session import label_jobs as jobs
from nbcore.session.quality_jobs import reviewed
from nbcore.session.workspace import Workspace

_CHART_POINTS = 60


def overview(work: Workspace) -> Job[dict[str, Any]]:
    """What can be said of the rows without classifying them."""
    rows, model = (yield from jobs.rows_of(work)), (yield from jobs.taught_model(work))
    return {
        "rows": len(rows.texts),
        "unlabelled": rows.labels.count(None),
        "hasModel": model is not None,
        "columns": rows.layout.names,
        "textColumns": rows.layout.text_columns,
        "labelColumn": rows.layout.label_column,
        "sheet": rows.table.sheet,
        "sheets": rows.table.sheets,
        "newWords": (yield from jobs.new_words(work)),
    }


def plan(work: Workspace, target: float | None) -> Job[dict[str, Any]]:
    found, trade_off = (yield from jobs.results(work)), (yield from jobs.trade_off(work))
    threshold = yield from jobs.threshold_for(work, target)
    origins = Counter(found.origins(threshold))
    certainties = sorted(map(found.certainties.__getitem__, found.unlabelled))

    def point(cut: Cut) -> dict[str, float]:
        # With no row left to label, the share is that of the tested rows.
        accepted = len(certainties) - bisect_left(certainties, cut.threshold)
        share = accepted / len(certainties) if certainties else cut.rows / trade_off.cuts[-1].rows
        return {"threshold": cut.threshold, "precision": cut.precision, "share": share}

    cut = trade_off.cut_for(target) if target is not None else None
    return {
        **{origin: origins[origin] for origin in ("given", "reviewed", "predicted", "waiting")},
        "cut": cut and {**point(cut), "low": cut.bound(-1.96), "high": cut.bound(1.96), "rows": cut.rows},
        "curve": list(map(point, trade_off.sample(_CHART_POINTS))),
        "best": trade_off.best,
        "newWords": (yield from jobs.new_words(work)),
        "basis": (yield from _basis(work)),
    }


def queues(work: Workspace, target: float | None, limit: int) -> Job[dict[str, Any]]:
    """The first ids of each queue, and its length."""
    found = yield from jobs.results(work)
    origins = found.origins((yield from jobs.threshold_for(work, target)))
    # With no target nothing has to be reviewed, but the least certain rows are still the ones worth a look.
    waiting = [row for row in found.unlabelled if target is None or origins[row] == "waiting"]
    yield Progress("Putting rows in order", 0, 1)
    suspects = probably_wrong((yield from jobs.tested(work))) if jobs.slot_of(work) == "training" else []
    suspects = [row for row in suspects if origins[row] == "given"]
    ids = found.dataset.ids
    return {
        "uncertain": {"ids": [ids[row] for row in least_certain(found, waiting, limit)], "length": len(waiting)},
        "suspect": {"ids": [ids[row] for row in suspects[:limit]], "length": len(suspects)},
        "labelled": len(origins) - len(found.unlabelled),
        "calibration": (yield from jobs.calibration_fields(work)),
    }


def _basis(work: Workspace) -> Job[dict[str, Any] | None]:
    """What the figures were measured on; None for an opened model."""
    if work.spec.get("model"):
        return None
    picked = yield from reviewed(work)
    checked = {edit["row"] for edit in work.spec["training"].get("edits", ()) if edit.get("checked")}
    return {
        "tested": len((yield from jobs.tested(work))),
        "reviewed": len(picked.rows),
        "reviewedAreTested": picked.tested,
        "checked": len(checked),
    }
