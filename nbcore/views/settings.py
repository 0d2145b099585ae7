"""The settings, as the drawer shows them."""

from typing import TypedDict

from nbcore.model import TypedTable
from nbcore.options import Control
from nbcore.progress import Job
from nbcore.settings import DEFAULTS, OPTIONS, SettingValue, SettingValues, Stage
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace


def change(work: Workspace, changes: SettingValues) -> SettingValues:
    """The settings after these changes, in the form that the page keeps."""
    return work.settings.changed(**changes).changes()


class Field(TypedDict):
    name: str
    title: str
    help: str
    stage: Stage
    control: Control
    value: SettingValue
    default: SettingValue
    unused: str | None  # why it has no effect, if it has none


class Form(TypedDict):
    summary: str
    changes: SettingValues
    locked: bool
    fields: list[Field]


def form(work: Workspace) -> Job[Form]:
    """Refuses settings that are not valid. A model that was opened from a file keeps its own."""
    opened, locked = work.opened, work.model_file is not None
    settings = (yield from model_of(work)).settings if locked else work.settings
    values, changes, unused = settings.to_json(), settings.changes(), settings.unused()
    if opened and "tables" in opened:
        unused |= TypedTable(opened["tables"]["kind"], {}, {}).unused()
    others = len(changes.keys() - {"variant", "smoothing"} - unused.keys())
    smoothing = f" · smoothing {values['smoothing']}" * ("smoothing" not in unused)
    return {
        "summary": settings.variant.capitalize() + smoothing + f" · {others} more" * bool(others),
        "changes": changes,
        "locked": locked,
        "fields": [
            {
                "name": name,
                "title": about.title,
                "help": about.help,
                "stage": about.stage,
                "control": about.kind.control(),
                "value": values[name],
                "default": DEFAULTS[name],
                "unused": unused.get(name),
            }
            for name, about in OPTIONS.items()
        ],
    }
