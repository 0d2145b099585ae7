"""What the user may say about a file, in place of a guess."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from nbcore.errors import InputError

Column: TypeAlias = str | int
"""A column's name, or its position counted from 0."""

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " ", "none": ""}


class UnclearError(InputError):
    """A refusal that a reading option may lift."""


@dataclass(frozen=True)
class ReadOptions:
    """`None` means "guess"."""

    encoding: str | None = None
    separator: str | None = None
    """One character, or "" when each line is one cell."""
    quote: str | None = None
    """The character that wraps cells, or "" when quotes are ordinary text."""
    header: bool | None = None
    sheet: str | None = None
    """A workbook's sheet, a list in a JSON file, or a part of a folder."""
    documents: str | None = None
    """For a folder: whether its "files" or their "lines" are the documents."""
    label_column: Column | None = None
    text_columns: tuple[Column, ...] | None = None
    labelled: bool = True
    """False for a file that has only texts, so that no column is taken for labels."""
    merge_spellings: bool = True
    """Whether `bug` and `Bug` are one class."""

    def __post_init__(self) -> None:
        if isinstance(self.text_columns, list):
            object.__setattr__(self, "text_columns", tuple(self.text_columns))
        for option in fields(self):
            value = getattr(self, option.name)
            is_valid, wanted = _RULES[option.name]
            if value is not option.default and not is_valid(value):
                raise InputError(f"The reading option {option.name} must be {wanted}, not {value!r}.")

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "ReadOptions":
        for name in values:
            if name not in _RULES:
                raise InputError(f"There is no reading option {name!r}. Choose from {', '.join(_RULES)}.")
        return cls(**{name: value for name, value in values.items() if value is not None})


def _is_column(value: object) -> bool:
    return isinstance(value, str) or (type(value) is int and value >= 0)


_YES_OR_NO = (lambda value: isinstance(value, bool), "true or false")
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "encoding": (lambda value: isinstance(value, str), "a name such as utf-8"),
    "separator": (lambda value: isinstance(value, str) and len(value) < 2 and value not in {*"\r\n\"'"}, "a character"),
    "quote": (lambda value: value in ("", '"', "'"), "a single or double quote, or empty"),
    "header": _YES_OR_NO,
    "sheet": (lambda value: isinstance(value, str), "a sheet's name"),
    "documents": (lambda value: value in ("files", "lines"), "files or lines"),
    "label_column": (_is_column, "a column's name or position"),
    "text_columns": (
        lambda value: isinstance(value, tuple) and bool(value) and all(map(_is_column, value)),
        "a list of column names or positions",
    ),
    "labelled": _YES_OR_NO,
    "merge_spellings": _YES_OR_NO,
}
