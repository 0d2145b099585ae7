"""What a command has to say, for programs and for people."""

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nbcore.errors import InputError


class Output(NamedTuple):
    data: dict[str, Any]
    text: str


def table(rows: Iterable[Sequence[object]]) -> str:
    """Columns that line up: the first to the left, the rest to the right.

    >>> print(table([("class", "rows"), ("spam", 7)]))
    class  rows
    spam      7
    """
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in cells
    )


def decimal(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.4f}"


def set_encodings() -> None:
    """Files and pipes get UTF-8, where Windows would use a code page. A terminal gets escapes for what it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python would fail again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as with `| head`, which has all that it wants
            raise InputError(f"Can't write to standard output: {error.strerror}.") from error


def printable(text: str) -> str:
    """Users' text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
