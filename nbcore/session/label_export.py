"""The labelled file, and what to say about it before it is downloaded."""

from collections import Counter
from typing import Any

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.session import label_jobs as jobs
from nbcore.session.workspace import Workspace
from nbcore.writing.export import WRITERS, notes_on
from nbcore.writing.sheet import WORKBOOKS, Sheet, labelled_sheet
from nbcore.writing.xlsx_file import check_fits


def preview(work: Workspace, target: float | None, format: str | None, posteriors: bool) -> Job[dict[str, Any]]:
    """With no `format`, the one nearest to the file that was read."""
    sheet, found = (yield from _sheet(work, target, posteriors)), (yield from jobs.results(work))
    read_as = sheet.original.format
    format = format or ("xlsx" if read_as in WORKBOOKS else "jsonl" if read_as.startswith("json") else "csv")
    refusal = None
    try:
        if format == "xlsx":
            check_fits(sheet)
    except InputError as error:
        refusal = str(error)
    origins = Counter(found.origins((yield from jobs.threshold_for(work, target))))
    return {
        **{origin: origins[origin] for origin in ("given", "reviewed", "predicted", "waiting")},
        "format": format,
        "notes": notes_on(sheet, format),
        "refusal": refusal,
    }


def file(work: Workspace, target: float | None, format: str, posteriors: bool) -> Job[bytes]:
    return (yield from WRITERS[format]((yield from _sheet(work, target, posteriors))))


def _sheet(work: Workspace, target: float | None, posteriors: bool) -> Job[Sheet]:
    def made() -> Job[Sheet]:
        original = yield from jobs.as_read(work, jobs.slot_of(work))
        found, threshold = (yield from jobs.results(work)), (yield from jobs.threshold_for(work, target))
        return (yield from labelled_sheet(original, found, threshold, posteriors))

    return work.cached("sheet", jobs.EVERYTHING, made, target, posteriors, keep=1)
