"""The examples that the site offers, and the prediction that it shows before Python has started."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from tools.cache import cached
from tools.paths import NODE_MODULES, REQUIREMENTS, ROOT, TOOLS


class Entry(NamedTuple):
    """An `Example` of web/engine/site.ts, and its file's content."""

    facts: dict[str, Any]
    content: bytes


def built_in_examples() -> list[Entry]:
    def make(folder: Path) -> None:
        from tools.examples import build_examples

        (folder / "examples.json").write_text(json.dumps(build_examples(NODE_MODULES, folder)))

    folder = cached("examples", [TOOLS / "examples", ROOT / "package-lock.json"], make)
    examples = json.loads((folder / "examples.json").read_bytes())
    return [Entry(example, (folder / example["file"]).read_bytes()) for example in examples]


def preview_of(example: Entry) -> object:
    def make(folder: Path) -> None:
        from tools.preview import preview

        (folder / "preview.json").write_text(json.dumps(preview(*example)))

    code = [ROOT / "nbcore", TOOLS / "preview.py", REQUIREMENTS / "build.txt"]
    folder = cached("preview", [*code, json.dumps(example.facts).encode(), example.content], make)
    return json.loads((folder / "preview.json").read_bytes())
