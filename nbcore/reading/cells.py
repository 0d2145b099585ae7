"""From a table's cells to rows of categories and numbers. Each column is read whole, and each of its values once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import filterfalse

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.figures import (
    are_plain,
    decimal_mark,
    is_ambiguous,
    is_figure,
    is_missing_mark,
    number_in,
    plain,
    simple_numbers,
)
from nbcore.reading.labels import merged_spellings
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.roles import distinct_names, fields_in
from nbcore.reading.rows import Fields, Row
from nbcore.reading.table import Cell, Layout, Table, clean_label, label_texts
from nbcore.wording import quoted

_ROWS_A_STEP = 10_000
_EXAMINED = 200


def rows_of(
    table: Table, layout: Layout, ids: Sequence[int], texts: Sequence[str], options: ReadOptions
) -> Job[tuple[list[Row], list[str]]]:
    """The table's rows at `ids`, each with its text, and notes on how their cells were read."""
    used, names = fields_in(layout), distinct_names(layout.names)
    reader = _Reader(table, ids, {at: names[at] for at in used}, options)
    top = _Reader(table, ids[:_EXAMINED], {}, options)
    usual_mark = decimal_mark(cell for at in layout.number_columns for cell in top.typed(at))
    columns: dict[int, list[str]] = {}
    for at in (*layout.number_columns, *layout.category_columns):
        yield Progress("Reading the columns", len(columns), len(used))
        columns[at] = reader.numbers(at, usual_mark) if used[at].role == "number" else reader.categories(at)
    fields = Fields(tuple(used.values()), tuple(names[at] for at in layout.text_columns))
    rows: list[Row] = []
    for start in range(0, len(ids), _ROWS_A_STEP):
        yield Progress("Reading the rows", start, len(ids))
        step = slice(start, start + _ROWS_A_STEP)
        rows += fields.from_columns([columns[at][step] for at in used], texts[step])
    return rows, reader.notes


class _Reader:
    def __init__(self, table: Table, ids: Sequence[int], names: Mapping[int, str], options: ReadOptions) -> None:
        self._table, self._ids, self._names, self._options = table, ids, names, options
        self._blanks = {"", "?"}
        self.notes: list[str] = []

    def typed(self, at: int) -> list[str]:
        """A column's strings. A workbook's or JSON's own numbers follow no convention."""
        return [cell for cell in self._cells(at) if isinstance(cell, str)]

    def numbers(self, at: int, usual_mark: str | None) -> list[str]:
        """`usual_mark` is the decimal mark of the file's other columns, for one that does not show its own."""
        cells = label_texts(self._cells(at))
        values = dict.fromkeys(cells)
        if usual_mark != "," and self._table.separator != ";" and are_plain(values):
            return cells
        typed = set(self.typed(at))
        mark = decimal_mark(typed) or usual_mark or _mark_by_size(typed, self._table.separator)
        numbers = simple_numbers(values, mark or ".")
        others = list(filterfalse(numbers.__contains__, values))
        numbers |= {value: self._number(value, mark if value in typed else ".", at, cells) for value in others}
        self._blanks |= {"NA"}.intersection(map(str.strip, others))  # as R writes a gap, in any column
        if words := [each for each in others if not numbers[each] and not is_missing_mark(clean_label(each))]:
            name = quoted(self._names[at])
            self.notes.append(f"Under {name}, words such as {quoted(words[0])} were read as blanks.")
        if grouped := next((each for each in others if is_ambiguous(each) and numbers[each].isdigit()), None):
            self.notes.append(f"Under {quoted(self._names[at])}, {quoted(grouped)} was read as {numbers[grouped]}.")
        return list(map(numbers.__getitem__, cells))

    def _number(self, value: str, mark: str | None, at: int, cells: list[str]) -> str:
        if is_missing_mark(text := clean_label(value)):
            return ""
        if not is_figure(text):
            if self._options.words_as_blanks:
                return ""
            problem = "which is not a number. Correct the cell, or have words among numbers read as blanks"
        elif (number := plain(text, mark)) is None:
            problem = f"which could be {plain(text, '.')} or {plain(text, ',')}. Save it with no commas in its numbers"
        else:
            try:
                return number_in(number, self._names[at])
            except InputError:
                problem = "which is out of range. Keep a number's size from 1e-100 to 1e100"
        place = self._table.place(self._ids[cells.index(value)])
        raise UnclearError(f"Row {place} has {quoted(text)} under {quoted(self._names[at])}, {problem}.")

    def categories(self, at: int) -> list[str]:
        cells = label_texts(self._cells(at))
        counts = Counter(cells)
        cleaned = {value: clean_label(value) for value in counts}
        filled = [text for text in cleaned.values() if not is_missing_mark(text)]
        # Among words, `None` and `NA` may be values. Among codes such as 0 and 1 they can't.
        blanks = set(cleaned.values()).difference(filled) if filled and are_plain(filled) else self._blanks
        spellings = Counter[str]()
        for value, text in cleaned.items():
            spellings["" if text in blanks else text] += counts[value]
        merged = merged_spellings(spellings, self._options.merge_spellings)
        if twin := next((text for text, kept in merged.items() if text != kept and kept in spellings), None):
            name = quoted(self._names[at])
            self.notes.append(
                f"Under {name}, spellings such as {quoted(twin)} and {quoted(merged[twin] or '')} are one."
            )
        read = {value: merged.get(text) or "" for value, text in cleaned.items()}
        return list(map(read.__getitem__, cells))

    def _cells(self, at: int) -> list[Cell]:
        column, ids = self._table.columns[at], self._ids
        return column[ids.start : ids.stop] if isinstance(ids, range) else list(map(column.__getitem__, ids))


def _mark_by_size(values: set[str], separator: str | None) -> str | None:
    """Beside 950, the mark in 1,200 sets off thousands. Otherwise, semicolons are in use because commas are decimal."""
    has_commas = any("," in value for value in values)
    if any(len(text := value.strip()) == 3 and text.isdecimal() for value in values):
        return "," if separator == ";" and not has_commas else "."
    return "," if separator == ";" and has_commas else None
