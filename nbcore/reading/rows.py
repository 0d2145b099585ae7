"""A row of a table, as a model takes it: categories and numbers, and perhaps a text beside them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Literal, NamedTuple

from nbcore.errors import InputError
from nbcore.inputs import is_missing
from nbcore.reading.figures import number_in
from nbcore.reading.table import cell_text, clean_label, spelling_key
from nbcore.settings import TEXT, Input
from nbcore.wording import listed, quoted

Role = Literal["category", "number"]
_ANOTHER_NAME = re.compile(r"[;,]([^;,<>=]*+)=")


class Field(NamedTuple):
    name: str
    role: Role

    def cell(self, value: object) -> str:
        """A value as a row holds it. "" is a blank."""
        text = "" if is_missing(value) else clean_label(cell_text(value))  # type: ignore[arg-type]
        return number_in(text, self.name) if text and self.role == "number" else text


class Row(str):
    """It is a string too, written as `Outlook = Sunny; Humidity = 90` below any text.

    So all that lists, searches, stores or shares texts does the same for rows, and `Fields.row` reads one back.
    """

    __slots__ = ("cells", "fields", "text")
    fields: "Fields"
    cells: tuple[str, ...]
    """One for each field. A number is written as Python reads it, and a blank is ""."""
    text: str

    def __reduce__(self) -> tuple[Any, ...]:
        return self.fields.of, (self.cells, self.text)


@dataclass(frozen=True)
class Fields:
    """The columns that a table's rows have.

    >>> fields = Fields((Field("Outlook", "category"), Field("Humidity", "number")))
    >>> fields.row({"humidity": 90.0, "Outlook": "Sunny"}), fields.row("outlook=Rain, humidity=72,5").cells
    ('Outlook = Sunny; Humidity = 90', ('Rain', '72.5'))
    """

    columns: tuple[Field, ...]
    text_names: tuple[str, ...] = ()
    """The columns that are joined into the text, if there is one."""

    @cached_property
    def names(self) -> list[str]:
        return [field.name for field in self.columns]

    def of(self, cells: tuple[str, ...], text: str = "") -> Row:
        """From cells that are as `Field.cell` gives them."""
        line = self._template % cells
        row = Row(f"{text}\n{line}" if self.text_names else line)
        row.fields, row.cells, row.text = self, cells, text
        return row

    def from_columns(self, columns: Sequence[Sequence[str]], texts: Iterable[str] | None = None) -> list[Row]:
        return list(map(self.of, zip(*columns, strict=True), repeat("") if texts is None else texts))

    def rows(self, given: Iterable[object]) -> list[Row]:
        return [each if type(each) is Row and each.fields is self else self.row(each) for each in given]

    def row(self, given: object) -> Row:
        """From a dict by column name, a list of values in order, a written row, or a row of another table."""
        if isinstance(given, Row):
            if given.fields == self:
                return self.of(given.cells, given.text)
            values = dict(zip(given.fields._keys, given.cells, strict=True))
            return self._with(values, given.text if self.text_names else "")
        if isinstance(given, str):
            return self._written(given)
        if hasattr(given, "keys"):
            return self._named(dict(given))  # type: ignore[call-overload]
        if not isinstance(given, Iterable) or self.text_names or len(cells := list(given)) != len(self.columns):
            raise InputError(f"Give a row as a dict with the keys {self._listed}, not {given!r:.40}.")
        return self.of(tuple(map(Field.cell, self.columns, cells)))

    def _named(self, given: Mapping[object, object]) -> Row:
        """Other keys, such as an id or the label, are passed over, unless a column is missing: then one is misspelt."""
        values = {spelling_key(str(name)): value for name, value in given.items()}
        known = {*self._keys, *map(spelling_key, self.text_names)}
        if known - values.keys() and (unknown := [name for name in given if spelling_key(str(name)) not in known]):
            raise self._unknown(str(unknown[0]))
        texts = (values.get(spelling_key(name)) for name in self.text_names)
        return self._with(
            values, "\n".join(filter(None, ("" if is_missing(each) else str(each).strip() for each in texts)))
        )

    def _written(self, written: str) -> Row:
        text, _, line = written.rpartition("\n") if self.text_names else ("", "", written)
        if as_written := self._written_pattern.fullmatch(line):
            return self.of(tuple(map(Field.cell, self.columns, as_written.groups())), text.strip())
        start, *parts = self._name_pattern.split(line)
        if not start.strip():
            if misspelt := next(filter(None, map(_ANOTHER_NAME.search, parts[1::2])), None):
                raise self._unknown(misspelt[1].strip())
            values = zip(map(spelling_key, parts[::2]), parts[1::2], strict=True)
            return self._with({key: value.strip().rstrip(";") for key, value in values}, text.strip())
        if self.text_names:
            return self._with({}, written.strip())
        raise InputError(f"Write a row as “{self.names[0]} = …; …”. The columns are {self._listed}.")

    def _unknown(self, name: str) -> InputError:
        return InputError(f"There is no column {quoted(name)} in this model. It has {self._listed}.")

    def _with(self, values: Mapping[str, object], text: str) -> Row:
        return self.of(tuple(map(Field.cell, self.columns, map(values.get, self._keys))), text)

    @cached_property
    def _keys(self) -> list[str]:
        return list(map(spelling_key, self.names))

    @cached_property
    def _template(self) -> str:
        return "; ".join(name.replace("%", "%%") + " = %s" for name in self.names)

    @cached_property
    def _written_pattern(self) -> re.Pattern[str]:
        """A row just as `of` writes it, whose values may hold a semicolon or another column's name."""
        first, *others = map(re.escape, self.names)
        return re.compile(f"{first} = " + "".join(f"(?>(.*?); {name} = )" for name in others) + "(.*)")

    @cached_property
    def _name_pattern(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.compile(rf"(?i)(?:^|[;,\n])\s*({names}) *=")

    @property
    def _listed(self) -> str:
        return listed([*map(quoted, [*self.text_names, *self.names])])


def fields_of(texts: Sequence[str]) -> Fields | None:
    """None for plain texts."""
    return texts[0].fields if texts and isinstance(texts[0], Row) else None


def inputs_of(fields: Fields | None) -> tuple[Input, ...]:
    if not fields:
        return TEXT
    return (*(TEXT if fields.text_names else ()), *sorted({field.role for field in fields.columns}))


def inputs_in(texts: Sequence[str]) -> tuple[Input, ...]:
    return inputs_of(fields_of(texts))


def words_of(texts: Sequence[str]) -> Sequence[str]:
    """The texts, or the part of each row that is words."""
    return [row.text for row in fields.rows(texts)] if (fields := fields_of(texts)) else texts
