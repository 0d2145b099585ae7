"""How much can be read. docs/formats.md states the same figures."""

from array import array
from itertools import accumulate

from nbcore.errors import InputError
from nbcore.reading.options import UnclearError

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
MAX_EMPTY_CELLS = 10_000_000
"""In the wholly empty rows and columns between a sheet's cells."""
MAX_CLASSES = 1_000
MAX_JSON_DEPTH = 100
HEADER_WITHIN = 50
"""Titles and the header are looked for in this many rows, which come on top of `MAX_ROWS`."""

_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This data is over the limit of {MAX_BYTES / 1e6:g} MB, unpacked. Split it, or use a sample.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"This data is over the limit of {MAX_ROWS:,} rows. Split it, or use a sample.")


def check_shape(rows: int, columns: int) -> None:
    check_rows(rows - HEADER_WITHIN)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"This table is {rows:,} rows by {columns:,} columns, over the limit of {MAX_COLUMNS:,} columns or "
            f"{MAX_CELLS:,} cells. Copy just the texts and labels to a new file."
        )


def check_classes(classes: int, where: str = "This data") -> None:
    if classes > MAX_CLASSES:
        raise UnclearError(
            f"{where} has {classes:,} different labels, over the limit of {MAX_CLASSES:,} classes. "
            "Choose another label column, or merge some classes."
        )


def check_json_depth(text: str) -> None:
    """Python's JSON parser recurses, and in the browser running out of stack ends the interpreter."""
    if text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return
    unescaped = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    # Only brackets outside strings count. Dropping the strings that hold none first keeps the split small.
    marks = unescaped.translate(_STEPS, _ALL_BUT_MARKS).replace(b'""', b"")
    steps = b"".join(marks.split(b'"')[::2])
    if any(map(MAX_JSON_DEPTH.__lt__, accumulate(array("b", steps)))):
        raise InputError(f"This JSON is nested over the limit of {MAX_JSON_DEPTH} deep. Save it as a list of records.")
