"""Biome holds the page's layers. Each case plants imports in a small tree that has the project's own configuration."""

import shutil
import subprocess

import pytest

from tools.checks import LINTERS
from tools.paths import ROOT


def lint(tree, imports):
    """What CI's Biome says about files that each import one type from another, given as {file: import path}."""
    for name in ("biome.json", "package.json", ".gitignore"):
        shutil.copy(ROOT / name, tree)
    for file, source in imports.items():
        path = tree / "web" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'import type {{ A as B }} from "{source}";\n\nexport type A = B[];\n', newline="\n")
    return subprocess.run(LINTERS["Biome"], cwd=tree, capture_output=True, encoding="utf-8", check=False)


def test_imports_from_lower_layers_and_within_a_screen_pass(tmp_path):
    result = lint(
        tmp_path,
        {
            "state/a.ts": "../engine/b",
            "widgets/a.ts": "../state/b",
            "panels/working/a.ts": "../../widgets/b",
            "screens/new/a.ts": "../../panels/working/b",
            "screens/new/c.ts": "./parts/b",
            "screens/new/parts/a.ts": "../b",
            "screens/new/parts/c.ts": "../../../state/b",
            "shell/a.ts": "../screens/new/b",
        },
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("engine/a.ts", "../state/b"),
        ("state/a.ts", "../widgets/b"),
        ("widgets/a.ts", "../panels/b"),
        ("panels/working/a.ts", "../../screens/try/b"),
        ("screens/new/a.ts", "../try/b"),
        ("screens/new/a.ts", "../../shell/b"),
        ("screens/new/parts/a.ts", "../../try/b"),
        ("screens/new/parts/a.ts", "../../../screens/try/b"),
    ],
)
def test_an_import_from_a_higher_layer_or_another_screen_fails(tmp_path, file, source):
    result = lint(tmp_path, {file: source})
    assert result.returncode != 0
    assert "noRestrictedImports" in result.stderr


def test_a_cycle_fails_even_if_only_types_make_it(tmp_path):
    result = lint(tmp_path, {"state/a.ts": "./b", "state/b.ts": "./a"})
    assert result.returncode != 0
    assert "noImportCycles" in result.stderr
