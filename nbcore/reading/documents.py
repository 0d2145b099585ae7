"""From files to a dataset: each table row becomes a labelled document, or is skipped for a stated reason."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, count, repeat
from operator import not_
from typing import cast

from nbcore.progress import Job, Progress
from nbcore.reading.dataset import Dataset, Reading
from nbcore.reading.guessing.columns import decode_one_hot, guess_layout
from nbcore.reading.guessing.folders import read_folder
from nbcore.reading.guessing.profiles import Kind, kind_of
from nbcore.reading.guessing.sheets import read_table
from nbcore.reading.limits import MAX_CLASSES, check_classes, check_rows
from nbcore.reading.opening import Source, shared_folder, unpacked
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Cell, Layout, ListCell, Table, cell_text, clean_label, label_text, spelling_key
from nbcore.wording import counted, listed, quoted

_GUESS = ReadOptions()

_BLANK = "blank"
_TITLE = "above the table"
_FOOTER = "a total or a mark below the table"
_REPEATED_HEADER = "part of the header, or a repeat of it"
NO_TEXT = "no text and no label"
UNKNOWN_LABEL = "no text, and a label that no text has"

_TOTAL = re.compile(r"(?i)(grand |sub)?totals?:?|sum|summe|gesamt|合计|итого")
_WHOLE_NUMBER = re.compile(r"[-+]?\d+(\.0+)?")
_RULE = re.compile(r":?[-=]{3,}:?")


def read_sources(sources: Sequence[Source], options: ReadOptions = _GUESS) -> Job[Dataset]:
    """Read a file, or the files of a folder, guessing whatever `options` leaves open."""
    files = yield from unpacked(sources)
    table = yield from (read_table(files[0], options) if len(files) == 1 else read_folder(files, options))
    del files
    decode_one_hot(table, options.header)
    return (yield from _dataset_of(_name(sources), table, guess_layout(table, options), options))


def _name(sources: Sequence[Source]) -> str:
    if len(sources) == 1:
        return sources[0].name
    return shared_folder(sources)[:-1] or counted(len(sources), "file")


def _dataset_of(name: str, table: Table, layout: Layout, options: ReadOptions) -> Job[Dataset]:
    first = layout.first_row
    texts = _texts(table, layout)
    yield Progress("Sorting into classes", 0, 1)
    cells = [None] * len(texts) if layout.label_column is None else table.columns[layout.label_column][first:]
    skipped = _skipped(table, layout, texts, cells)
    ids: Sequence[int] = range(first, table.height)
    if dropped := [row for rows in skipped.values() for row in rows if row >= first]:
        kept = bytearray(b"\1") * len(texts)
        for row in dropped:
            kept[row - first] = False
        texts, cells, ids = list(compress(texts, kept)), list(compress(cells, kept)), list(compress(ids, kept))
    if not texts:
        raise UnclearError("No row of this file has any text. Choose another file, or another text column.")
    check_rows(len(texts))
    yield Progress("Sorting into classes", 0.5, 1)

    counts = Counter(cells)
    column = "This data" if layout.label_column is None else f"The column {quoted(layout.names[layout.label_column])}"
    spellings: Counter[str] = Counter()
    for cell, number in counts.items():
        spellings[label_text(cell)] += number
    if len(spellings) > 20 * MAX_CLASSES:
        check_classes(len(spellings), column)
    classes = _classes_of(spellings, options.merge_spellings)
    check_classes(len(set(classes.values()) - {None}), column)
    labels = list(map({cell: classes[label_text(cell)] for cell in counts}.__getitem__, cells))

    sizes = Counter(classes.values())
    merged = {
        spelling: label for spelling, label in classes.items() if label and spelling != label and sizes[label] > 1
    }
    several = sum(number for cell, number in counts.items() if isinstance(cell, ListCell))
    notes = [*table.notes, *_notes(table, layout, several)]
    return Dataset(texts, labels, ids, (Reading(name, table, layout, skipped, merged, notes),))


def _classes_of(counts: Mapping[str, int], merge: bool) -> dict[str, str | None]:
    """The class of each spelling: the commonest spelling with the same `spelling_key`, or None for a blank."""
    cleaned = {spelling: clean_label(spelling) for spelling in counts}
    if all(_WHOLE_NUMBER.fullmatch(label) for label in cleaned.values() if label):
        # A column of numbers with gaps is often saved as 1.0 and 0.0.
        cleaned = {spelling: label.partition(".")[0] for spelling, label in cleaned.items()}
    groups = defaultdict(list)
    for spelling, label in cleaned.items():
        groups[spelling_key(label)].append(spelling)
    classes: dict[str, str | None] = dict.fromkeys(groups.pop("", ()))
    for spellings in groups.values():
        votes: Counter[str] = Counter()
        for spelling in spellings:
            votes[cleaned[spelling]] += counts[spelling]
        commonest = max(votes, key=lambda label: (votes[label], -len(label), label.isascii(), label))
        classes |= {spelling: commonest if merge or len(spellings) == 1 else spelling for spelling in spellings}
    return classes


def _texts(table: Table, layout: Layout) -> list[str]:
    """`strip` returns the string itself when there is nothing to strip, so the table and the texts share them."""
    parts = []
    for index in layout.text_columns:
        cells = table.columns[index][layout.first_row :]
        strings = cast(list[str], cells) if set(map(type, cells)) == {str} else map(str, map(cell_text, cells))
        parts.append(list(map(str.strip, strings)))
    if len(parts) == 1:
        return parts[0]
    return list(map("\n".join, map(filter, repeat(None), zip(*parts, strict=True))))


def _skipped(table: Table, layout: Layout, texts: list[str], labels: Sequence[Cell]) -> dict[str, list[int]]:
    first = layout.first_row
    reasons = {row: _TITLE if _has_cells(table, row) else _BLANK for row in range(first) if row != layout.header_row}
    if layout.header_row is not None:
        reasons |= dict.fromkeys(range(layout.header_row + 1, first), _REPEATED_HEADER)
    if empty := list(compress(count(), map(not_, texts))):
        real = set(compress(labels, texts))
        keys = {spelling_key(label_text(cell)) for cell in real} if len(real) <= 20 * MAX_CLASSES else set()
        for at in empty:
            if not clean_label(label := label_text(labels[at])):
                reasons[first + at] = NO_TEXT if _has_cells(table, first + at) else _BLANK
            elif labels[at] not in real and spelling_key(label) not in keys:
                reasons[first + at] = UNKNOWN_LABEL
    if layout.header_row is not None and not table.has_header:
        reasons |= dict.fromkeys(_repeated_headers(table, layout, layout.header_row), _REPEATED_HEADER)
    last = next((row for row in reversed(range(first, table.height)) if reasons.get(row) != _BLANK), None)
    if last is not None and last > first and not table.has_header and _is_footer(table, layout, last):
        reasons[last] = _FOOTER
    skipped = defaultdict(list)
    for row in sorted(reasons):
        skipped[reasons[row]].append(row)
    return dict(skipped)


def _has_cells(table: Table, row: int) -> bool:
    return any(cell for at, cell in enumerate(table.row_text(row)) if at != table.file_column)


def _repeated_headers(table: Table, layout: Layout, header_row: int) -> list[int]:
    """The rows that repeat the header, as in files joined end to end, and Markdown's line of dashes below it."""

    def cells(row: int) -> list[str]:
        return [cell.lstrip("\ufeff") for at, cell in enumerate(table.row_text(row)) if at != table.file_column]

    header = cells(header_row)
    column = table.columns[layout.text_columns[0]]
    rows = (
        [layout.first_row]
        if all(map(_RULE.fullmatch, filter(None, below := cells(layout.first_row)))) and any(below)
        else []
    )
    if heading := column[header_row]:
        for variant in (heading, f"\ufeff{heading}"):
            row = header_row
            for _ in range(column[layout.first_row :].count(variant)):
                row = column.index(variant, row + 1)
                if cells(row) == header:
                    rows.append(row)
    return rows


def _is_footer(table: Table, layout: Layout, row: int) -> bool:
    first, *rest = [cell for cell in table.row_text(row) if cell] or [""]
    if first == "```":
        return not rest
    if (
        not rest
        or not _TOTAL.fullmatch(first)
        or any(kind_of(cell) not in (Kind.NUMBER, Kind.WHOLE_NUMBER) for cell in rest)
    ):
        return False
    labels = None if layout.label_column is None else table.columns[layout.label_column]
    return labels is None or not cell_text(labels[row]).strip() or labels.count(labels[row]) == 1


def _notes(table: Table, layout: Layout, several: int) -> list[str]:
    notes = []
    if several:
        notes.append(f"{counted(several, 'row')} had more than one label. The first label of each is used.")
    if layout.other_labels and layout.label_column is not None:
        others = listed([quoted(layout.names[at]) for at in layout.other_labels], last="or")
        notes.append(
            f"{quoted(layout.names[layout.label_column])} was taken as the label. You could choose {others} instead."
        )
    if layout.header_row is not None:
        used = {*layout.text_columns, layout.label_column}
        for at in range(max(layout.text_columns) + 1, table.width):
            if at not in used and not cell_text(table.columns[at][layout.header_row]).strip():
                cells = table.columns[at][layout.first_row :]
                if rows := list(compress(count(layout.first_row), cells)):
                    places = listed([table.place(row, by_line=True) for row in rows[:5]], len(rows))
                    notes.append(
                        f"Column {at + 1} has no heading and is not used, but has cells ({table.unit} {places})."
                    )
                    break
    return notes
