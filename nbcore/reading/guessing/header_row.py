"""Finding a table's header, if it has one, below any titles."""

from itertools import islice
from statistics import median

from nbcore.reading.formats.dialects import PREAMBLE
from nbcore.reading.guessing.profiles import Kind, Profile, kind_of, profile_of
from nbcore.reading.headings import LONGEST_HEADING, Hint, hint_of, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.table import Table

_NUMERIC = (Kind.WHOLE_NUMBER, Kind.NUMBER, Kind.DATE, Kind.YES_NO)


def find_header(table: Table, wanted: bool | None) -> tuple[int | None, int]:
    """The header's row, or None, and the first row of data."""
    if table.has_header:
        return 0, 1
    top = _top_rows(table)
    if not top:
        return None, table.height
    first = _first_full_row(table, top)
    if wanted is False:
        return None, _first_data_row(top, first)
    # Metadata above a table can be as wide as the table, so rows below the first full one get a chance too.
    named = [
        (len(_filled(cells)), names, -row)
        for row, cells in top.items()
        if (names := sum(map(is_plain_heading, set(cells)))) > 1
        and (row <= first or row < table.height / 2)
        and not _recurs(table, row, cells)
    ]
    if named and max(named)[0] >= len(_filled(top[first])) / 2 and (row := -max(named)[2]) < first + 12:
        return row, _below_header(table, row)
    if wanted or _is_header(table, first, top[first]):
        return first, _below_header(table, first)
    return None, _first_data_row(top, first)


def _below_header(table: Table, header_row: int) -> int:
    """Survey tools put a row or two of questions and codes under the column names."""
    first = header_row + 1
    if table.height < first + 12 or any(kind_of(cell) in _NUMERIC for cell in table.row_text(first)):
        return first
    profiles = [profile_of(table, at, first + 2) for at in range(min(table.width, 50))]
    while first < header_row + 3 and _describes_columns(table.row_text(first), profiles):
        first += 1
    return first


def _describes_columns(cells: list[str], profiles: list[Profile]) -> bool:
    """Whether a row is unlike the data: words in its columns of figures, and new values where values recur."""
    pairs = list(zip(cells, profiles, strict=False))
    figures = [kind_of(cell) in _NUMERIC for cell, below in pairs if below.kind in _NUMERIC and below.filled > 0.99]
    known = [cell.lower() in below.counts for cell, below in pairs if cell and below.values and below.variety < 0.3]
    return bool(figures and known) and not any(figures + known)


def _top_rows(table: Table) -> dict[int, list[str]]:
    rows = ((row, table.row_text(row)) for row in range(table.height))
    return dict(islice(((row, cells) for row, cells in rows if any(cells)), HEADER_WITHIN))


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _first_full_row(table: Table, top: dict[int, list[str]]) -> int:
    """The first row that is about as wide as the table: titles and notes are narrower, or set off by a blank row."""
    widths = {row: len(_filled(cells)) for row, cells in top.items() if not _is_preamble(row, top)}
    if not widths:
        return next(iter(top))
    usual = sorted(widths.values())[len(widths) * 3 // 4]
    needed = max(min(2, max(widths.values())), usual * 0.6)
    full = [row for row, width in widths.items() if width >= needed]
    first = full[0]
    if not top[first][0] and widths[first] < usual and first + 1 in full and widths[first + 1] > widths[first] + 1:
        return first + 1
    # A block of "Exported: today" lines, then a blank row, then a table with no more gaps.
    gaps = [row for row in full[1:] if row - 1 not in top]
    if len(gaps) == 1 and gaps[0] < first + 10 and _is_header(table, gaps[0], top[gaps[0]]):
        return gaps[0]
    # Group names above the column names leave gaps that the row below fills.
    if widths.get(first + 1, 0) > widths[first] and all(map(_could_be_name, top[first + 1])):
        below = top[first + 1]
        if any(map(is_plain_heading, below)) and _is_header(table, first + 1, below):
            return first + 1
    return first


def _is_preamble(row: int, top: dict[int, list[str]]) -> bool:
    """Whether a row is a comment or a code fence, and not a text that starts with "#" and has a label beside it."""
    start, *rest = top[row]
    if start in ("", "#") or not (rest or start.startswith("```")) or not (PREAMBLE.match(start) or start == "sep="):
        return False
    return not any(cell and cell == top[other][at] for at, cell in enumerate(rest, 1) for other in top if other != row)


def _first_data_row(top: dict[int, list[str]], first_full: int) -> int:
    """With no header, narrow rows at the top are unlabelled texts, unless they are comments or end at a blank row."""
    above = [row for row in top if row < first_full]
    set_off = [row for row in above if _is_preamble(row, top) or (row + 1 not in top and len(above) < 5)]
    return max(set_off, default=-1) + 1


def _could_be_name(cell: str) -> bool:
    return len(cell) <= LONGEST_HEADING and kind_of(cell) not in _NUMERIC


def _recurs(table: Table, row: int, cells: list[str]) -> bool:
    """Whether a cell comes again in its column, as labels do. A header that is repeated whole doesn't count."""
    repeats = [
        table.columns[at].count(table.columns[at][row])
        for at, cell in enumerate(cells[:50])
        if cell and at != table.file_column
    ]
    return max(repeats, default=0) > min(repeats, default=0) + (len(repeats) > 2) * max(2, table.height // 100)


def _is_header(table: Table, row: int, cells: list[str]) -> bool:
    names = _filled(cells)
    if [name.lower() for name in names] == ["x", "y"] and "y" in names:
        return not _recurs(table, row, cells)
    if len(names) > 1 and names == [str(at) for at in range(len(names))]:
        # pandas numbers the columns that have no name.
        return any(profile_of(table, at, row + 1).kind is Kind.WORDS for at, cell in enumerate(cells) if cell)
    below = [(cell, profile_of(table, at, row + 1)) for at, cell in enumerate(cells[:50]) if cell]
    if not any(profile.values for _, profile in below):
        return all(map(is_heading, names))
    if any(all(len(value) == 1 and value.isupper() for value in [cell, *profile.values]) for cell, profile in below):
        return False
    if len(names) == 1:
        return is_plain_heading(names[0]) or (is_heading(names[0]) and _is_short_for(*below[0]) and "_" in names[0])
    longest = max(below, key=lambda pair: (pair[1].words, pair[1].variety))
    for cell, profile in below:
        if is_plain_heading(cell) and cell.lower() not in profile.counts and _fits_column(cell, profile, longest[1]):
            return not _recurs(table, row, cells)
    figures = [kind_of(cell) not in _NUMERIC for cell, profile in below if profile.kind in _NUMERIC]
    if _recurs(table, row, cells) or figures.count(False) > figures.count(True):
        return False
    name, texts = longest
    reads_as_name = (len(name.split()) <= 4 and name[-1] not in ".!") or (
        name[-1] in "?:" and sum(text[-1] in "?:" for text in texts.values) < len(texts.values) / 5
    )
    if any(figures):
        return reads_as_name or figures.count(True) > 1 or _is_short_for(name, texts)
    # Otherwise weigh how surprising this row would be as data.
    chances = [_chance_of_new_value(cell, profile) for cell, profile in below]
    if _is_short_for(name, texts):
        chances.append((1 + sum(len(text) <= len(name) for text in texts.values)) / (1 + len(texts.values)))
    chances.sort()
    if reads_as_name:
        return chances[0] * chances[1] < (0.2 if any(map(is_plain_heading, names)) else 0.03) and _has_new_label(below)
    return chances[1] < 0.05


def _fits_column(name: str, profile: Profile, longest: Profile) -> bool:
    """Whether a usual heading fits its column. Above short labels, `question` is a label and not a heading."""
    hint = hint_of(name)
    if hint in (Hint.TEXT, Hint.TITLE):
        return profile.words >= longest.words
    if hint is Hint.LABEL:
        return len(name) > 1 or any(len(value) > 1 or value.isdigit() for value in profile.values)
    return hint is Hint.BOOKKEEPING and profile.kind is not Kind.WORDS


def _is_short_for(name: str, texts: Profile) -> bool:
    return bool(texts.values) and len(name) < median(map(len, texts.values)) / 2


def _chance_of_new_value(cell: str, profile: Profile) -> float:
    """The Good-Turing estimate: new values turn up about as often as there are values seen once."""
    if len(profile.counts) < 2 or cell.lower() in profile.counts:
        return 1
    if len(cell) == 1 and all(len(value) == 1 for value in profile.counts):
        return 1
    return (1 + sum(count == 1 for count in profile.counts.values())) / (1 + len(profile.values))


def _has_new_label(below: list[tuple[str, Profile]]) -> bool:
    return any(
        _chance_of_new_value(cell, profile) < 1 or (profile.kind is Kind.CODE and kind_of(cell) is Kind.WORDS)
        for cell, profile in below
    ) and not any(profile.variety < 0.5 and cell.lower() in profile.counts for cell, profile in below)
