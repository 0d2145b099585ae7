"""Weka's ARFF, when it holds texts in a string attribute."""

import re
from array import array

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table

_QUOTED = r"""'[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+" """.rstrip()
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_VALUE = re.compile(rf"""[ \t]*+({_QUOTED}|(?!['"])[^,\t%]*+)[ ]*+(?:([,\t])|%.*|$)""")
_SPARSE_VALUE = re.compile(rf"(\d{{1,9}})\s+({_QUOTED}|[^,}}]+)")
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(text: Text) -> bool:
    return bool(re.match(r"(?i)(?:\s*+%.*+)*+\s*@relation\s", text.head)) and "@attribute" in text.head.lower()


def read_arff(text: Text, _: ReadOptions) -> Job[Table]:
    starts = array("I", [0])
    table = Table(lines=starts, format="arff", has_header=True)
    attributes: list[tuple[str, str]] = []
    number = 0
    for lines, done in text.batches():
        rows = []
        for line in map(str.strip, lines):
            number += 1
            if not line or line.startswith("%"):
                continue
            if table.height:
                rows.append(_row(line, number, attributes))
                starts.append(number)
            elif attribute := _ATTRIBUTE.match(line):
                attributes.append((_unquoted(attribute[1]), attribute[2]))
            elif line.lower().startswith("@data"):
                table.roles = _roles(attributes)
                table.extend([[name for name, _ in attributes]])
        if rows:
            table.extend(rows)
        yield Progress("Reading", done, len(text.content))
    if not table.height:
        raise InputError("This ARFF file has no @data line, so it may have been cut short. Save it from Weka again.")
    return table


def _roles(attributes: list[tuple[str, str]]) -> tuple[int, int | None] | None:
    """Weka takes the last attribute for the class. With several strings, the columns are guessed as in any table."""
    strings = [at for at, (_, kind) in enumerate(attributes) if kind.lower().startswith("string")]
    nominal = [at for at, (_, kind) in enumerate(attributes) if kind.startswith("{")]
    if not strings:
        raise InputError(
            "This ARFF file has no string attribute. Choose the file as it was before its texts became numbers."
        )
    named = [at for at in nominal if hint_of(attributes[at][0]) is Hint.LABEL]
    return (strings[0], (named or nominal)[-1]) if len(strings) == 1 and nominal else None


def _row(line: str, number: int, attributes: list[tuple[str, str]]) -> list[str]:
    if line.startswith("{"):
        # A sparse row leaves out zeros, and a nominal attribute's zero is its first value.
        given = {int(at): value for at, value in _SPARSE_VALUE.findall(line)}
        zeros = [_values(kind[1:].rpartition("}")[0])[:1] if kind.startswith("{") else [] for _, kind in attributes]
        return [_unquoted(given.get(at, "".join(zero))) for at, zero in enumerate(zeros)]
    values = _values(line)
    if len(values) == len(attributes) + 1 and values[-1].startswith("{"):
        values.pop()  # the row's weight
    if len(values) != len(attributes):
        raise InputError(f"Line {number} doesn't have one value for each attribute. Check its quotes and commas.")
    return list(map(_unquoted, values))


def _values(line: str) -> list[str]:
    values, at = [], 0
    while value := _VALUE.match(line, at):
        values.append(value[1])
        if not value[2]:
            return values
        at = value.end()
    return []


def _unquoted(value: str) -> str:
    value = value.strip()
    if not value.startswith(("'", '"')):
        return "" if value == "?" else value
    return _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 1 else _ESCAPED.get(m[1], m[1]), value[1:-1])
