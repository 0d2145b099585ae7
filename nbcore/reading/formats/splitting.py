"""Delimited text to rows of cells: as the CSV standard says, or with its quotes repaired where that fails.

Text is first *marked*: its quotes are taken off, and marks put where cells and rows end. The `csv` module steps through
characters, which is slower, and its limit on a cell's size can be lifted only for the whole process.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_CELL_END = "\r"  # decoded text has none
_ROW_CELL = "\0\x1e\0"
_ROW_END = _CELL_END + _ROW_CELL + _CELL_END
_LONGEST_QUOTED = 20_000_000
_MOST_TALL_CELLS = 20


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    width: int = 1
    """How many cells a row should have. A row with more has separators inside its text."""
    text_column: int = 0
    labels: frozenset[str] = frozenset()
    """Short values that recur at either end of a row, and so mark a line as a row of its own."""
    wraps: bool = True
    """False if quotes are part of the text, except around a cell of several lines, as when a spreadsheet copies."""
    spaced: bool = False
    """A space follows each separator."""
    gap: int = 0
    """If it is not 0, the separator is any run of spaces: 1 for any at all, and 2 for two or more."""

    @property
    def delimiter(self) -> str:
        return self.separator or _CELL_END

    @cached_property
    def misplaced_quote(self) -> re.Pattern[str]:
        """Matches a quote in mid-cell, in text where each quoted stretch has been replaced by a single quote."""
        other = f"[^{re.escape(self.delimiter)}\n{self.quote}]"
        return re.compile(f"{self.quote}(?:{other}|(?<={other}.))")

    @cached_property
    def opening_quote(self) -> re.Pattern[str]:
        end = re.escape(self.delimiter)
        return re.compile(f"{self.quote}(?:(?<![^{end}\n].)" + f"|(?<={end} .)" * self.spaced + ")")

    @cached_property
    def cell(self) -> re.Pattern[str]:
        """A cell whose inner quotes are escaped, doubled or left as they are; one that never closes; or a plain one."""
        end, q = re.escape(self.delimiter), self.quote
        escaped, doubled = rf"(?:[^{q}\\]++|\\[\s\S]|{q}{q})*+", f"(?:[^{q}]++|{q}{q})*+"
        start = " ?" * self.spaced + q
        return re.compile(
            f"(?:{start}(?:(?P<quoted>{escaped}|{doubled})|(?P<careless>.{{0,5000}}?)){q} *?"
            rf"|(?P<unclosed>(?={start}{doubled}\Z))?(?P<plain>[^{end}\n]*))(?P<end>[{end}\n])"
        )

    def are_rows(self, lines: list[str]) -> bool:
        """Whether the lines between two quotes are rows of their own, so that the quotes only happen to pair up."""
        rows = [line.split(self.delimiter) for line in lines if line]
        full = [row for row in rows if len(row) >= max(2, self.width)]
        if self.wraps:
            full = [row for row in full if {row[0], row[-1]} & self.labels]
        return len(full) > 0.8 * len(rows)


class Marked(NamedTuple):
    text: str
    height: int
    misquoted: tuple[int, ...] = ()
    """The lines whose quotes don't pair up, counted from 0."""
    is_standard: bool = True

    def columns(self, width: int) -> list[list[str]] | None:
        """None unless every row has `width` cells. This is quick because it makes no list for a row."""
        cells = self.text.split(_CELL_END)
        if len(cells) != self.height * (width + 1) + 1 or cells[width :: width + 1].count(_ROW_CELL) != self.height:
            return None
        return [cells[at : -1 : width + 1] for at in range(width)]

    def rows(self) -> list[list[str]]:
        return [row.split(_CELL_END) for row in self.text.split(_ROW_END)[:-1]]


def marked_chunks(chunks: Iterator[str], dialect: Dialect) -> Iterator[Marked]:
    """A row that a chunk ends in the middle of is carried over to the next."""
    carried, chunk = "", next(chunks, "")
    while chunk:
        text, chunk = carried + chunk, next(chunks, "")
        marked, carried = mark(text, dialect, goes_on=bool(chunk) and len(text) < _LONGEST_QUOTED)
        yield marked


def mark(text: str, dialect: Dialect, goes_on: bool = False) -> tuple[Marked, str]:
    """The whole rows of the text, and what is left. If the file `goes_on`, an open quote may yet be closed."""
    text = text if text.endswith("\n") else text + "\n"
    if dialect.separator == " ":
        text = re.sub("(?m)^ +", "", text.replace("\xa0", " "))  # as in a printed table, or one from a web page
    if dialect.gap == 1:
        return _unquoted(re.sub(" +", _CELL_END, re.sub("(?<! ) +\n", "\n", text)), _CELL_END), ""
    if dialect.gap:
        return _unquoted(re.sub("  +", _CELL_END, text), _CELL_END), ""
    if not dialect.quote or dialect.quote not in text:
        return _unquoted(text, dialect.delimiter), ""
    if dialect.wraps:
        if standard := _by_the_standard(text, dialect):
            return standard, ""
        if goes_on and (standard := _by_the_standard(text[: (end := _last_row_end(text, dialect.quote))], dialect)):
            return standard, text[end:]
    return _repaired(text, dialect, goes_on)


def _unquoted(text: str, delimiter: str) -> Marked:
    cells = text.replace(delimiter, _CELL_END)
    marked = cells.replace("\n", _ROW_END)
    return Marked(marked, (len(marked) - len(cells)) // (len(_ROW_END) - 1))


def _last_row_end(text: str, quote: str) -> int:
    end, quotes = len(text), text.count(quote)
    while quotes % 2:
        start = text.rfind("\n", 0, text.rfind(quote, 0, end)) + 1
        end, quotes = start, quotes - text.count(quote, start, end)
    return end


def _by_the_standard(text: str, dialect: Dialect) -> Marked | None:
    """None if the quoting is not valid. Cut at its quotes, the text is by turns outside a cell's quotes and inside."""
    quote = dialect.quote
    pieces = text.split(quote)
    outside = quote.join(pieces[::2])
    if len(pieces) % 2 == 0 or dialect.misplaced_quote.search(outside):
        return None
    marked = _unquoted(outside, dialect.delimiter)
    first, *between = marked.text.split(quote)
    pieces[::2] = [first, *[piece or quote for piece in between]]  # a doubled quote stands for one
    return Marked("".join(pieces), marked.height)


def _repaired(text: str, dialect: Dialect, goes_on: bool) -> tuple[Marked, str]:
    """Only the lines in which a quote opens a cell need care."""
    parts, misquoted, at, line, end = [], [], 0, 0, len(text)
    while opening := dialect.opening_quote.search(text, at):
        start = text.rfind("\n", 0, opening.start()) + 1
        line_end = text.index("\n", start) + 1
        cells = _cells(text, start, len(text), dialect)
        if goes_on and any(cell["unclosed"] is not None for cell in cells):
            end = start
            break
        if cells[-1].end() > line_end and (
            any(cell["careless"] for cell in cells) or dialect.are_rows(text[start : cells[-1].end()].split("\n"))
        ):
            cells = _cells(text, start, line_end, dialect)
        line += text.count("\n", at, start)
        parts.append(_unquoted(text[at:start], dialect.delimiter).text)
        at = cells[-1].end()
        if dialect.wraps or at > line_end:
            parts.append(_CELL_END.join(_unwrapped(cell, dialect.quote) for cell in cells) + _ROW_END)
        else:
            parts.append(_unquoted(text[start:line_end], dialect.delimiter).text)
        if dialect.wraps and any(cell["careless"] or (cell["plain"] or "")[:1] == dialect.quote for cell in cells):
            misquoted.append(line)
        line += text.count("\n", start, at)
    parts.append(_unquoted(text[at:end], dialect.delimiter).text)
    marked = "".join(parts)
    return Marked(marked, marked.count(_ROW_END), tuple(misquoted), is_standard=False), text[end:]


def _cells(text: str, start: int, end: int, dialect: Dialect) -> list[re.Match[str]]:
    """The cells of one row. Few may have several lines, or a run of stray quotes would be followed from each line."""
    cells, tall = [], 0
    while cell := dialect.cell.match(text, start, end):
        cells.append(cell)
        start = cell.end()
        if cell["end"] == "\n":
            break
        if (tall := tall + ("\n" in cell[0])) == _MOST_TALL_CELLS:
            end = text.index("\n", start) + 1
    return cells


def _unwrapped(cell: re.Match[str], quote: str) -> str:
    inside = cell["quoted"] or cell["careless"] or ""
    return cell["plain"] or inside.replace("\\" + quote, quote).replace(quote * 2, quote)
