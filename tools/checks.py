"""Everything that `python build.py test` runs."""

import subprocess
import sys
from pathlib import Path

from tools import browsers
from tools.paths import NODE_MODULES, ROOT

LINTERS: dict[str, list[str | Path]] = {
    "ruff check": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "mypy": [sys.executable, "-m", "mypy"],
    "import-linter": [Path(sys.executable).with_name("lint-imports")],
    "Biome": ["node", NODE_MODULES / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"],
    "the views' types, for tsc": [sys.executable, "-m", "tools.view_types"],
    "tsc": ["node", NODE_MODULES / "typescript/bin/tsc"],
    "tsc, service worker": ["node", NODE_MODULES / "typescript/bin/tsc", "--project", "tsconfig.service-worker.json"],
}


def run_all() -> int:
    """Run every check, even after one fails, so that one run shows all that is wrong."""
    for name in browsers.NAMES:
        browsers.provide(name)
    failed = []
    for name, command in {**LINTERS, "pytest": _pytest([])}.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


def run_pytest(arguments: list[str]) -> int:
    return subprocess.call(_pytest(arguments), cwd=ROOT)


def _pytest(arguments: list[str]) -> list[str | Path]:
    return [sys.executable, "-m", "pytest", *arguments]
