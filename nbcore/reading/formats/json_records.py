"""JSON records as a table: a column for each key."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from nbcore.reading.limits import MAX_COLUMNS, check_shape
from nbcore.reading.table import Cell, Several, Table, cell_text

_EXAMPLES = ("patterns", "examples", "utterances", "phrases", "texts", "samples")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Records:
    """Collects records a batch at a time."""

    def __init__(self, format: str, unit: str) -> None:
        self.format, self.unit = format, unit
        self.columns: dict[str, list[Cell]] = {}
        self.lines = array("I")
        self.nested: dict[int, dict[str, Any]] = {}
        self.keyed = False

    def extend(self, values: Sequence[Any], lines: Iterable[int]) -> None:
        kinds = set(map(type, values))
        self.keyed |= dict in kinds
        records = values if kinds == {dict} else list(map(_as_object, values))
        if records and (key := _examples_key(records[0])):
            pairs = [(each, line) for record, line in zip(records, lines, strict=True) for each in _spread(record, key)]
            records, lines = [record for record, _ in pairs], [line for _, line in pairs]
        height = len(self.lines)
        if not {list, dict}.isdisjoint(map(type, chain.from_iterable(map(dict.values, records)))):
            self.nested.update(enumerate(records, height + 1))
        for name, cells in dict(_columns(records, "")).items():
            check_shape(height + len(records), len(self.columns) + 1)
            if name not in self.columns:
                self.columns[name] = [None] * height
            self.columns[name] += cells
        self.lines.extend(lines)
        for column in self.columns.values():
            column += repeat(None, len(self.lines) - len(column))

    def table(self) -> Table:
        """Objects name their columns. Lists may have a header of their own, like any other table."""
        if not self.keyed:
            return Table(list(self.columns.values()), len(self.lines), self.lines, self.format, self.unit)
        for name, column in self.columns.items():
            column.insert(0, whole_characters(name))
        self.lines.insert(0, 0)
        return Table(
            list(self.columns.values()) or [[""] * len(self.lines)],
            len(self.lines),
            self.lines,
            self.format,
            self.unit,
            has_header=True,
            records=self.nested,
        )


def _as_object(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    items = value if isinstance(value, list) else [value]
    check_shape(1, len(items))
    return {f"Column {at}": item for at, item in enumerate(items, 1)}


def _examples_key(record: dict[str, Any]) -> str | None:
    """Chatbot data has a record for each class, with a list of example sentences."""
    if isinstance(record.get("text"), str):
        return None
    return next((key for key in _EXAMPLES if isinstance(record.get(key), list)), None)


def _spread(record: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
    rest = {name: value for name, value in record.items() if not isinstance(value, list)}
    examples = record.get(key)
    for example in examples if isinstance(examples, list) else [examples]:
        yield rest | (example if isinstance(example, dict) else {"text": example})


def _columns(records: Sequence[dict[str, Any]], prefix: str) -> Iterator[tuple[str, list[Cell]]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    check_shape(len(records), len(keys))
    for key in keys:
        values: list[Any] = list(map(dict.get, records, repeat(key)))
        kinds = set(map(type, values)) - {type(None)}
        if kinds == {list} and _hold_one_object_each(values):
            values, kinds = [value[0] if value else None for value in values], {dict}
        if kinds == {dict} and not _are_scores(values) and prefix.count(".") < 3 and _has_few_keys(values):
            yield from _columns([value or {} for value in values], f"{prefix}{key}.")
        elif kinds & {dict, list} or (str in kinds and _has_surrogates(values)):
            yield prefix + key, list(map(_cell, values))
        else:
            yield prefix + key, values


def _hold_one_object_each(lists: list[list[Any] | None]) -> bool:
    """Annotation tools wrap a row's one annotation in a list."""
    filled = list(filter(None, lists))
    return bool(filled) and all(len(items) == 1 and isinstance(items[0], dict) for items in filled)


def _has_few_keys(objects: list[dict[str, Any] | None]) -> bool:
    return len(set(chain.from_iterable(filter(None, objects)))) < MAX_COLUMNS // 100


def _are_scores(objects: Sequence[dict[str, Any] | None]) -> bool:
    """Whether objects give each class a score from 0 to 1, as spaCy's do."""
    filled = list(filter(None, objects))
    return len(set(chain.from_iterable(filled))) > 1 and all(
        isinstance(score, int | float) and 0 <= score <= 1 for each in filled for score in each.values()
    )


def _has_surrogates(values: list[Any]) -> bool:
    try:
        "".join([value for value in values if isinstance(value, str)]).encode()
    except UnicodeEncodeError:
        return True
    return False


def whole_characters(text: str) -> str:
    """JSON can hold half of an emoji, as texts cut to a length do, and nothing else can."""
    return _SURROGATE.sub("\ufffd", text)


def _cell(value: Any) -> Cell:
    if isinstance(value, dict) and all(isinstance(score, int | float) and 0 <= score <= 1 for score in value.values()):
        value = sorted((label for label in value if value[label] >= 0.5), key=lambda label: -value[label])
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return Several.of([whole_characters(cell_text(item)) for item in value if item is not None])
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    cell: Cell = whole_characters(value) if isinstance(value, str) else value
    return cell
