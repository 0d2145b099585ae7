"""The account of what was read: every guess, every skipped row, and what deserves a second look."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import TypedDict

from nbcore.reading.dataset import Dataset, Reading
from nbcore.reading.documents import NO_TEXT, NO_VALUES, STRAY_LABEL, UNKNOWN_LABEL
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.options import Documents
from nbcore.wording import counted, listed, quoted

TINY_CLASS = 5
_PLACES = 200


class ClassSize(TypedDict):
    label: str
    documents: int
    share: float


class Flag(TypedDict):
    kind: str
    message: str


class SkippedRows(TypedDict):
    reason: str
    count: int
    places: list[str]


class MergedSpelling(TypedDict):
    spelling: str
    label: str


class UnusedColumn(TypedDict):
    column: int
    holds: str


class FileAccount(TypedDict):
    """`header` is None when the format leaves no doubt. `header_line` and the skipped places count in `unit`."""

    name: str
    format: str
    encoding: str | None
    accented_line: str | None
    separator: str | None
    quote: str | None
    sheet: str | None
    sheets: list[str]
    documents: Documents | None
    unit: str
    header: bool | None
    header_line: int | None
    header_row: int | None  # by the number that a spreadsheet shows
    top_rows: list[tuple[int, str]]  # those that could be the header, by number
    columns: list[str]
    label_column: int | None
    text_columns: list[int]
    category_columns: list[int]
    number_columns: list[int]
    left_out: list[UnusedColumn]  # by the guess of a table's roles
    rows: int
    skipped: list[SkippedRows]
    merged: list[MergedSpelling]
    split: int
    unconfirmed: int
    notes: list[str]


class Account(TypedDict):
    documents: int
    unlabelled: int
    classes: list[ClassSize]
    files: list[FileAccount]
    flags: list[Flag]


def account_of(dataset: Dataset) -> Account:
    sizes = _class_sizes(dataset)
    documents = sum(size for _, size in sizes)
    return {
        "documents": documents,
        "unlabelled": len(dataset.labels) - documents,
        "classes": [{"label": label, "documents": size, "share": size / documents} for label, size in sizes],
        "files": list(map(_file_account, dataset.readings)),
        "flags": _flags(dataset, sizes),
    }


def remark_on(reading: Reading) -> str | None:
    """The most important warning about a file, for a user who may never open the whole account."""
    empty = (NO_TEXT, UNKNOWN_LABEL, NO_VALUES, STRAY_LABEL)
    if lost := sum(len(reading.skipped.get(reason, ())) for reason in empty):
        lacking = "values" if reading.layout.has_fields else "text"
        return f"{_have(lost, 'row')} no {lacking}, and {'was' if lost == 1 else 'were'} skipped."
    if reading.table.accented_line:
        return f"The encoding is a guess, so check the accents: “{reading.table.accented_line}”."
    if reading.notes:
        return reading.notes[0]
    if reading.merged:
        return f"{_have(len(reading.merged), 'label')} been merged with another spelling of the same class."
    return None


def _class_sizes(dataset: Dataset) -> list[tuple[str, int]]:
    """Each class and its number of rows, the largest first."""
    sizes = ((label, size) for label, size in Counter(dataset.labels).items() if label is not None)
    return sorted(sizes, key=lambda pair: (-pair[1], pair[0]))


def flagged(dataset: Dataset, kind: str) -> list[int]:
    """The positions of the rows that a flag is about, with equal texts side by side."""
    texts, labels = dataset.texts, dataset.labels
    if kind == "empty":
        return list(compress(range(len(texts)), map(_empty(dataset).__eq__, texts)))
    if kind == "tiny":
        tiny = {label for label, size in _class_sizes(dataset) if size < TINY_CLASS}
        return list(compress(range(len(texts)), map(tiny.__contains__, labels)))
    return [at for group in _duplicates(dataset)[kind == "conflicts"] for at in group]


def _empty(dataset: Dataset) -> str:
    """The text or row that has nothing in it."""
    return dataset.fields.row({}) if dataset.fields else ""


def _duplicates(dataset: Dataset) -> tuple[list[list[int]], list[list[int]]]:
    """Groups of rows with one text: those that agree on its label, and those that don't.

    Rows of categories and numbers are often equal, under any labels, so they make no groups.
    """
    texts, labels = dataset.texts, dataset.labels
    if dataset.fields and not dataset.fields.text_names:
        return [], []
    groups: dict[str, list[int]] = {text: [] for text, count in Counter(texts).items() if count > 1 and text}
    for at in compress(range(len(texts)), map(groups.__contains__, texts)):
        groups[texts[at]].append(at)
    agreeing: list[list[int]] = []
    conflicting: list[list[int]] = []
    for group in groups.values():
        (conflicting if len({labels[at] for at in group} - {None}) > 1 else agreeing).append(group)
    return agreeing, conflicting


def _flags(dataset: Dataset, sizes: Sequence[tuple[str, int]]) -> list[Flag]:
    agreeing, conflicting = _duplicates(dataset)
    messages = {}
    if conflicting:
        messages["conflicts"] = f"{_have(len(conflicting), 'text')} more than one label."
    if repeats := sum(map(len, agreeing)) - len(agreeing):
        messages["duplicates"] = f"{_have(repeats, 'row')} the same text as an earlier row. Every copy is counted."
    if empty := dataset.texts.count(_empty(dataset)):
        lacking = "values" if dataset.fields else "text"
        messages["empty"] = f"{_have(empty, 'row')} a label but no {lacking}. Such rows count only towards class sizes."
    if tiny := [label for label, size in sizes if size < TINY_CLASS]:
        names = listed([*map(quoted, tiny[:5])], len(tiny))
        messages["tiny"] = f"{_have(len(tiny), 'class', 'classes')} fewer than {TINY_CLASS} rows: {names}."
    return [{"kind": kind, "message": message} for kind, message in messages.items()]


def _have(number: int, noun: str, plural: str = "") -> str:
    return f"{counted(number, noun, plural)} {'has' if number == 1 else 'have'}"


def _file_account(reading: Reading) -> FileAccount:
    table, layout = reading.table, reading.layout
    is_guessed, header = table.has_header is None, layout.header_row
    top = sorted({*range(min(table.height, HEADER_WITHIN)), header or 0}) if is_guessed else []
    cells = {table.number(row): ", ".join(filter(None, table.row_text(row)[:20])) for row in top}
    return {
        "name": reading.name,
        "format": table.format,
        "encoding": table.encoding,
        "accented_line": table.accented_line,
        "separator": table.separator,
        "quote": table.quote,
        "sheet": table.sheet,
        "sheets": list(table.sheets),
        "documents": table.documents,
        "unit": table.unit,
        "header": header is not None if is_guessed else None,
        "header_line": table.line(header) if is_guessed and header is not None else None,
        "header_row": table.number(header) if is_guessed and header is not None else None,
        "top_rows": [(number, quoted(text)) for number, text in cells.items() if text],
        "columns": list(layout.names),
        "label_column": layout.label_column,
        "text_columns": list(layout.text_columns),
        "category_columns": list(layout.category_columns),
        "number_columns": list(layout.number_columns),
        "left_out": [{"column": at, "holds": holds} for at, holds in (layout.left_out or {}).items()],
        "rows": table.height - (layout.header_row is not None),
        "skipped": [
            {"reason": reason, "count": len(rows), "places": [table.place(row, by_line=True) for row in rows[:_PLACES]]}
            for reason, rows in reading.skipped.items()
        ],
        "merged": [{"spelling": spelling, "label": label} for spelling, label in reading.merged.items()],
        "split": len(reading.split),
        "unconfirmed": reading.unconfirmed,
        "notes": list(reading.notes),
    }
