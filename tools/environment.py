"""The project's own Python environment and npm packages, installed from the lock files."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.cache import digest
from tools.paths import NODE_MODULES, REQUIREMENTS, ROOT, VENV
from tools.programs import run

PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_OPTIONS = ("--quiet", "--disable-pip-version-check", "--require-hashes", "--only-binary=:all:")


def is_active() -> bool:
    """Whether this process runs in the project's environment."""
    return Path(sys.prefix).resolve() == VENV.resolve()


def hand_over(*arguments: str | Path) -> int:
    """Carry on in the environment's Python: in this very process where that can be, so that stopping it stops all."""
    if os.name == "nt":
        return subprocess.call([PYTHON, *arguments])
    return os.execv(PYTHON, (PYTHON, *arguments))


def prepare(requirements: str) -> None:
    """Install the npm packages and one file of requirements/, unless these very versions are already there."""
    lock = ROOT / "package-lock.json"
    if not _receipt(NODE_MODULES, lock).exists():
        print("Installing the npm packages", flush=True)
        run("npm", "ci", "--include=dev")
        _record(NODE_MODULES, lock)

    lock = REQUIREMENTS / f"{requirements}.txt"
    if not (PYTHON.exists() and shutil.which("pip", path=PYTHON.parent)):
        run(sys.executable, "-m", "venv", "--clear", VENV)
    if not _receipt(VENV, lock).exists():
        print("Installing the Python packages", flush=True)
        run(PYTHON, "-m", "pip", "install", *PIP_OPTIONS, "-r", lock)
        _record(VENV, lock)


def _receipt(folder: Path, lock: Path) -> Path:
    return folder / f".installed-{lock.stem}-{digest(lock.read_bytes())}"


def _record(folder: Path, lock: Path) -> None:
    for outdated in folder.glob(f".installed-{lock.stem}-*"):
        outdated.unlink()
    _receipt(folder, lock).touch()
