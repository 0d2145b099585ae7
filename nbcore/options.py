"""The kinds of value that a setting can have: how each is read as people type it, and written back.

`parse` raises an InputError that says only what was expected; Settings completes the sentence.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NotRequired, Protocol, TypedDict

from nbcore.errors import InputError
from nbcore.numbers import as_typed, number_text, parse_number


class Control(TypedDict):
    """What the page needs to draw a setting."""

    type: Literal["choice", "text", "switch", "whole", "words"]
    choices: NotRequired[list[tuple[str, str]]]  # value and title
    suggestion: NotRequired[list[str]]


class Kind(Protocol):
    def parse(self, value: object) -> Any: ...

    def show(self, value: Any) -> Any:
        """The value as plain JSON, which `parse` reads back."""

    def control(self) -> Control: ...


@dataclass(frozen=True)
class Choice:
    titles: Mapping[str, str]

    def parse(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.titles:
            raise InputError(f"one of {', '.join(self.titles)}")
        return value

    def show(self, value: str) -> str:
        return value

    def control(self) -> Control:
        return {"type": "choice", "choices": list(self.titles.items())}


@dataclass(frozen=True)
class Number:
    expected: str

    def parse(self, value: object) -> Fraction:
        number = parse_number(value)
        if number is None or parse_number(number) is None:  # it must also read back from a saved file
            raise InputError(self.expected)
        return number

    def show(self, value: Fraction) -> str:
        return number_text(value)

    def control(self) -> Control:
        return {"type": "text"}


@dataclass(frozen=True)
class Lengths:
    longest: int = 10
    optional: bool = False

    def parse(self, value: object) -> range:
        if self.optional and (not value or as_typed(value).strip() in ("", "0", "none")):
            return range(0)
        if isinstance(value, range):
            value = self.show(value)
        elif isinstance(value, tuple | list):
            value = "-".join(map(as_typed, value))
        if match := re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", as_typed(value)):
            first, last = int(match[1]), int(match[2] or match[1])
            if 1 <= first <= last <= self.longest:
                return range(first, last + 1)
        raise InputError(f"a length or a range from 1 to {self.longest}, such as 3 or 1-2")

    def show(self, value: range) -> str:
        if not value:
            return ""
        return str(value.start) if len(value) == 1 else f"{value.start}-{value.stop - 1}"

    def control(self) -> Control:
        return {"type": "text"}


class Switch:
    def parse(self, value: object) -> bool:
        if (text := as_typed(value).lower()) not in ("true", "false", "1", "0"):
            raise InputError("true or false")
        return text in ("true", "1")

    def show(self, value: bool) -> bool:
        return value

    def control(self) -> Control:
        return {"type": "switch"}


class Whole:
    """A whole number, where 0 and a blank both mean "off"."""

    def parse(self, value: object) -> int:
        text = "" if value is None else as_typed(value).strip()
        if not re.fullmatch(r"\d{0,9}|\d{1,3}(,\d{3}){1,2}", text, re.ASCII):
            raise InputError("a whole number from 0 to 999,999,999")
        return int(text.replace(",", "") or 0)

    def show(self, value: int) -> int:
        return value

    def control(self) -> Control:
        return {"type": "whole"}


@dataclass(frozen=True)
class Words:
    """Words as a list, or in one string with spaces or commas between them."""

    suggestion: str

    def parse(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str):
            value = value.replace(",", " ").split()
        if not isinstance(value, list | tuple | set | frozenset) or not all(isinstance(word, str) for word in value):
            raise InputError("a list of words")
        return tuple(sorted({word for entry in value for word in entry.lower().split()}))

    def show(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def control(self) -> Control:
        return {"type": "words", "suggestion": self.suggestion.split()}
