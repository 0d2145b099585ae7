"""Show the working, the documents behind a count, and the slip finder."""

from typing import Any

from nbcore.model import Model
from nbcore.progress import Job
from nbcore.settings import OPTIONS, Settings, SettingValues
from nbcore.teaching.documents import documents_behind, excerpt
from nbcore.teaching.slips import look_for_slips
from nbcore.teaching.typeset import typeset
from nbcore.teaching.working import explain
from nbcore.teaching.working_json import working_json
from nbcore.work.held_out import model_tested_on
from nbcore.work.model import dataset_of, model_of, model_with
from nbcore.work.workspace import Workspace, cached


def show(
    work: Workspace,
    text: str,
    base: str = "e",
    words: int = 12,
    added: str = "",
    changes: SettingValues | None = None,
    tested: int | None = None,
) -> Job[dict[str, Any]]:
    """The leading classes, and the one `added`.

    `changes` alters the settings, for a model to compare with. `tested` asks for the model that was tested on that row.
    """
    model = yield from (model_with(work, changes) if tested is None else model_tested_on(work, tested))
    settings = model.settings
    working = explain(model, text, words=words, classes=3, include={added}.intersection(model.labels))
    return {
        **working_json(working, base),
        "settings": {name: settings.to_json()[name] for name in ("variant", "smoothing", "prior")},
        "choices": {name: OPTIONS[name].kind.control()["choices"] for name in ("variant", "prior")},
        "unused": list(model.unused),
        "trained": not work.opened and tested is None,
        "markdown": typeset(working, "markdown", base),
        "latex": typeset(working, "latex", base),
    }


def documents(
    work: Workspace, label: str, kind: str, word: str, start: int, size: int, changes: SettingValues | None = None
) -> Job[dict[str, Any]]:
    """A page of the training rows that a line of this `kind` counted for `label`."""
    model, data = (yield from model_with(work, changes)), (yield from dataset_of(work))
    found = yield from _counted_rows(work, changes, label, kind, word)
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


@cached()
def _counted_rows(
    work: Workspace, changes: SettingValues | None, label: str, kind: str, word: str
) -> Job[list[tuple[int, int]]]:
    model, data = (yield from model_with(work, changes)), (yield from dataset_of(work))
    return (yield from documents_behind(model, data, label, kind, word))


def slips(work: Workspace, text: str, label: str, answer: str) -> Job[dict[str, Any]]:
    def retrain(settings: Settings) -> Job[Model]:
        return model_of(work.but(settings=settings.changes()))

    model = yield from model_of(work)
    return (yield from look_for_slips(model, text, label, answer, None if work.opened else retrain)).to_json()


def classes(work: Workspace) -> Job[list[str]]:
    return list((yield from model_of(work)).labels)
