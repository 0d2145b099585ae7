"""Checking the texts and labels that a model is given. From a program, they often come from pandas or NumPy."""

from collections.abc import Iterable

from nbcore.errors import InputError


def checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes):
        raise InputError("Pass a list of texts, not a single text.")
    checked = list(texts)
    if not all(issubclass(kind, str) for kind in set(map(type, checked))):
        position, text = next(item for item in enumerate(checked) if not isinstance(item[1], str))
        raise InputError(f"Every text must be a string, but the one at position {position} is {text!r:.40}.")
    return checked


def checked_documents(texts: Iterable[str], labels: Iterable[object]) -> tuple[list[str], list[str | None]]:
    """Labels become strings. None, a blank and pandas' missing values mean "not labelled"."""
    if isinstance(labels, str | bytes):
        raise InputError("Pass a list of labels, not a single label.")
    checked, given = checked_texts(texts), list(labels)
    if len(checked) != len(given):
        raise InputError(f"There are {len(checked)} texts but {len(given)} labels. Each text needs a label, or None.")
    try:
        names = {label: _name(label) for label in set(given)}
    except TypeError:
        raise InputError("Each text takes one label, such as a string or a number, not a list of them.") from None
    return checked, list(map(names.__getitem__, given))


def _name(label: object) -> str | None:
    name = str(label)
    if isinstance(label, str):
        return name if name.strip() else None
    if name in ("None", "nan", "<NA>"):
        return None
    # A gap turns a column of whole numbers into floats.
    return name.removesuffix(".0")


def require_two_classes(labels: Iterable[str]) -> None:
    match list(labels):
        case []:
            raise InputError("Two classes are needed, but no row has a label. Label rows of at least two classes.")
        case [only]:
            raise InputError(f"Two classes are needed, but every labelled row is {only!r}. Add rows of another class.")
