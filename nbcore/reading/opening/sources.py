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
    root = Path(os.path.abspath(path))
    try:
        files = sorted(p for p in root.rglob("*") if p.is_file()) if root.is_dir() else [root]
        check_bytes(sum(file.stat().st_size for file in files))
        return [Source(_legible(file.relative_to(root.parent).as_posix()), file.read_bytes()) for file in files]
    except OSError as error:
        where = path if error.filename in (None, str(root)) else error.filename
        raise InputError(f"Can't open {where}: {error.strerror}. Check the path.") from None


def distinct_names(names: list[str]) -> list[str]:
    """File names without the part that they share, be it the extension or the stem.

    >>> distinct_names(["pos.txt", "neg.txt"]), distinct_names(["reviews.pos", "reviews.neg"])
    (['pos', 'neg'], ['pos', 'neg'])
    """
    stems, extensions = zip(*map(os.path.splitext, names), strict=True)
    if len(set(stems)) == 1 and len(names) > 1:
        return [extension[1:] for extension in extensions]
    if len(set(extensions)) > 1 and not any(extension.lower() == ".txt" for extension in extensions):
        return names
    return list(stems)


def _legible(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
