"""A project of version 1 names rows and classes as its reader found them. Some files are read otherwise since."""

import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from statistics import median_low
from typing import Any, cast

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading import Dataset, Edit, Options, Table, cell_text
from nbcore.reading.formats.splitting import Dialect
from nbcore.reading.formats.unread import UnreadFormatError
from nbcore.reading.headings import SPLIT
from nbcore.work import Data, FilePart, Part
from nbcore.work.rows import read_part
from nbcore.work.workspace import Workspace


def with_same_rows(work: Workspace, data: Data) -> Job[Data]:
    """The data with options that keep its classes, and with each edit on the row that it was made on."""
    parts: list[Part] = []
    tables = []
    for part in data["parts"]:
        if "files" in part and (yield from _is_read_otherwise(work, part)):
            part = {**part, "options": (yield from _as_text(work, part))}
        options, table = yield from _as_before(work, part)
        parts.append({**part, "options": part["options"] | options} if "files" in part else part)
        tables.append(table)
    if not any("row" in edit for edit in data["edits"]):
        return {**data, "parts": parts}
    starts = accumulate((table.height for table in tables), initial=0)
    ids = [
        None if row is None else start + row
        for table, start in zip(tables, starts, strict=False)
        for row in _rows(table)
    ]
    edits = []
    for edit in cast(list[Any], data["edits"]):
        if edit.get("row", -1) < 0:
            edits.append(edit)
        elif edit["row"] < len(ids) and ids[edit["row"]] is not None:
            edits.append({**edit, "row": ids[edit["row"]]})
    return {**data, "parts": parts, "edits": cast(list[Edit], edits)}


def _is_read_otherwise(work: Workspace, part: FilePart) -> Job[bool]:
    """Version 1 found a text in every file, even in a table of categories and numbers."""
    found: list[Dataset | str] = []
    for options in (part["options"], part["options"] | {"as_text": True}):
        try:
            found.append((yield from read_part(work, {**part, "options": options})))
        except InputError as error:
            found.append(str(error))
    guessed, as_text = found
    if isinstance(guessed, str) or isinstance(as_text, str):
        return guessed != as_text
    return (guessed.layout, guessed.table.sheet, guessed.texts) != (as_text.layout, as_text.table.sheet, as_text.texts)


def _as_text(work: Workspace, part: FilePart) -> Job[Options]:
    """Version 1 took no row of numbers for a header, and of columns of numbers it favoured the last as the label."""
    options = part["options"] | {"as_text": True}
    with suppress(InputError):  # rows to label need no label column
        dataset = yield from read_part(work, {**part, "options": options})
        layout = dataset.layout
        if "header" not in options and sum(map(str.isdecimal, layout.names)) > max(3, len(layout.names) - 3):
            options = options | {"header": False}
            layout = (yield from read_part(work, {**part, "options": options})).layout
        first = min(set(range(len(layout.names))).difference(layout.text_columns), default=None)
        last = len(layout.names) - 1
        is_tied = last in layout.other_labels and all(map(str.isdecimal, dataset.table.row_text(dataset.ids[-1])))
        if layout.header_row is None and layout.label_column != first and is_tied:
            options = options | {"label_column": last}
    return options


def _as_before(work: Workspace, part: Part) -> Job[tuple[Options, Table]]:
    """Version 1 took every label as it stood, and read YAML and an mbox a line at a time."""

    def read(options: Options) -> Job[Dataset]:
        return read_part(work, {**part, "options": part["options"] | options} if "files" in part else part)

    try:
        [reading] = (yield from read({})).readings
    except UnreadFormatError:
        return {"separator": ""}, (yield from read({"separator": ""})).table
    except InputError:  # rows to label need no label column
        return {}, (yield from read({"labelled": False})).table
    if reading.table.unit == "message":
        return {"documents": "lines"}, (yield from read({"documents": "lines"})).table
    options: Options = {"split_labels": False} if reading.split else {}
    return options | {"confirmed_only": False} if reading.unconfirmed else options, reading.table


def _rows(table: Table) -> list[int | None]:
    """Which of the table's rows each of version 1's was. None for one that was only a line of a cell."""
    if table.format == "folder":
        names = list(map(cell_text, table.columns[1][1:]))
        least = _least_depth([name.split("/")[:-1] for name in dict.fromkeys(names)])
        return [0, *(row for row, name in enumerate(names, 1) if name.count("/") >= least)]
    if not table.separator or not any("\n" in cell_text(cell) for column in table.columns for cell in column):
        return list(range(table.height))
    ends = Counter(cell_text(cell) for column in (table.columns[0], table.columns[-1]) for cell in column[:200])
    dialect = Dialect(
        table.separator, width=table.width, labels=frozenset(end for end, n in ends.items() if n > 1 and end)
    )
    rows: list[int | None] = []
    for row in range(table.height):
        lines = table.separator.join(map(cell_text, table.row(row))).split("\n")
        was_cut = len(lines) > 2 and dialect.are_rows(lines)
        rows += [row, *[None] * (len(lines) - 1) * was_cut]
    return rows


def _least_depth(paths: list[list[str]]) -> int:
    """Version 1 looked for class folders among the deeper half of the files, and left out any file above them."""
    depth = median_low(map(len, paths))
    levels = enumerate(map(set, zip(*(path[:depth] for path in paths if len(path) >= depth), strict=True)))
    classes = [(at, names) for at, names in levels if len(names) > 1 and not all(map(SPLIT.search, names))]
    named = [at for at, names in classes if len({re.sub(r"\d+", "", name) for name in names}) > 1]
    return next((at + 1 for at in named or [at for at, _ in classes]), depth)
