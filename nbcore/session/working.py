"""Show the working, the documents behind a count, and the slip finder."""

from collections.abc import Mapping
from typing import Any

from nbcore.model import Model
from nbcore.progress import Job
from nbcore.session.quality_jobs import model_tested_on
from nbcore.session.workspace import Workspace
from nbcore.settings import OPTIONS, Settings
from nbcore.teaching.documents import documents_behind, excerpt
from nbcore.teaching.slips import look_for_slips
from nbcore.teaching.typeset import typeset
from nbcore.teaching.working import explain
from nbcore.teaching.working_json import working_json

Changes = Mapping[str, Any] | None


def show(
    work: Workspace,
    text: str,
    base: str = "e",
    words: int = 12,
    added: str = "",
    changes: Changes = None,
    tested: int | None = None,
) -> Job[dict[str, Any]]:
    """The leading classes, and the one `added`.

    `changes` alters the settings, for a model to compare with. `tested` asks for the model that was tested on that row.
    """
    model = yield from (_model(work, changes) if tested is None else model_tested_on(work, tested))
    settings = model.settings
    working = explain(model, text, words=words, classes=3, include={added}.intersection(model.labels))
    return {
        **working_json(working, base),
        "settings": {name: settings.to_json()[name] for name in ("variant", "smoothing", "prior")},
        "choices": {name: OPTIONS[name].kind.control()["choices"] for name in ("variant", "prior")},
        "unused": list(model.unused),
        "trained": _is_trained(work) and tested is None,
        "markdown": typeset(working, "markdown", base),
        "latex": typeset(working, "latex", base),
    }


def documents(
    work: Workspace, label: str, kind: str, word: str, start: int, size: int, changes: Changes = None
) -> Job[dict[str, Any]]:
    """A page of the training rows that a line of this `kind` counted for `label`."""
    model, data = (yield from _model(work, changes)), (yield from work.dataset())
    found = yield from work.cached(
        "documents",
        "training settings",
        lambda: documents_behind(model, data, label, kind, word),
        changes,
        label,
        kind,
        word,
    )
    return {
        "documents": len(found),
        "count": sum(times for _, times in found),
        "rows": [
            {
                "row": row,
                "label": data.labels[row],
                "times": times,
                "parts": excerpt(data.texts[row], word, model.extractor),
            }
            for row, times in found[start : start + size]
        ],
    }


def slips(work: Workspace, text: str, label: str, answer: str) -> Job[dict[str, Any]]:
    def retrain(settings: Settings) -> Job[Model]:
        return work.but(settings=settings.changes()).model()

    model = yield from work.model()
    return (yield from look_for_slips(model, text, label, answer, retrain if _is_trained(work) else None)).to_json()


def classes(work: Workspace) -> Job[list[str]]:
    return list((yield from work.model()).labels)


def _is_trained(work: Workspace) -> bool:
    return not work.spec.get("model")


def _model(work: Workspace, changes: Changes) -> Job[Model]:
    if not changes:
        return (yield from work.model())
    if "file" not in (work.spec.get("model") or {}):
        return (yield from work.but(settings=work.settings.changed(**changes).changes()).model())
    opened = yield from work.model()
    return opened.under(opened.settings.changed(**changes))
