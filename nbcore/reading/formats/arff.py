"""Weka's ARFF: texts in a string attribute, or else a table of categories and numbers.

As in Weka, commas and spaces alike separate values, and % starts a comment anywhere outside quotes.
"""

import re
from array import array
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.headings import Hint, hint_of
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table

_QUOTED = r"""'[^'\\]*+(?:\\.[^'\\]*+)*+'|"[^"\\]*+(?:\\.[^"\\]*+)*+" """.rstrip()
_TOKEN = re.compile(rf"""{_QUOTED}|[^\0- ,%'"{{}}]++|%.*|['"{{}}]""")
_LOOSE_VALUE = re.compile(rf"""[ \t]*+({_QUOTED}|(?!['"])[^,\t%]*+) *+(?:([,\t])|%.*|$)""")
_ESCAPE = re.compile(r"\\(?:u((?![dD][89a-fA-F])[0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))")
_TYPES = {"{": "category", "numeric": "number", "real": "number", "integer": "number"}
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


class _Attribute(NamedTuple):
    name: str
    kind: str
    """Such as "string" or "numeric", or "{" for a list of values."""
    zero: str
    """What a sparse row means by leaving it out."""


def is_arff(text: Text) -> bool:
    return bool(re.match(r"(?i)(?:\s*+%.*+)*+\s*@relation\s", text.head)) and "@attribute" in text.head.lower()


def read_arff(text: Text, _: ReadOptions) -> Job[Table]:
    starts = array("I", [0])
    table = Table(lines=starts, format="arff", has_header=True)
    attributes: list[_Attribute] = []
    number = nesting = 0
    for lines, done in text.batches():
        rows = []
        for line in lines:
            number += 1
            tokens = _TOKEN.findall(line)
            if tokens and tokens[-1].startswith("%"):
                tokens.pop()
            if tokens and not table.height:
                keyword, *tokens = tokens
                if keyword.lower() == "@attribute" and len(tokens) > 1:
                    # The attributes inside a relational one share its single value.
                    attributes += [] if nesting else [_attribute(*tokens)]
                    nesting += tokens[1].lower() == "relational"
                elif keyword.lower() == "@end" and nesting:
                    nesting -= 1
                elif keyword.lower() == "@data" and attributes:
                    table.roles = _roles(attributes)
                    table.types = {at: _TYPES.get(each.kind, each.kind) for at, each in enumerate(attributes)}
                    table.extend([[attribute.name for attribute in attributes]])
            if tokens and table.height:
                rows.append(_row(tokens, line, number, attributes))
                starts.append(number)
        if rows:
            table.extend(rows)
        yield Progress("Reading", done, len(text.content))
    if not table.height:
        raise InputError("This ARFF file has no @data line, so it may have been cut short. Save it from Weka again.")
    return table


def _attribute(name: str, kind: str, first_value: str = "", *_: str) -> _Attribute:
    zeros = {"{": first_value, "numeric": "0", "real": "0", "integer": "0"}
    return _Attribute(_unquoted(name), kind.lower(), zeros.get(kind.lower(), ""))


def _roles(attributes: list[_Attribute]) -> tuple[int, int | None] | None:
    """Weka takes the last attribute for the class. Unless there is one string, the columns are guessed."""
    strings = [at for at, attribute in enumerate(attributes) if attribute.kind == "string"]
    nominal = [at for at, attribute in enumerate(attributes) if attribute.kind == "{"]
    named = [at for at in nominal if hint_of(attributes[at].name) is Hint.LABEL]
    return (strings[0], (named or nominal)[-1]) if len(strings) == 1 and nominal else None


def _row(values: list[str], line: str, number: int, attributes: list[_Attribute]) -> list[str]:
    if len(values) > 3 and values[-3] == "{" and values[-1] == "}":
        values = values[:-3]  # the row's weight
    if values[0] == "{":
        given = dict(zip(values[1:-1:2], values[2:-1:2], strict=False))
        whole = values[-1] == "}" and len(values) == 2 * len(given) + 2
        values = [given.pop(str(at), attribute.zero) for at, attribute in enumerate(attributes)]
        values = values if whole and not given else []
    elif len(values) != len(attributes) or "'" in values or '"' in values:
        # Weka refuses such a row, but one that lacks only the quotes around a text can be split at its commas.
        values = _split_at_commas(line.strip())
    if len(values) != len(attributes):
        raise InputError(f"Line {number} doesn't have one value for each attribute. Check its quotes and commas.")
    return list(map(_unquoted, values))


def _split_at_commas(line: str) -> list[str]:
    values, at = [], 0
    while value := _LOOSE_VALUE.match(line, at):
        values.append(value[1].strip())
        if not value[2]:
            return values
        at = value.end()
    return []


def _unquoted(value: str) -> str:
    if not value.startswith(("'", '"')):
        return "" if value == "?" else value
    return _ESCAPE.sub(_unescaped, value[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    hexadecimal, octal, letter = escape.groups()
    return _ESCAPED.get(letter, letter) if letter else chr(int(hexadecimal, 16) if hexadecimal else int(octal, 8))
