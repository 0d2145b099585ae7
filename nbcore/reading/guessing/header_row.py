"""Finding a table's header, if it has one, among titles, further header rows and the data.

It is a small Naive Bayes. Each cell multiplies the odds that its row is a header by how much likelier the cell is as a
column's name than as one of the cells below it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import prod
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading.formats.dialects import PREAMBLE
from nbcore.reading.guessing.profiles import FIGURES, Kind, Profile, Profiles, form_of, kind_of, sample_rows
from nbcore.reading.headings import Hint, hint_of, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.options import Answer, Question, ReadOptions
from nbcore.reading.table import Table

# The odds at which a row may be the header, and is. A row under a header must be far odder to be part of it.
_POSSIBLE, _LIKELY = 20, 45
_SECOND_ROW, _SECOND_ROW_UNDER_NAMES = 500, 4000
_USUAL_NAME = 1000
# No cell counts for more than this, and texts for less, since they vary by nature.
_ODDEST_CELL, _ODDEST_TEXT = 200, 15
_COLUMNS_WEIGHED = 50
_TITLE_ROWS = 12
_DECLARATION = re.compile(
    r'string|text|discrete|continuous|time|meta|class|ignore|weight|[cdimst]|.*\w=\w+|\{"ImportId".*'
)

_NAMES_OR_DATA = Question(
    "The first row is unlike the others, and its label occurs nowhere else.",
    Answer("it is a row of data", {"header": False}, "--no-header"),
    Answer("it names the columns", {"header": True}, "--header"),
)


class Head(NamedTuple):
    header_row: int | None
    first_row: int
    question: Question | None = None


@dataclass(frozen=True)
class _Row:
    """A row, with each cell beside the profile of the cells below it."""

    at: int
    cells: list[tuple[str, Profile]]
    copies: int
    """How often the whole row comes again, as a header does in files that were joined."""

    @classmethod
    def of(cls, profiles: Profiles, at: int, data_from: int) -> "_Row":
        table = profiles.table
        others = sample_rows(data_from, table.height, table.width)
        for column in table.columns[:_COLUMNS_WEIGHED]:
            same = (column[at], f"\ufeff{column[at]}")
            others = [other for other in others if column[other] in same]
        cells, copies = enumerate(table.row_text(at)[:_COLUMNS_WEIGHED]), len(others)
        return cls(at, [(cell, profiles.of(column, data_from)) for column, cell in cells], copies)

    @property
    def names(self) -> list[str]:
        return [cell for cell, _ in self.cells if cell]

    @property
    def usual_names(self) -> int:
        return sum(map(is_plain_heading, self.names))

    @property
    def is_declaration(self) -> bool:
        """Under the names, Qualtrics has a row of ids, and Orange rows of types, or lists of values, and roles."""
        words = [cell for cell, below in self.cells if cell and not set(cell.lower().split()) <= below.counts.keys()]
        is_marked = len(words) > 1 or words in (["class"], ["meta"], ["string"])
        return is_marked and all(map(_DECLARATION.fullmatch, words)) and not self.is_data

    def recurs(self, cell: str, below: Profile) -> bool:
        """Whether a cell comes again in its column, as labels do."""
        return below.counts[cell[:200].lower()] > self.copies

    @property
    def is_data(self) -> bool:
        """Whether more of its cells are like the cells below than unlike them."""
        typical = [
            self.recurs(cell, below) if below.kind not in FIGURES else kind_of(cell) in FIGURES
            for cell, below in self.cells
            if cell and (below.kind in FIGURES or below.variety < 0.9)
        ]
        return 2 * sum(typical) > len(typical)

    @cached_property
    def odds(self) -> float:
        if not any(below.values for _, below in self.cells):
            return _USUAL_NAME * all(map(is_heading, self.names))
        return prod(
            self._as_name(at, cell, below) * _oddness(cell, below, self.recurs(cell, below))
            for at, (cell, below) in enumerate(self.cells)
            if below.values
        )

    def _as_name(self, at: int, cell: str, below: Profile) -> float:
        if cell in (str(at), str(at - 1)) and below.kind is Kind.WORDS and len(self.names) > 1:
            return _USUAL_NAME if all(map(str.isdigit, self.names)) else 0.01  # pandas numbers nameless columns
        if self._is_usual_name(cell, below):
            return _USUAL_NAME
        if kind_of(cell) in FIGURES or (len(cell) == 1 and all(len(value) == 1 for value in below.counts)):
            return 0.01
        is_only_question = cell.endswith(("?", ":")) and 5 * below.forms[form_of(cell)] < below.forms.total()
        if cell.endswith((".", "!")) or (len(cell.split()) > 4 and not is_only_question):
            return 0.02
        return 5 if is_plain_heading(cell) else 1

    def _is_usual_name(self, cell: str, below: Profile) -> bool:
        """Above short labels `question` is a label, and above words `price` is."""
        if not (is_plain_heading(cell) or (is_heading(cell) and "_" in cell)):
            return False
        hint = hint_of(cell)
        if hint in (Hint.TEXT, Hint.TITLE):
            return below.words >= max(each.words for _, each in self.cells)
        if hint is Hint.LABEL:
            return not self.recurs(cell, below) and (
                len(cell) > 1 or any(len(v) > 1 or v.isdigit() for v in below.counts)
            )
        return len(self.cells) == 1 or (hint is Hint.BOOKKEEPING and below.kind is not Kind.WORDS)


def _oddness(cell: str, below: Profile, recurs: bool) -> float:
    """One over the chance of such a cell in the column, going by its form, and by its length or its being new."""
    size = len(below.values)
    if not cell:
        return 10 if below.kind in FIGURES and below.filled == 1 else 1
    if recurs:
        return 0.03
    form = (1 + size) / (1 + below.forms[form_of(cell)] * size / below.forms.total())
    if below.kind in FIGURES:
        return 1 if kind_of(cell) in FIGURES else min(form**2, _ODDEST_CELL)  # even a few figures set a rule
    if below.kind is Kind.CODE and below.variety > 0.9:
        return min(form, _ODDEST_CELL)
    # Good-Turing: new values turn up about as often as there are values seen once.
    novelty = (1 + size) / (1 + below.singles)
    if novelty > 2:
        return min(form * novelty, _ODDEST_CELL) if len(below.counts) > 1 else 1
    shortness = (1 + size) / (1 + sum(len(value) <= len(cell) for value in below.values))
    return min(form * shortness, _ODDEST_TEXT)


def find_header(profiles: Profiles, options: ReadOptions) -> Head:
    table = profiles.table
    if table.has_header is not None:
        return Head(0, 1) if table.has_header else Head(None, 0)
    rows = ((at, table.row_text(at)) for at in range(table.height))
    top = dict(islice(((at, cells) for at, cells in rows if any(cells)), HEADER_WITHIN))
    if not top:
        return Head(None, table.height)
    full = _full_rows(top)
    if options.header is False:
        return Head(None, _first_data_row(top, full[0]))
    if options.header_row is not None:
        return _head_at(profiles, _row_numbered(table, options.header_row))

    candidates = list(_candidates(profiles, top, full))
    header = None
    for row in candidates:
        if row.odds > _LIKELY and (not header or _displaces(row, header, is_set_off=row.at - 1 not in top)):
            header = row
    is_declared = any(row.is_declaration for row in candidates[1:2])
    if header := header or (candidates[0] if options.header or is_declared else None):
        return _head_at(profiles, header.at)
    if misplaced := _misplaced_header(profiles):
        return misplaced
    first = candidates[0]
    is_open = first.odds > _POSSIBLE and len(first.names) > 1 and not first.is_data
    return Head(None, _first_data_row(top, full[0]), _NAMES_OR_DATA if is_open else None)


def _misplaced_header(profiles: Profiles) -> Head | None:
    """A header that was sorted in among the rows shows as a class of one row."""
    table = profiles.table
    columns = [profiles.of(at, 1) for at in range(min(table.width, _COLUMNS_WEIGHED))]
    variety = [profile.variety if len(profile.counts) > 1 else 1 for profile in columns]
    column = table.columns[variety.index(min(variety))] if min(variety) < 0.75 else []
    for label in islice((label for label, rows in Counter(column).items() if rows == 1), HEADER_WITHIN):
        at = column.index(label)
        if any(map(is_plain_heading, table.row_text(at))) and _Row.of(profiles, at, 0).odds > _SECOND_ROW_UNDER_NAMES:
            return _head_at(profiles, at)
    return None


def _candidates(profiles: Profiles, top: dict[int, list[str]], full: list[int]) -> Iterator[_Row]:
    """The full rows, until the data begins. In a single column, a title must be set off by a blank row."""
    for at in full[: min(_TITLE_ROWS, max(1, len(full) - 1))]:
        yield (row := _Row.of(profiles, at, at + 1))
        if row.is_data or (len(row.names) == 1 and at + 1 in top):
            return


def _displaces(row: _Row, earlier: _Row, is_set_off: bool) -> bool:
    """Whether an earlier row that could be the header is only a title."""
    if row.is_declaration or len(row.names) < len(earlier.names):
        return False
    if len(row.names) > len(earlier.names) or earlier.usual_names < 2 <= row.usual_names:
        return True
    has_names = row.usual_names >= earlier.usual_names
    if is_set_off:
        return has_names or earlier.usual_names < 2
    return has_names and len(earlier.names) <= 2 and earlier.usual_names < 2 and row.odds > _SECOND_ROW


def _head_at(profiles: Profiles, header_row: int) -> Head:
    """Rows above the header are titles, unless they are like the data. Rows below it are data, unless unlike it."""
    header = _filled(profiles.table.row_text(header_row)[:_COLUMNS_WEIGHED])
    for at in range(min(header_row, HEADER_WITHIN)):
        row = _Row.of(profiles, at, 0)
        if len(row.names) > max(1, len(header) / 2) and row.is_data and row.odds < 1:
            return Head(header_row, at)
    needed = _SECOND_ROW_UNDER_NAMES if any(map(is_plain_heading, header)) else _SECOND_ROW
    first, end = header_row + 1, min(header_row + 3, profiles.table.height - 1)
    for row in [_Row.of(profiles, at, end) for at in range(first, end)]:
        if row.is_declaration or (row.at == first and row.odds > needed):
            first = row.at + 1
    return Head(header_row, first)


def _row_numbered(table: Table, number: int) -> int:
    at = next((at for at in range(table.height) if table.number(at) == number), None)
    if at is None or not any(table.row_text(at)):
        raise InputError(f"Row {number:,} is empty, so it can't be the header. Choose the row that names the columns.")
    return at


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _full_rows(top: dict[int, list[str]]) -> list[int]:
    """The rows that are about as wide as the table. Titles and notes are narrower."""
    widths = {at: len(_filled(cells)) for at, cells in top.items() if not _is_preamble(at, top)}
    if not widths:
        return list(top)
    usual = sorted(widths.values())[len(widths) * 3 // 4]
    return [at for at, width in widths.items() if width >= max(min(2, max(widths.values())), usual * 0.6)]


def _is_preamble(at: int, top: dict[int, list[str]]) -> bool:
    """Whether a row is a comment or a code fence, and not a text that starts with "#" and has a label beside it."""
    start, *rest = top[at]
    if start in ("", "#") or not (rest or start.startswith("```")) or not (PREAMBLE.match(start) or start == "sep="):
        return False
    others = [cells for other, cells in top.items() if other != at]
    return not any(cell and cell == cells[column] for column, cell in enumerate(rest, 1) for cells in others)


def _first_data_row(top: dict[int, list[str]], first_full: int) -> int:
    """With no header, narrow rows at the top are unlabelled texts, unless they are comments or end at a blank row."""
    above = [at for at in top if at < first_full]
    set_off = [at for at in above if _is_preamble(at, top) or (at + 1 not in top and len(above) < 5)]
    return max(set_off, default=-1) + 1
