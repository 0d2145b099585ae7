"""What every example corpus declares, and the helpers that cut one to size."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Description:
    id: str
    title: str
    question: str
    label_column: str
    credit: str
    licence: str
    source: str
    samples: tuple[str, ...]
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Example(Description):
    text_column: str
    rows: Callable[[Path], Iterable[Row]]  # from the node_modules folder
    per_class: int | None = None  # the most rows that any one class keeps


@dataclass(frozen=True, kw_only=True)
class TableExample(Description):
    """Categories and numbers. Its rows are kept whole and in order, so that they can be checked against the source."""

    category_columns: tuple[str, ...]
    number_columns: tuple[str, ...] = ()
    rows: Callable[[Path], Iterable[Sequence[object]]]  # the label, the categories, the numbers; None is a blank


def shuffled(rows: Iterable[Row]) -> list[Row]:
    """The rows in an order that looks random and depends on nothing but their content."""
    return sorted(rows, key=lambda row: hashlib.sha256(repr(tuple(row)).encode()).digest())


def one_line(text: str) -> str:
    return " ".join(text.split())
