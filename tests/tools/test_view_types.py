"""Each test changes a copy of the Python or the page, generates the page's types, and checks the real page."""

import re
import shutil
import subprocess
import sys

import pytest

from tools.paths import NODE_MODULES, ROOT

QUALITY, TEXTS = "nbcore/views/quality.py", "web/screens/quality/Texts.tsx"


@pytest.fixture
def copy(tmp_path):
    for folder in ("nbcore", "tools", "web"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    return tmp_path


def change(file, old, new):
    source = file.read_text(encoding="utf-8")
    assert old in source
    file.write_text(source.replace(old, new), encoding="utf-8")


def generate(copy):
    return subprocess.run([sys.executable, "-B", "-m", "tools.view_types"], cwd=copy, capture_output=True, text=True)


def type_errors(copy, file):
    """What tsc has to say about one file of the page."""
    assert generate(copy).stderr == ""
    done = subprocess.run(["node", NODE_MODULES / "typescript/bin/tsc"], cwd=copy, capture_output=True, text=True)
    # An error's further lines are indented.
    return "".join(re.findall(rf"^{re.escape(file)}\(.*\n(?: .*\n)*", done.stdout, re.MULTILINE))


@pytest.mark.parametrize(
    ("source", "old", "new", "reader", "error"),
    [
        (QUALITY, "trainedOn", "rowsLearnt", TEXTS, "Property 'trainedOn' does not exist"),
        (QUALITY, "calibrated", "corrected", TEXTS, "calibrated"),
        ("nbcore/views/label.py", "descending", "backwards", "web/screens/label/Results.tsx", "descending"),
        ("nbcore/work/__init__.py", "    preset: str", "    course: str", "web/state/history.ts", "'preset'"),
        ("nbcore/work/__init__.py", "    method: Method", "    testing: Method", TEXTS, "method"),
        ("nbcore/views/data.py", "textNames", "textColumns", "web/screens/try/Try.tsx", "'textNames'"),
    ],
    ids=["reply", "parameter", "spread parameter", "stored work", "work in a request", "preview"],
)
def test_renaming_a_key_in_python_fails_the_type_check(copy, source, old, new, reader, error):
    assert type_errors(copy, reader) == ""
    change(copy / source, old, new)
    assert error in type_errors(copy, reader)


@pytest.mark.parametrize(
    ("file", "old", "new", "error"),
    [
        ("web/screens/data/Rows.tsx", "return { work, slot };", "return { work, slot, strat: 0 };", "strat"),
        (
            "web/screens/quality/Experiments.tsx",
            '"quality.export", { runs }',
            '"arrival.warm_up", {}',
            "arrival.warm_up",
        ),
    ],
    ids=["misspelt parameter from a helper", "download of a view that gives no bytes"],
)
def test_a_wrong_request_fails_the_type_check(copy, file, old, new, error):
    change(copy / file, old, new)
    assert error in type_errors(copy, file)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("trainedOn: int | None", "trainedOn: list[object]"),
        ("-> Job[Explained]", "-> Job[dict[str, __import__('typing').Any]]"),
        ("row: int) -> Job[Explained]", "row) -> Job[Explained]"),
    ],
)
def test_a_view_with_a_vague_type_is_refused(copy, old, new):
    change(copy / QUALITY, old, new)
    assert "The view quality.explain has no type that the page can use" in generate(copy).stderr
