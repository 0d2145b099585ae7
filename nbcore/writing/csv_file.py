"""CSV that a spreadsheet opens intact, and in which no text runs as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

from nbcore.reading import Cell, ErrorCell, cell_text

# A signed number, or a dash that stands for "nothing", starts like a formula but is not one.
_FORMULA = re.compile(r"(?![-+][\d.,]*\d(?:[eE][-+]?\d+|%)?\Z|-\Z)[\s\0\ufeff]*[-=+@＝＋－＠]|[\t\r]")


def csv_bytes(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """A whole file. Without the byte order mark, Excel would not read it as UTF-8."""
    return codecs.BOM_UTF8 + csv_lines(rows, separator)


def csv_lines(rows: Iterable[Sequence[Cell]], separator: str = ",") -> bytes:
    """All text is quoted, because a spreadsheet may also split at separators other than the file's own.

    >>> print(csv_lines([["=1+1", "-5", 0.5, "a;b"]]).decode().strip())
    "'=1+1","-5",0.5,"a;b"
    """
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_field, row) for row in rows)
    return out.getvalue().encode(errors="replace")


def needs_guard(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell))


def duration_text(duration: timedelta) -> str:
    """In hours, as a spreadsheet shows it and reads it back.

    >>> duration_text(timedelta(hours=30)), duration_text(timedelta(seconds=-90.5))
    ('30:00:00', '-0:01:30.5')
    """
    minutes, rest = divmod(abs(duration), timedelta(minutes=1))
    fraction = f".{rest.microseconds:06}".rstrip(".0")
    return f"{'-' * (duration.days < 0)}{minutes // 60}:{minutes % 60:02}:{rest.seconds:02}{fraction}"


def _field(cell: Cell) -> str | float:
    if isinstance(cell, ErrorCell):
        cell = cell.code
    if isinstance(cell, str):
        return "'" + cell if _FORMULA.match(cell) else cell
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return int(cell)
    if isinstance(cell, int | float):
        return cell
    return duration_text(cell) if isinstance(cell, timedelta) else cell_text(cell)
