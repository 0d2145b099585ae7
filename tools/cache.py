"""Slow steps run once for each content of their inputs."""

import base64
import hashlib
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from tools.paths import CACHE


def digest(*contents: bytes) -> str:
    """A short name for these contents."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:12]


def integrity(content: bytes) -> str:
    """A hash in the form that browsers check."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def files_in(folder: Path) -> dict[str, bytes]:
    """Every file under a folder by its relative path, in the same order on every platform."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: paths[name].read_bytes() for name in sorted(paths) if "__pycache__" not in name}


def cached(step: str, inputs: Iterable[Path | bytes], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. `inputs` are the files, folders and values that its result depends on."""
    folder = CACHE / f"{step}-{digest(*map(_content, inputs))}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        # The rename makes the folder appear whole or not at all, even if a build is interrupted or two run at once.
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, step)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def _content(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    if source.is_dir():
        return "".join(digest(name.encode(), content) for name, content in files_in(source).items()).encode()
    return source.read_bytes()
