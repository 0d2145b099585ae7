"""The settings, as the drawer shows them."""

from typing import Any

from nbcore.model import TypedTable
from nbcore.progress import Job
from nbcore.session.workspace import Workspace
from nbcore.settings import DEFAULTS, OPTIONS


def change(work: Workspace, changes: dict[str, Any]) -> dict[str, Any]:
    """The settings after these changes, in the form that the page keeps."""
    return work.settings.changed(**changes).changes()


def form(work: Workspace) -> Job[dict[str, Any]]:
    """Refuses settings that are not valid. A model that was opened from a file keeps its own."""
    opened = work.spec.get("model") or {}
    locked = "file" in opened
    settings = (yield from work.model()).settings if locked else work.settings
    values, changes, unused = settings.to_json(), settings.changes(), settings.unused()
    if "tables" in opened:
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
