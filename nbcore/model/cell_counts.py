"""What training keeps of a table's columns: counts of a category's values, and the moments of a number."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import reduce
from operator import attrgetter
from typing import Any, Self

from nbcore.errors import InputError
from nbcore.probability.cells import (
    EXACT,
    CategoryColumn,
    Column,
    Moments,
    NumberColumn,
    added_variance,
)
from nbcore.probability.tallies import add_up, minus
from nbcore.progress import Job, Progress
from nbcore.reading.rows import Field, Fields, Row
from nbcore.settings import Settings
from nbcore.wording import listed, quoted

_CELLS_A_STEP = 20_000
_MOST_DIGITS = 700


@dataclass(frozen=True)
class CellCounts:
    """Both tables go by column name, and then by label. Every class is in every column."""

    fields: Fields
    values: Mapping[str, Mapping[str, Mapping[str, int]]]
    moments: Mapping[str, Mapping[str, Moments]]

    @classmethod
    def total(cls, parts: Sequence["CellCounts"], labels: Sequence[str]) -> Self:
        first = parts[0]
        if other := next((part for part in parts if _roles(part.fields) != _roles(first.fields)), None):
            odd = sorted(_roles(first.fields) ^ _roles(other.fields))
            which = listed([f"{quoted(name)} as {role}" for name, role in odd])
            raise InputError(f"Only rows with the same columns and roles can be added up. Not all have {which}.")
        values = {
            name: {label: add_up(part.values[name].get(label, {}) for part in parts) for label in labels}
            for name in first.values
        }
        moments = {
            name: {
                label: reduce(Moments.plus, (part.moments[name].get(label, Moments()) for part in parts))
                for label in labels
            }
            for name in first.moments
        }
        return cls(first.fields, values, moments)

    def without(self, part: "CellCounts", labels: Sequence[str]) -> "CellCounts":
        """`labels` are the classes that are left."""
        values = {
            name: {label: minus(table[label], part.values[name].get(label, {})) for label in labels}
            for name, table in self.values.items()
        }
        moments = {
            name: {label: table[label].minus(part.moments[name].get(label, Moments())) for label in labels}
            for name, table in self.moments.items()
        }
        return CellCounts(self.fields, values, moments)

    def columns(self, settings: Settings, labels: Sequence[str]) -> list[Column]:
        """The estimates, in the order of the fields."""
        extra = added_variance(each.values() for each in self.moments.values())
        smoothing = int(settings.smoothing) if settings.smoothing.denominator == 1 else settings.smoothing
        return [
            CategoryColumn(name, [self.values[name][label] for label in labels], smoothing)
            if role == "category"
            else NumberColumn(name, [self.moments[name][label] for label in labels], settings.variance == "n-1", extra)
            for name, role in self.fields.columns
        ]

    def to_json(self) -> dict[str, Any]:
        def column(name: str, role: str) -> dict[str, Any]:
            if role == "category":
                return {label: dict(sorted(counts.items())) for label, counts in sorted(self.values[name].items())}
            return {
                label: {"rows": rows, "sum": _written(total), "squares": _written(squares)}
                for label, (rows, total, squares) in sorted(self.moments[name].items())
            }

        columns = [{"name": name, "role": role, "classes": column(name, role)} for name, role in self.fields.columns]
        return {"text": list(self.fields.text_names), "columns": columns}

    @classmethod
    def from_json(cls, body: Mapping[str, Any], documents: Mapping[str, int]) -> Self:
        columns = body["columns"]
        fields = Fields(tuple(Field(each["name"], each["role"]) for each in columns), tuple(body["text"]))
        names = [*fields.text_names, *fields.names]
        is_named = isinstance(body["text"], list) and all(isinstance(name, str) and name for name in names)
        if not (columns and is_named and len(set(names)) == len(names)):
            raise InputError("it names columns that are impossible")
        if any(
            each["classes"].keys() != documents.keys() or each["role"] not in ("category", "number") for each in columns
        ):
            raise InputError("its columns name different classes, or an unknown role")
        values = {each["name"]: each["classes"] for each in columns if each["role"] == "category"}
        moments = {
            each["name"]: {label: _moments(documents[label], **found) for label, found in each["classes"].items()}
            for each in columns
            if each["role"] == "number"
        }
        for table in values.values():
            for label, counts in table.items():
                if (
                    not all(type(n) is int and n > 0 and value for value, n in counts.items())
                    or sum(counts.values()) > documents[label]
                ):
                    raise InputError("it holds a count that is impossible")
        return cls(fields, values, moments)


def count_cells(fields: Fields, classes: Mapping[str, Sequence[Row]]) -> Job[CellCounts]:
    """`classes` has each label's rows."""
    values = {name: {label: Counter[str]() for label in classes} for name, role in fields.columns if role == "category"}
    moments = {name: dict.fromkeys(classes, Moments()) for name, role in fields.columns if role == "number"}
    done, work = 0, sum(map(len, classes.values()))
    step = 10 + _CELLS_A_STEP // len(fields.columns)
    for label, rows in classes.items():
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            for name, cells in zip(fields.names, zip(*map(attrgetter("cells"), batch), strict=True), strict=True):
                if name in values:
                    values[name][label].update(cells)
                    del values[name][label][""]
                else:
                    moments[name][label] = moments[name][label].plus(Moments.of(cells))
            yield Progress("Counting values", done := done + len(batch), work)
    return CellCounts(fields, values, moments)


def _roles(fields: Fields) -> set[tuple[str, str]]:
    return {*fields.columns, *((name, "text") for name in fields.text_names)}


def _written(number: Decimal) -> str:
    """One spelling for each value, so that the same rows give the same file however they were added up."""
    return f"{EXACT.normalize(number):f}" if number else "0"


def _moments(most: int, rows: Any, sum: Any, squares: Any) -> Moments:
    are_plain = all(
        isinstance(each, str) and len(each) < _MOST_DIGITS and not each.strip("-.0123456789") for each in (sum, squares)
    )
    try:
        found = Moments(rows, Decimal(sum), Decimal(squares)) if are_plain and type(rows) is int else None
    except InvalidOperation:
        found = None
    if not found or not 0 <= rows <= most or found.squares > 10**210 or not _could_be_sums(found):
        raise InputError("it holds sums that are impossible")
    return found


def _could_be_sums(found: Moments) -> bool:
    """No values have no sums, one has no spread, and no spread is negative."""
    spread = EXACT.fma(found.rows, found.squares, EXACT.multiply(found.sum, found.sum).copy_negate())
    return spread >= 0 if found.rows > 1 else not spread and (found.rows == 1 or not found.squares)
