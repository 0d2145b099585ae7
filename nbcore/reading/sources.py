"""Files as they were handed over."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq
from pathlib import Path

from nbcore.errors import InputError
from nbcore.reading.limits import check_bytes


@dataclass(frozen=True)
class Source:
    """One file. A folder is several, each named by its relative path, with `/` between the parts."""

    name: str
    content: bytes = field(repr=False)


def shared_folder(sources: Sequence[Source]) -> str:
    """The folder that holds them all, with its last slash; "" if there is none."""
    first, last = min(source.name for source in sources), max(source.name for source in sources)
    same = sum(1 for _ in takewhile(bool, map(eq, first, last)))
    return first[: first.rfind("/", 0, same) + 1]


def sources_at(path: str | os.PathLike[str]) -> list[Source]:
    """The file at `path`, or the files in that folder."""
    root = Path(path)
    try:
        files = sorted(p for p in root.rglob("*") if p.is_file()) if root.is_dir() else [root]
        check_bytes(sum(file.stat().st_size for file in files))
        return [Source(file.relative_to(root.parent).as_posix(), file.read_bytes()) for file in files]
    except OSError as error:
        raise InputError(f"Can't open {error.filename or path}: {error.strerror}. Check the path.") from None
