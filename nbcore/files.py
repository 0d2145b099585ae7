"""Reading and writing whole files, with errors that people can act on."""

import errno
import os
from pathlib import Path

from nbcore.errors import InputError


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Can't read {os.fspath(path)}: {error.strerror}.") from error


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """The file ends up whole or as it was, and keeps its permissions."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".nbcore-{os.urandom(6).hex()}.tmp"
    try:
        # Neither would stop the draft from taking the name.
        if not os.path.basename(path):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(content)
            return
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as out:
                out.write(content)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Can't write {os.fspath(path)}: {error.strerror}.") from error


def refuse_to_overwrite(output: str | os.PathLike[str], *inputs: str | os.PathLike[str]) -> None:
    """An input may be a folder of files."""
    files = (file for path in map(Path, inputs) for file in (path, *path.rglob("*")))
    if os.path.exists(output) and any(file.exists() and file.samefile(output) for file in files):
        raise InputError(
            f"{os.fspath(output)} is also an input, and would be lost. Choose another name for the output."
        )
