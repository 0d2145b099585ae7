"""Each test changes a copy of the Python, and generates the page's types from that."""

import shutil
import subprocess
import sys

import pytest

from tools.paths import NODE_MODULES, ROOT

PAGE = """
import type { Views } from "./web/engine/views";
export const rows = (reply: Views["quality.explain"]["reply"]): number | null => reply.trainedOn;
"""


@pytest.fixture
def copy(tmp_path):
    for folder in ("nbcore", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "web/engine").mkdir(parents=True)
    (tmp_path / "page.ts").write_text(PAGE)
    (tmp_path / "tsconfig.json").write_text('{"compilerOptions": {"strict": true, "noEmit": true, "types": []}}')
    return tmp_path


def change(copy, old, new):
    file = copy / "nbcore/views/quality.py"
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new), encoding="utf-8")


def problems(copy):
    for command in ([sys.executable, "-B", "-m", "tools.view_types"], ["node", NODE_MODULES / "typescript/bin/tsc"]):
        done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        if done.returncode:
            return done.stdout + done.stderr
    return None


def test_renaming_a_key_in_python_fails_the_type_check(copy):
    assert problems(copy) is None
    change(copy, "trainedOn", "rowsLearnt")
    assert "Property 'trainedOn' does not exist" in problems(copy)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("trainedOn: int | None", "trainedOn: list[object]"),
        ("-> Job[Explained]", "-> Job[dict[str, __import__('typing').Any]]"),
        ("row: int) -> Job[Explained]", "row) -> Job[Explained]"),
    ],
)
def test_a_view_with_a_vague_type_is_refused(copy, old, new):
    change(copy, old, new)
    assert "The view quality.explain has no type that the page can use" in problems(copy)
