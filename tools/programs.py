"""Running other programs."""

import shutil
import subprocess
from pathlib import Path

from tools.paths import ROOT


class BuildError(Exception):
    """A step cannot go on. The message is for the person at the terminal."""


def run(program: str | Path, *arguments: str | Path) -> None:
    """Run a program in the repository's root, and let it print."""
    # `which` also finds npm.cmd on Windows.
    found = shutil.which(program)
    if not found:
        raise BuildError(f"{program} was not found. Building needs Python 3.11+ and Node 20+ on the PATH.")
    if subprocess.run([found, *arguments], cwd=ROOT).returncode:
        raise BuildError(f"This failed: {Path(program).name} {' '.join(map(str, arguments))}")
