"""The results of labelling as a table that is sorted and filtered here, and sent a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any

from nbcore.labelling.results import Origin, Results
from nbcore.progress import Job, Progress
from nbcore.session import label_jobs as jobs
from nbcore.session.workspace import Workspace

_SHOWN_CHARACTERS = 240
_ROWS_A_STEP = 10_000


def rows(
    work: Workspace,
    target: float | None,
    start: int = 0,
    size: int = 25,
    search: str = "",
    label: str | None = None,
    origin: str | None = None,
    sort: str = "row",
    descending: bool = False,
) -> Job[dict[str, Any]]:
    """`origin` may also be "new", for every row whose label was not given."""
    found, threshold = (yield from jobs.results(work)), (yield from jobs.threshold_for(work, target))

    def chosen() -> Job[tuple[list[Origin], list[int]]]:
        origins = found.origins(threshold)
        wanted = ("predicted", "waiting", "reviewed") if origin == "new" else (origin,)
        order = [row for row, each in enumerate(origins) if origin is None or each in wanted]
        if label is not None:
            order = [row for row in order if found.labels[row] == label]
        order = yield from _containing(search, found.dataset.texts, order)
        order.sort(key=_sort_key(found, origins, sort), reverse=descending)
        if sort == "confidence":  # people's labels have none, and come last either way
            order.sort(key=lambda row: origins[row] in ("given", "reviewed"))
        return origins, order

    choice = (target, search, label, origin, sort, descending)
    origins, order = yield from work.cached("label table", jobs.EVERYTHING, chosen, *choice)
    dataset = found.dataset
    return {
        "total": len(order),
        "classes": found.classes or sorted(set(filter(None, dataset.labels))),
        "calibration": (yield from jobs.calibration_fields(work)),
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


def _containing(search: str, texts: Sequence[str], rows: list[int]) -> Job[list[int]]:
    if not (wanted := search.strip().casefold()):
        return rows
    found = []
    for start in range(0, len(rows), _ROWS_A_STEP):
        yield Progress("Searching", start, len(rows))
        found += [row for row in rows[start : start + _ROWS_A_STEP] if wanted in texts[row].casefold()]
    return found


def _sort_key(found: Results, origins: Sequence[Origin], sort: str) -> Callable[[int], Any]:
    keys: dict[str, Callable[[int], Any]] = {
        "row": int,
        "text": lambda row: found.dataset.texts[row][:_SHOWN_CHARACTERS].casefold(),
        "label": lambda row: (found.labels[row] or "").casefold(),
        "confidence": lambda row: found.confidences[row] or found.certainties[row],
        "origin": origins.__getitem__,
    }
    return keys[sort]
