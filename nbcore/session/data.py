"""The Data screen: what was read, and the rows themselves."""

from collections.abc import Sequence
from typing import Any

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading import (
    ENCODINGS,
    RARE_ENCODINGS,
    Dataset,
    Options,
    Reading,
    UnclearError,
    account_of,
    apply_edits,
    cell_text,
    check_bytes,
    flagged,
    guess_encoding,
    read_like,
    remark_on,
)
from nbcore.session.workspace import Workspace

_PAGE = 20
_FIRST_ROWS = 5
_COLUMNS_SHOWN = 40
_EXCERPT = 300
_ROWS_A_STEP = 10_000


def admit(_: Workspace, size: int) -> None:
    """Refuse an oversized file before the page copies it."""
    check_bytes(size)


def warm_up(_: Workspace) -> None:
    """Load the encoding detector while the user is still choosing a file."""
    guess_encoding("café".encode())


def arrive(work: Workspace, slot: str) -> Job[dict[str, str | None]]:
    """Read new data. A refusal that an option could settle comes back as `doubt`; any other is an error."""
    try:
        dataset = yield from work.dataset(slot)
    except UnclearError as error:
        return {"doubt": str(error), "remark": None}
    return {"doubt": None, "remark": remark_on(dataset.readings[0])}


def follow(work: Workspace, slot: str) -> Job[Options]:
    """The options under which a second file has the training data's columns."""
    training, part = (yield from work.dataset()), work.spec[slot]["parts"][0]
    _, options = yield from read_like(
        lambda options: work.read({**part, "options": options}), part["options"], training
    )
    return options


def account(work: Workspace, slot: str) -> Job[dict[str, Any]]:
    dataset = yield from _dataset(work, slot)

    def made() -> Job[dict[str, Any]]:
        yield Progress("Checking the rows", 0, 1)
        result = account_of(dataset)
        files = zip(result["files"], dataset.readings, strict=True)
        return {**result, "files": [{**file, "first_rows": _first_rows(reading)} for file, reading in files]}

    return (yield from work.cached("data account", f"{slot} training model", made, slot, keep=4))


def encodings(_: Workspace) -> list[tuple[str, str]]:
    return list((ENCODINGS | RARE_ENCODINGS).items())


def rows(
    work: Workspace, slot: str, query: str = "", only: dict[str, Any] | None = None, start: int = 0
) -> Job[dict[str, Any]]:
    """A page of the rows that contain `query`. `only` is {"label": a class, or None} or {"flag": its kind}."""
    dataset = yield from _dataset(work, slot)
    query = query.strip().casefold()
    found = yield from work.cached(
        "data rows", f"{slot} training model", lambda: _find(dataset, query, only or {}), slot, query, only
    )
    start = max(0, min(start, (len(found) - 1) // _PAGE * _PAGE))
    shown = [_row(dataset, at, query) for at in found[start : start + _PAGE]]
    return {"total": len(found), "start": start, "size": _PAGE, "rows": shown}


def text(work: Workspace, slot: str, row: int) -> Job[str]:
    """A row's whole text, to edit."""
    dataset = yield from _dataset(work, slot)
    if (at := dataset.position(row)) is None:
        raise InputError("That row is no longer in the data.")
    return dataset.texts[at]


def _dataset(work: Workspace, slot: str) -> Job[Dataset]:
    """Rows to classify are shown as the Label screen reads them, which depends on the model's classes."""
    if slot != "batch" or not (work.spec.get("training") or work.spec.get("model")):
        return (yield from work.dataset(slot))
    from nbcore.session.label_jobs import as_read

    return apply_edits((yield from as_read(work, slot)), work.spec[slot].get("edits", ()))


def _find(dataset: Dataset, query: str, only: dict[str, Any]) -> Job[Sequence[int]]:
    # Rows that were added by hand come last in the data, but are shown first so that adding one is seen to work.
    among: Sequence[int] = range(len(dataset.ids))
    added = next((count for count, row in enumerate(reversed(dataset.ids)) if row >= 0), len(among))
    if "flag" in only:
        among = flagged(dataset, only["flag"])
    elif added:
        among = [*reversed(among[-added:]), *among[:-added]]
    if "label" in only:
        among = [at for at in among if dataset.labels[at] == only["label"]]
    if not query:
        return among
    found: list[int] = []
    for start in range(0, len(among), _ROWS_A_STEP):
        found += (at for at in among[start : start + _ROWS_A_STEP] if query in dataset.texts[at].casefold())
        yield Progress("Searching", start, len(among))
    return found


def _row(dataset: Dataset, at: int, query: str) -> dict[str, Any]:
    whole = dataset.texts[at]
    match = whole.casefold().find(query)
    start = match - _EXCERPT // 3 if match + len(query) > _EXCERPT else 0
    return {
        "id": dataset.ids[at],
        "place": dataset.place(dataset.ids[at]),
        "label": dataset.labels[at],
        "excerpt": _excerpt(whole, max(start, 0), _EXCERPT),
    }


def _first_rows(reading: Reading) -> list[dict[str, Any]]:
    """The first cells of each column: all that are in use, and the others while there is room."""
    table, layout = reading.table, reading.layout
    rows = range(layout.first_row, min(layout.first_row + _FIRST_ROWS, table.height))
    return [
        {"column": at, "cells": [_excerpt(cell_text(table.columns[at][row]), 0, _EXCERPT // 2) for row in rows]}
        for at in range(table.width)
        if at < _COLUMNS_SHOWN or at == layout.label_column or at in layout.text_columns
    ]


def _excerpt(whole: str, start: int, length: int) -> str:
    return "…" * (start > 0) + whole[start : start + length] + "…" * (start + length < len(whole))
