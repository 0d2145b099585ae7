"""The landing view's first answers, worked out at build time so that they show before Python has started.

Each is kept under the name of its view, which gives it its type in web/engine/site.ts.
"""

import json
from typing import Any

from nbcore.views import Session


def preview(example: dict[str, Any], content: bytes) -> object:
    session = Session()
    session.put_file("example", content)
    part = {"files": [{"id": "example", "name": example["file"]}], "options": {"encoding": "utf-8"}}
    work = {"training": {"parts": [part]}, "settings": example.get("settings", {})}

    def ask(view: str, **params: object) -> Any:
        session.start(0, json.dumps({"view": view, "params": {"work": work, **params}}))
        while "progress" in (reply := json.loads(session.step(0))):
            pass
        if "result" not in reply:
            raise SystemExit(f"The first example can't be shown: {reply}")
        return reply["result"]

    return {
        "data.overview": ask("data.overview"),
        "settings.form": {"summary": ask("settings.form")["summary"]},
        "classify.text": [ask("classify.text", text=sample) for sample in example["samples"]],
        "tables.with_absences": ask("tables.with_absences"),
    }
