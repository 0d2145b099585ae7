"""JSON and JSON Lines: finding the records in them."""

import json
import re
from collections.abc import Iterator
from itertools import chain, compress, count, islice
from typing import Any

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.formats.choosing import SPLIT, Choice, best_table, require_choice
from nbcore.reading.formats.json_records import Records, whole_characters
from nbcore.reading.json_depth import check_json_depth
from nbcore.reading.layout.name_hints import Hint, hint_of, is_plain_heading
from nbcore.reading.limits import check_shape
from nbcore.reading.opening.decoding import Text
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Table

_START = re.compile(r"""\s*(?:(?://|```).*\s*)*(?:\{\s*["'}]|\[\s*(?:[{\]]|["'].*["']\s*[,\]]|\[\s*["'\d]))""")
_SPACE = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_RECORDS_A_STEP = 5_000


def is_json(head: str, name: str) -> bool:
    if name.lower().endswith((".json", ".jsonl", ".ndjson")):
        return bool(_START.match(head[:5000])) or head.lstrip().startswith(("{", "[", '"'))
    starts_with_cell = re.match(r"[^\n]*[\]}]\t", head)
    return bool(_START.match(head[:5000]) or head.startswith("[" * 10)) and not starts_with_cell


def read_json(text: Text, options: ReadOptions) -> Job[Table]:
    first, _, rest = text.head().lstrip().partition("\n")
    if rest.strip() and _is_whole_value(first):
        return (yield from _read_lines(text))
    values = list(_values(text.whole()))
    lists = dict(_lists_in(values[0] if len(values) == 1 else values, "", 0))
    if not lists:
        raise InputError('This JSON holds no records. It should be a list like [{"text": "…", "label": "…"}].')
    names = list(lists) if len(lists) > 1 else []
    tried = [require_choice(options.sheet, names)] if names and options.sheet is not None else list(lists)
    table = yield from best_table([Choice(name, _read_list(lists[name])) for name in tried], names)
    table.sheet = table.sheet if names else None
    return table


def _is_whole_value(line: str) -> bool:
    check_json_depth(line)
    try:
        _DECODER.decode(line.rstrip(", "))
    except ValueError:
        return False
    return True


def _read_lines(text: Text) -> Job[Table]:
    records, next_line = Records("jsonl", "line"), 1
    for lines, done in text.batches():
        filled = [line.strip(", \t\ufeff") for line in lines]
        numbers = list(compress(count(next_line), filled))
        values = []
        for number, line in zip(numbers, filter(None, filled), strict=True):
            check_json_depth(line)
            try:
                values.append(_DECODER.decode(line))
            except ValueError as error:
                raise _invalid(error, number) from None
        records.extend(values, numbers)
        next_line += len(lines)
        yield Progress("Reading", done, len(text.content))
    return records.table()


def _values(text: str) -> Iterator[Any]:
    """The value in a file, or each of several that follow one another."""
    check_json_depth(text)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = _DECODER.raw_decode(text, space.end())
        except ValueError as error:
            raise _invalid(error, getattr(error, "lineno", 1)) from None
        yield value


def _invalid(error: ValueError, line: int) -> InputError:
    cause = "a number is too long"
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at').lower()} at character {error.colno}"
        if error.pos >= len(error.doc.rstrip()):
            cause = "it stops too soon"
        elif error.doc.startswith(("//", "/*", "```"), error.pos):
            cause = "comments and code fences are not allowed"
        elif error.doc[: error.pos + 1].rstrip("]}").rstrip().endswith(",") and error.doc[error.pos] in ",]}":
            cause = "there is a comma after the last item"
    return UnclearError(f"Line {line} is not valid JSON: {cause}. Correct it, or export the file again.")


def _read_list(values: list[Any]) -> Job[Table]:
    records = Records("json", "record")
    for start in range(0, len(values), _RECORDS_A_STEP):
        batch = values[start : start + _RECORDS_A_STEP]
        records.extend(batch, range(start + 1, start + 1 + len(batch)))
        yield Progress("Reading", start, len(values))
    return records.table()


def _lists_in(value: Any, path: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    """Every list of records in a JSON value, by its path."""
    if isinstance(value, list):
        if value:
            yield path, value
    elif isinstance(value, dict) and (records := _as_records(value)):
        yield path, records
    elif isinstance(value, dict) and depth < 4:
        lists = [
            found
            for key, inner in value.items()
            for found in _lists_in(inner, whole_characters(f"{path}.{key}" if path else key), depth + 1)
        ]
        yield from lists or ([(path, [value])] if value and depth == 0 else [])


def _as_records(value: dict[str, Any]) -> list[Any] | None:
    """The records in an object that is itself a table, in one of the shapes that pandas and people use."""
    if isinstance(value.get("text"), str):
        return [value]
    if isinstance(names := value.get("columns"), list) and isinstance(rows := value.get("data"), list):
        return [dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in rows]
    kinds = set(map(type, value.values()))
    if kinds == {list}:
        return _from_lists(value)
    if len(value) < 2:
        return None
    if kinds == {dict}:
        return _from_objects(value)
    texts_as_keys = len(value) > 10 or any(" " in key for key in value)
    if texts_as_keys and not kinds & {list, dict} and not _names_columns(value):
        return list(map(list, value.items()))
    return None


def _names_columns(value: dict[str, Any]) -> bool:
    hints = [hint_of(key) for key in islice(value, 200) if is_plain_heading(key)]
    return Hint.TEXT in hints and (len(value) == 1 or Hint.LABEL in hints or "text" in value)


def _from_lists(value: dict[str, list[Any]]) -> list[Any] | None:
    """A list for each column, or a list of texts for each class."""
    if _names_columns(value) and len(set(map(len, value.values()))) == 1:
        rows = zip(*value.values(), strict=True)
        return None if len(value) == 1 else [dict(zip(value, row, strict=True)) for row in rows]
    only_texts = set(map(type, chain.from_iterable(value.values()))) == {str}
    if only_texts and len(value) > 1 and not all(map(SPLIT.search, value)):
        return [{"label": label, "text": text} for label, texts in value.items() for text in texts]
    return None


def _from_objects(value: dict[str, dict[str, Any]]) -> list[Any] | None:
    """An object for each column, keyed by row, or an object for each row."""
    first, *_, last = value.values()
    if first.keys() == last.keys() and (all(map(str.isdigit, first)) or _names_columns(value)):
        check_shape(len(first), len(value))
        return [{name: column.get(row) for name, column in value.items()} for row in first]
    if first.keys() & last.keys() and str in map(type, first.values()):
        return [{"key": key} | record for key, record in value.items()]
    return None
