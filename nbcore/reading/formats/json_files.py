"""JSON and JSON Lines: finding the lists of records, and making a table with a column for each key."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, repeat
from typing import Any

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.headings import SPLIT, Hint, hint_of, is_plain_heading
from nbcore.reading.limits import MAX_COLUMNS, check_json_depth, check_shape
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Cell, ListCell, Sheets, Table, cell_text, require_choice

_START = re.compile(r"""\s*(?:(?://|```).*\s*)*(?:\{\s*["'}]|\[\s*(?:[{\]]|["'].*["']\s*[,\]]|\[\s*["'\d]))""")
_SPACE = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_RECORDS_A_STEP = 5_000

_EXAMPLES = ("patterns", "examples", "utterances", "phrases", "texts", "samples")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_json(text: Text) -> bool:
    head = text.head
    if text.name.lower().endswith((".json", ".jsonl", ".ndjson")):
        return bool(_START.match(head[:5000])) or head.lstrip().startswith(("{", "[", '"'))
    starts_with_cell = re.match(r"[^\n]*[\]}]\t", head)
    return bool(_START.match(head[:5000]) or head.startswith("[" * 10)) and not starts_with_cell


def read_json(text: Text, options: ReadOptions) -> Job[Table | Sheets]:
    first, _, rest = text.head.lstrip().partition("\n")
    if rest.strip() and _is_whole_value(first):
        return (yield from _read_lines(text))
    values = list(_values(text.whole()))
    lists = dict(_lists_in(values[0] if len(values) == 1 else values, "", 0))
    if not lists:
        raise InputError('This JSON holds no records. It should be a list like [{"text": "…", "label": "…"}].')
    if len(lists) == 1:
        return (yield from _read_list(*lists.values()))
    tried = lists if options.sheet is None else [require_choice(options.sheet, list(lists))]
    return Sheets([(name, _read_list(lists[name])) for name in tried], list(lists))


def _is_whole_value(line: str) -> bool:
    check_json_depth(line)
    try:
        _DECODER.decode(line.rstrip(", "))
    except ValueError:
        return False
    return True


def _read_lines(text: Text) -> Job[Table]:
    records, next_line = _Records("jsonl", "line"), 1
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
    records = _Records("json", "record")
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
            for found in _lists_in(inner, _without_surrogates(f"{path}.{key}" if path else key), depth + 1)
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
    """The records in an object that has a list for each column, or a list of texts for each class."""
    if _names_columns(value) and len(set(map(len, value.values()))) == 1:
        rows = zip(*value.values(), strict=True)
        return None if len(value) == 1 else [dict(zip(value, row, strict=True)) for row in rows]
    only_texts = set(map(type, chain.from_iterable(value.values()))) == {str}
    if only_texts and len(value) > 1 and not all(map(SPLIT.search, value)):
        return [{"label": label, "text": text} for label, texts in value.items() for text in texts]
    return None


def _from_objects(value: dict[str, dict[str, Any]]) -> list[Any] | None:
    """The records in an object that has an object for each column, keyed by row, or one for each row."""
    first, *_, last = value.values()
    if first.keys() == last.keys() and (all(map(str.isdigit, first)) or _names_columns(value)):
        check_shape(len(first), len(value))
        return [{name: column.get(row) for name, column in value.items()} for row in first]
    if first.keys() & last.keys() and str in map(type, first.values()):
        return [{"key": key} | record for key, record in value.items()]
    return None


class _Records:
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
            pairs = [
                (each, line)
                for record, line in zip(records, lines, strict=True)
                for each in _one_per_example(record, key)
            ]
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
        """The keys of objects become the header. If the records were lists, the header is left to be guessed."""
        table = Table(list(self.columns.values()), lines=self.lines, format=self.format, unit=self.unit)
        if self.keyed:
            self.lines.insert(0, 0)
            for name, column in self.columns.items():
                column.insert(0, _without_surrogates(name))
            table.columns = table.columns or [[""] * len(self.lines)]
            table.has_header, table.records = True, self.nested
        table.height = len(self.lines)
        return table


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


def _one_per_example(record: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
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
        if kinds == {list} and _hold_objects(values):
            values, kinds = [_main_object(value) if value else None for value in values], {dict}
        if kinds == {dict} and not _are_scores(values) and prefix.count(".") < 3 and _has_few_keys(values):
            yield from _columns([value or {} for value in values], f"{prefix}{key}.")
        elif kinds & {dict, list} or (str in kinds and _has_surrogates(values)):
            yield prefix + key, list(map(_cell, values))
        else:
            yield prefix + key, values


def _hold_objects(lists: list[list[Any] | None]) -> bool:
    return set(map(type, chain.from_iterable(filter(None, lists)))) == {dict}


def _main_object(objects: list[dict[str, Any]]) -> dict[str, Any]:
    """Annotation tools list a row's annotations. The first stands for them, passing over notes and skipped ones.

    Paragraphs and replies are listed too, so their texts are joined.
    """
    if len(objects) == 1:
        return objects[0]
    main = min(objects, key=lambda each: each.get("type") == "textarea" or each.get("was_cancelled") is True)
    texts = [key for key, value in main.items() if isinstance(value, str) and hint_of(key) is Hint.TEXT]
    return main | {key: "\n".join(str(each[key]) for each in objects if each.get(key)) for key in texts}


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


def _without_surrogates(text: str) -> str:
    """A text that was cut short can end in half an emoji. JSON can hold that, but UTF-8 can't."""
    return _SURROGATE.sub("\ufffd", text)


def _cell(value: Any) -> Cell:
    if isinstance(value, dict) and all(isinstance(score, int | float) and 0 <= score <= 1 for score in value.values()):
        value = sorted((label for label in value if value[label] >= 0.5), key=lambda label: -value[label])
    if isinstance(value, list) and len(value) > 2 and all(item in (0, 1) for item in value):
        value = list(compress(count(), value))  # a mark for each class
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ListCell.of([_without_surrogates(cell_text(item)) for item in value if item is not None])
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    cell: Cell = _without_surrogates(value) if isinstance(value, str) else value
    return cell
