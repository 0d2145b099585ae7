"""Everything that `python build.py test` and `check` run."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import browsers, view_types
from tools.paths import NODE_MODULES, ROOT

LINTERS: dict[str, list[str | Path]] = {
    "ruff check": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "mypy": [sys.executable, "-m", "mypy"],
    "import-linter": [Path(sys.executable).with_name("lint-imports")],
    "Biome": ["node", NODE_MODULES / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"],
    "tsc": ["node", NODE_MODULES / "typescript/bin/tsc"],
    "tsc, service worker": ["node", NODE_MODULES / "typescript/bin/tsc", "--project", "tsconfig.service-worker.json"],
}

# Tests differ so much in length that a core which runs out of them has to take over some of another's.
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
QUICK_TESTS = ["--ignore=tests/browser", "-m", "not slow"]


def run_all(quick: bool) -> int:
    """Run every check, even after one fails, so that one run shows all that is wrong."""
    view_types.write()
    if not quick:
        for name in browsers.NAMES:
            browsers.provide(name)
    with ThreadPoolExecutor() as pool:
        linters = {name: pool.submit(_captured, command) for name, command in LINTERS.items()}
        failed = ["pytest"] if run_pytest(ON_EVERY_CORE + (QUICK_TESTS if quick else [])) else []
    for name, linter in linters.items():
        print(f"\n== {name}\n{linter.result().stdout}", end="", flush=True)
        if linter.result().returncode:
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


def run_pytest(arguments: list[str]) -> int:
    return subprocess.call([sys.executable, "-m", "pytest", *arguments], cwd=ROOT)


def _captured(command: list[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
