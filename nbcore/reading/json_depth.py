"""Python's JSON parser recurses, and in the browser running out of stack ends the interpreter."""

from array import array
from itertools import accumulate

from nbcore.errors import InputError
from nbcore.reading.limits import MAX_JSON_DEPTH

_ALL_BUT_MARKS = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")


def check_json_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return
    unescaped = text.encode("ascii", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket, and go before the split would make an object of each.
    marks = unescaped.translate(_STEPS, _ALL_BUT_MARKS).replace(b'""', b"")
    steps = b"".join(marks.split(b'"')[::2])
    if any(map(MAX_JSON_DEPTH.__lt__, accumulate(array("b", steps)))):
        raise InputError(f"This JSON is nested over the limit of {MAX_JSON_DEPTH} deep. Save it as a list of records.")
