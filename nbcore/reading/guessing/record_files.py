"""A JSON file for each document."""

import json
from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from nbcore.progress import Job, Progress
from nbcore.reading.guessing.sheets import read_table
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.limits import check_json_depth
from nbcore.reading.opening import Source, Text, distinct_names
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table


def is_record(text: Text, files: int) -> bool:
    """Whether one of so many `files` is a document, and not a table of them.

    A table's rows are in a list, or under keys that are numbers or texts. A document may have short lists, such as
    tags or replies, beside a text of its own.
    """
    fields = list(_fields(_object_in(text.whole()) or {}))
    if not fields or any(key.isdigit() or key.count(" ") > 2 for key, _ in fields):
        return False
    lists = [len(value) for _, value in fields if isinstance(value, list)]
    has_text = any(isinstance(value, str) and (" " in value or hint_of(key) is Hint.TEXT) for key, value in fields)
    return not lists or (has_text and max(lists) <= files)


def read_records(texts: Sequence[Text]) -> Job[tuple[Table, list[Text]]]:
    """A table with a column for each key and one for the file's name, and the file that each row is from."""
    records, files = [], []
    for at, text in enumerate(texts):
        if _object_in(record := text.whole()) is not None:
            records.append(record)
            files.append(text)
        if at % 1000 == 0:
            yield Progress("Reading", at, len(texts))
    table = yield from read_table(Source("all.json", f"[{','.join(records)}]".encode()), ReadOptions(encoding="utf-8"))
    origins = [table.line(row) - 1 for row in range(1, table.height)]
    stems = distinct_names([file.name for file in files])
    table.file_column, table.records, table.notes = table.width, {}, []
    table.columns.append(["File", *(stems[at] for at in origins)])
    table.lines = array("I", [0] + [1] * len(origins))
    return table, [files[at] for at in origins]


def _object_in(text: str) -> dict[str, Any] | None:
    check_json_depth(text)
    try:
        value = json.loads(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        yield key, value
        if isinstance(value, dict):
            yield from _fields(value)
