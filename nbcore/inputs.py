"""Checking the texts and labels that a model is given. From a program, they often come from pandas or NumPy."""

from collections.abc import Iterable, Mapping, ValuesView
from enum import Enum
from typing import Any

from nbcore.errors import InputError

# How the missing values of Python, NumPy and pandas print. As strings, these are labels like any other.
_MISSING = ("None", "nan", "NaN", "<NA>", "NaT")


def column(values: Any, noun: str) -> list[Any]:
    """One value for each row, by position. A table must have one column: iterating over it would give its names."""
    if isinstance(values, list):
        return list(values)
    if isinstance(values, str):
        raise InputError(f"Pass a list of {noun}s, not a single {noun}.")
    if isinstance(values, bytes | bytearray):
        raise InputError(f"Pass a list of {noun}s, not bytes.")
    if isinstance(values, Mapping):
        raise InputError(f"Pass a list of {noun}s, not a dict. Choose its keys, its values or one entry.")
    shape = getattr(values, "shape", ())
    if len(shape) > 1 and shape[1:] != (1,):
        raise InputError(f"Pass one column of {noun}s, not a table of shape {shape}.")
    try:
        rows = iter(getattr(values, "iloc", values)[:, 0] if len(shape) > 1 else values)
    except TypeError:
        raise InputError(f"Pass a list of {noun}s, not a value of type {type(values).__name__}.") from None
    # Arrow wraps each value in a type of its own.
    return list(values.to_pylist() if hasattr(values, "to_pylist") else rows)


def checked_texts(texts: Iterable[str]) -> list[str]:
    checked = column(texts, "text")
    if not all(issubclass(kind, str) for kind in set(map(type, checked))):
        position, text = next(item for item in enumerate(checked) if not isinstance(item[1], str))
        raise InputError(f"Every text must be a string, but the one at position {position} is {_shown(text)}.")
    return checked


def checked_documents(texts: Iterable[str], labels: Iterable[object]) -> tuple[list[str], list[str | None]]:
    """Labels become strings. None, a blank and pandas' missing values mean "not labelled"."""
    checked, given = paired(texts, labels)
    return checked, label_names(given)


def paired(texts: Iterable[str], labels: Iterable[object]) -> tuple[list[str], list[Any]]:
    """The texts, and one label for each, as it was given."""
    if isinstance(texts, set | frozenset) or isinstance(labels, set | frozenset):
        raise InputError("A set has no order, so texts and labels can't be paired. Pass lists.")
    if isinstance(texts, Mapping) and isinstance(labels, ValuesView):  # `train(rows, rows.values())` means its keys
        texts = list(texts)
    checked, given = checked_texts(texts), column(labels, "label")
    if len(checked) != len(given):
        raise InputError(f"There are {len(checked)} texts but {len(given)} labels. Each text needs a label, or None.")
    return checked, given


def label_names(labels: list[Any]) -> list[str | None]:
    if unfit := {kind for kind in set(map(type, labels)) if not _is_one_label(kind)}:
        position, label = next(item for item in enumerate(labels) if type(item[1]) in unfit)
        raise InputError(
            f"Each text takes one label, such as a string or a number, but the one at position {position} is "
            f"{_shown(label)}."
        )
    names = {label: _name(label) for label in set(labels)}
    return list(map(names.__getitem__, labels))


def _is_one_label(kind: type) -> bool:
    """A tuple could be several labels or the parts of one, so taking its first could mislead."""
    return issubclass(kind, str | Enum) or (kind.__hash__ is not None and not issubclass(kind, Iterable))


def is_missing(value: object) -> bool:
    return not isinstance(value, str) and str(value) in _MISSING


def _name(label: object) -> str | None:
    name = str(label)
    if isinstance(label, str):
        return name if name.strip() else None
    # A gap turns a column of whole numbers into floats.
    return None if name in _MISSING else name.removesuffix(".0")


def _shown(value: object) -> str:
    return " ".join(f"{value!r:.40}".split())


def require_two_classes(labels: Iterable[str]) -> None:
    match list(labels):
        case []:
            raise InputError("Two classes are needed, but no row has a label. Label rows of at least two classes.")
        case [only]:
            raise InputError(f"Two classes are needed, but every labelled row is {only!r}. Add rows of another class.")
