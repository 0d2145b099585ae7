"""What a command has to say, for programs and for people."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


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


def printable(text: str) -> str:
    """Users' text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
