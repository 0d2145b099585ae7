"""Finding a table's header, if it has one, among titles, further header rows and the data."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading.formats.dialects import PREAMBLE
from nbcore.reading.guessing.profiles import Profiles
from nbcore.reading.guessing.top_row import COLUMNS_WEIGHED, TopRow
from nbcore.reading.headings import is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.options import Answer, Question, ReadOptions
from nbcore.reading.table import Table
from nbcore.wording import quoted

# The odds at which a row may be the header, and is. A row under a header must be far odder to be part of it.
_POSSIBLE, _LIKELY = 20, 45
_SECOND_ROW, _SECOND_ROW_UNDER_NAMES = 500, 4000
_TITLE_ROWS = 12

_NAMES_OR_DATA = (
    Answer("it is a row of data", {"header": False}, "--no-header"),
    Answer("it names the columns", {"header": True}, "--header"),
)


class Head(NamedTuple):
    header_row: int | None
    first_row: int
    question: Question | None = None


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
    cause = f"The first row, {quoted(', '.join(first.names))}, is unlike the others."
    return Head(None, _first_data_row(top, full[0]), Question(cause, *_NAMES_OR_DATA) if is_open else None)


def _misplaced_header(profiles: Profiles) -> Head | None:
    """A header that was sorted in among the rows shows as a class of one row."""
    table = profiles.table
    columns = [profiles.of(at, 1) for at in range(min(table.width, COLUMNS_WEIGHED))]
    variety = [profile.variety if len(profile.counts) > 1 else 1 for profile in columns]
    column = table.columns[variety.index(min(variety))] if min(variety) < 0.75 else []
    for label in islice((label for label, rows in Counter(column).items() if rows == 1), HEADER_WITHIN):
        at = column.index(label)
        # In two columns, one usual name may be a short text in a rare class.
        is_named = sum(map(is_plain_heading, table.row_text(at))) > (table.width == 2)
        if is_named and TopRow.of(profiles, at, 0).odds > _SECOND_ROW_UNDER_NAMES:
            return _head_at(profiles, at)
    return None


def _candidates(profiles: Profiles, top: dict[int, list[str]], full: list[int]) -> Iterator[TopRow]:
    """The full rows, until the data begins. In a single column, a title must be set off by a blank row."""
    for at in full[: min(_TITLE_ROWS, len(full) // 3 + 1)]:
        yield (row := TopRow.of(profiles, at, at + 1))
        if row.is_data or (len(row.names) == 1 and at + 1 in top):
            return


def _displaces(row: TopRow, earlier: TopRow, is_set_off: bool) -> bool:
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
    header = _filled(profiles.table.row_text(header_row)[:COLUMNS_WEIGHED])
    for at in range(min(header_row, HEADER_WITHIN)):
        row = TopRow.of(profiles, at, 0)
        if len(row.names) > max(1, len(header) / 2) and row.is_data and row.odds < 1:
            return Head(header_row, at)
    needed = _SECOND_ROW_UNDER_NAMES if any(map(is_plain_heading, header)) else _SECOND_ROW
    first, end = header_row + 1, min(header_row + 3, profiles.table.height - 1)
    if first >= end or TopRow.of(profiles, first, first + 1).is_data:
        return Head(header_row, first)
    for row in [TopRow.of(profiles, at, end) for at in range(first, end)]:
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
