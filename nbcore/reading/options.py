"""What the user may say about a file, in place of a guess."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict, get_args

from nbcore.errors import InputError

Column: TypeAlias = str | int
"""A column's name, or its position counted from 0."""
Documents: TypeAlias = Literal["files", "lines"]
"""What one document is, in a folder of plain texts."""

SEPARATORS = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "colon": ":",
    "dash": " - ",
    "space": " ",
    "none": "",
}


class UnclearError(InputError):
    """A refusal that a reading option may lift."""


class Options(TypedDict):
    """`ReadOptions` as JSON, in which a null is the same as no entry."""

    encoding: NotRequired[str | None]
    separator: NotRequired[str | None]
    quote: NotRequired[str | None]
    label_first: NotRequired[bool | None]
    header: NotRequired[bool | None]
    header_row: NotRequired[int | None]
    sheet: NotRequired[str | None]
    documents: NotRequired[Documents | None]
    label_column: NotRequired[Column | None]
    text_columns: NotRequired[list[Column] | None]
    category_columns: NotRequired[list[Column] | None]
    number_columns: NotRequired[list[Column] | None]
    as_text: NotRequired[bool | None]
    words_as_blanks: NotRequired[bool | None]
    labelled: NotRequired[bool | None]
    merge_spellings: NotRequired[bool | None]
    split_labels: NotRequired[bool | None]
    confirmed_only: NotRequired[bool | None]


class Answer(NamedTuple):
    claim: str
    options: Options
    flag: str


class Question(NamedTuple):
    """A file that can be read in two ways, with nothing to choose between them. It has been read in the first."""

    cause: str
    first: Answer
    second: Answer

    def __str__(self) -> str:
        def advice(claim: str, options: Options, flag: str) -> str:
            keywords = ", ".join(f"{name}={value!r}" for name, value in options.items())
            return f"If {claim}, give {flag} ({keywords} in Python)."

        return f"{self.cause} {advice(*self.first)} {advice(*self.second)}"


def _is_separator(value: object) -> bool:
    return isinstance(value, str) and (len(value) < 2 or value == " - ") and value not in {*"\r\n\"'"}


def _is_column(value: object) -> bool:
    return isinstance(value, str) or (type(value) is int and value >= 0)


def _are_columns(value: object) -> bool:
    return isinstance(value, tuple) and all(map(_is_column, value))


ROLE_OPTIONS = ("text_columns", "category_columns", "number_columns")
_COLUMNS = (_are_columns, "a list of column names or positions")
_SWITCH = (lambda value: isinstance(value, bool), "true or false")


@dataclass(frozen=True)
class ReadOptions:
    """`None` means "guess". Beside each option's type are a test of its value, and what to ask for if that fails."""

    encoding: Annotated[str | None, lambda value: isinstance(value, str), "a name such as utf-8"] = None
    separator: Annotated[str | None, _is_separator, "a character"] = None
    """One character, " - ", or "" when each line is one cell."""
    quote: Annotated[str | None, lambda value: value in ("", '"', "'"), "a single or double quote, or empty"] = None
    """The character that wraps cells, or "" when quotes are ordinary text."""
    label_first: Annotated[bool, *_SWITCH] = False
    """Each line is a label, a separator and then the text, and nothing is guessed."""
    header: Annotated[bool | None, *_SWITCH] = None
    header_row: Annotated[int | None, lambda value: type(value) is int and value > 0, "a row's number, from 1"] = None
    """The header's row, by the number that a spreadsheet shows."""
    sheet: Annotated[str | None, lambda value: isinstance(value, str), "a sheet's name"] = None
    """A workbook's sheet, a list in a JSON file, or a part of a folder."""
    documents: Annotated[Documents | None, lambda value: value in get_args(Documents), "files or lines"] = None
    label_column: Annotated[Column | None, _is_column, "a column's name or position"] = None
    text_columns: Annotated[tuple[Column, ...] | None, *_COLUMNS] = None
    """If any of the three lists of columns is given, no other column is used."""
    category_columns: Annotated[tuple[Column, ...] | None, *_COLUMNS] = None
    number_columns: Annotated[tuple[Column, ...] | None, *_COLUMNS] = None
    as_text: Annotated[bool, *_SWITCH] = False
    """True to guess a text column even in what looks like a table of categories and numbers."""
    words_as_blanks: Annotated[bool, *_SWITCH] = False
    """True to read a word in a column of numbers as a blank, and not refuse it."""
    labelled: Annotated[bool, *_SWITCH] = True
    """False for a file that has only texts, so that no column is taken for labels."""
    merge_spellings: Annotated[bool, *_SWITCH] = True
    """Whether `bug` and `Bug` are one class."""
    split_labels: Annotated[bool, *_SWITCH] = True
    """Whether `bug; idea` is two labels, of which the first is taken."""
    confirmed_only: Annotated[bool, *_SWITCH] = True
    """Whether labels that the file marks as predicted or rejected are left out."""

    def __post_init__(self) -> None:
        for name in ROLE_OPTIONS:
            if isinstance(columns := getattr(self, name), list):
                object.__setattr__(self, name, tuple(columns))
        if self.text_columns == () and not self.has_roles:
            raise InputError(
                "The reading options leave no column to learn from. Name a text, category or number column."
            )
        for option in fields(self):
            value = getattr(self, option.name)
            _, is_valid, wanted = get_args(option.type)
            if value is not option.default and not is_valid(value):
                raise InputError(f"The reading option {option.name} must be {wanted}, not {value!r}.")

    @property
    def has_roles(self) -> bool:
        """Whether the user has chosen the columns to learn from."""
        return bool(self.text_columns or self.category_columns or self.number_columns)

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "ReadOptions":
        known = [option.name for option in fields(cls)]
        for name in values:
            if name not in known:
                raise InputError(f"There is no reading option {name!r}. Choose from {', '.join(known)}.")
        return cls(**{name: value for name, value in values.items() if value is not None})
