"""Lines of delimited text to rows of cells, whether their quotes wrap cells, are ordinary text, or are broken."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import repeat
from operator import add

from nbcore.reading.limits import MAX_BYTES
from nbcore.reading.options import UnclearError

_NEVER = "\uffff"
_CELL_END, _ROW_END = "\x1f", "\x1e"
_SHORT = 40
_MAX_REREAD = 1_000_000


class Quoting(Enum):
    """What the quotes in one row turned out to be."""

    NONE = auto()
    OPTIONAL = auto()
    """Quotes wrap a cell that would have been read the same without them."""
    NEEDED = auto()
    LITERAL = auto()
    BROKEN = auto()
    """A quote opens a cell, and nothing closes it properly."""


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    width: int = 1
    trusted: bool = False
    """The file is known to quote cells as CSV does."""
    has_bare_quotes: bool = False
    """Somewhere the file has a quote in mid-cell, which no CSV writer leaves."""
    backslashes: bool = False
    """A quote inside a cell is written \\" and not doubled."""
    spaced: bool = False
    """A space comes between a separator and an opening quote."""
    labels: frozenset[str] = frozenset()
    """Short values that recur at either end of a row, and so mark a line as a row of its own."""

    @property
    def delimiter(self) -> str:
        return self.separator or _NEVER

    @property
    def unwraps(self) -> bool:
        """Whether "hello" loses its quotes. Between tabs they are usually part of the text."""
        return self.trusted or self.separator not in ("\t", " ", ":", "")

    @cached_property
    def reader(self) -> Callable[[Iterator[str] | list[str]], Iterator[list[str]]]:
        csv.field_size_limit(MAX_BYTES)
        style = csv.reader(
            [],
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar="\\" if self.backslashes else None,
            skipinitialspace=self.spaced,
            strict=True,
        ).dialect
        return lambda lines: csv.reader(lines, style)

    @cached_property
    def misplaced_quote(self) -> re.Pattern[str]:
        """Matches a quote in mid-cell, in text where each quoted stretch has been replaced by a single quote."""
        other = f"[^{re.escape(self.delimiter)}\n{self.quote}]"
        return re.compile(f"{self.quote}(?:{other}|(?<={other}.))")

    @cached_property
    def swallowed_row(self) -> re.Pattern[str]:
        """Matches a line inside a cell that starts or ends with a label, and so may be a row of its own."""
        starts = "".join(f"|{re.escape(label + self.delimiter)}" for label in self.labels)
        ends = "".join(f"|(?<={re.escape(self.delimiter + label)}\n)" for label in self.labels)
        return re.compile(f"\n(?:(?!){starts}{ends})")

    @cached_property
    def loose_cell(self) -> re.Pattern[str]:
        """Matches a quoted cell whose inner quotes are not doubled, or an unquoted cell."""
        end, quote = re.escape(self.delimiter), self.quote
        return re.compile(rf"(?:^|(?<={end}))(?:{quote}(.{{0,5000}}?){quote} *|([^{end}]*))(?:{end}|$)")


def split_quickly(chunk: str, dialect: Dialect, width: int) -> tuple[list[list[str]], list[int]] | None:
    """Columns, and the lines that each row took; None unless the rows are all well quoted and `width` cells wide.

    This makes no list for a row and never steps through characters: it cuts the chunk at its quotes, marks the
    separators and line ends in the pieces outside them, and cuts once more at the marks.
    """
    quote, delimiter = dialect.quote, dialect.delimiter
    if _CELL_END in chunk or _ROW_END in chunk:
        return None
    chunk = chunk if chunk.endswith("\n") else chunk + "\n"
    pieces = chunk.split(quote) if quote and quote in chunk else [chunk]
    if len(pieces) > 1 and not dialect.unwraps:
        if not pieces[0] or any(map(str.endswith, pieces[:-1], repeat(("\n", delimiter)))):
            return None
        pieces = [chunk]
    outside = quote.join(pieces[::2])
    if len(pieces) > 1 and (len(pieces) % 2 == 0 or dialect.backslashes or dialect.misplaced_quote.search(outside)):
        return None
    marked = outside.replace(delimiter, _CELL_END).replace("\n", _CELL_END + _ROW_END + _CELL_END)
    rows = (len(marked) - len(outside)) // 2
    if len(pieces) > 1:
        first, *between = marked.split(quote)
        pieces[::2] = [first, *[piece or quote for piece in between]]  # a doubled quote stands for one
        marked = "".join(pieces)
    cells = marked.split(_CELL_END)
    if len(cells) != rows * (width + 1) + 1 or cells[width :: width + 1].count(_ROW_END) != rows:
        return None
    columns = [cells[at : -1 : width + 1] for at in range(width)]
    heights = [1] * rows
    if "\n" in marked:
        if not dialect.trusted or dialect.swallowed_row.search(marked):
            return None
        for column in columns:
            heights = list(map(add, heights, map(str.count, column, repeat("\n"))))
    return columns, heights


def split_carefully(
    lines: deque[str], more: Iterator[str], dialect: Dialect
) -> Iterator[tuple[list[str], int, Quoting]]:
    """Each row's cells, the lines it took and its quoting, until `lines` is empty. A last cell may run into `more`."""
    delimiter, quote = dialect.delimiter, dialect.quote
    opening = delimiter + " " * dialect.spaced + quote
    undoubles = dialect.unwraps or not dialect.has_bare_quotes
    reread = 0

    def feed(taken: list[str]) -> Iterator[str]:
        yield taken[0] + "\n"
        while (line := lines.popleft() if lines else next(more, None)) is not None:
            taken.append(line)
            yield line + "\n"

    while lines:
        line = lines.popleft()
        if not quote or quote not in line:
            yield line.split(delimiter), 1, Quoting.NONE
            continue
        if line[0] != quote and opening not in line and delimiter + quote not in line:
            yield line.split(delimiter), 1, Quoting.LITERAL
            continue
        taken = [line]
        try:
            cells = next(dialect.reader(feed(taken)))
        except csv.Error:
            cells = None
        if cells is None or (len(taken) > 1 and _are_rows(taken, dialect)):
            lines.extendleft(reversed(taken[1:]))
            if (reread := reread + len(taken) - 1) > _MAX_REREAD + 2 * len(lines):
                raise UnclearError(
                    "The quotes in this file don't pair up. Set the quote option to none, or save it again."
                )
            yield _split_loosely(line, dialect), 1, Quoting.BROKEN
        elif len(taken) > 1 or len(cells) <= line.count(delimiter) or (undoubles and quote * 2 in line):
            yield cells, len(taken), Quoting.NEEDED
        else:
            yield cells if dialect.unwraps else line.split(delimiter), 1, Quoting.OPTIONAL


def _are_rows(lines: Sequence[str], dialect: Dialect) -> bool:
    """Whether lines between two quotes are rows of their own, so that the quotes only happen to pair up."""
    if not dialect.separator or (dialect.trusted and len(lines) < 3):
        return False
    if dialect.trusted and not (lines[1].startswith(tuple(dialect.labels)) or lines[1].endswith(tuple(dialect.labels))):
        return False
    rows = [line.split(dialect.separator) for line in lines if line]
    return sum(_is_row(cells, dialect) for cells in rows) > 0.8 * len(rows)


def _is_row(cells: list[str], dialect: Dialect) -> bool:
    if len(cells) < max(2, dialect.width):
        return False
    if cells[0] in dialect.labels or cells[-1] in dialect.labels:
        return True
    if dialect.trusted or len(cells) > max(2, dialect.width):
        return False
    if dialect.separator == "\t":
        return bool(cells[0].strip())
    return not cells[1].startswith(" ") and any(len(end) < _SHORT and end.isalnum() for end in (cells[0], cells[-1]))


def _split_loosely(line: str, dialect: Dialect) -> list[str]:
    if not dialect.unwraps:
        return line.split(dialect.delimiter)
    quote = dialect.quote
    cells = dialect.loose_cell.findall(line)
    return [plain or wrapped.replace(quote * 2, quote).replace("\\" + quote, quote) for wrapped, plain in cells]
