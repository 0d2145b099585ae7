"""Numbers as people write them in a table's cells."""

import re

from nbcore.errors import InputError
from nbcore.wording import quoted

LARGEST = 1e100
_NUMBER = re.compile(r"[-+]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(?!\d{3}$)\d+)")


def number_in(text: str, column: str) -> str:
    """The number as Python reads it.

    >>> number_in("−1,5", "Amount")
    '-1.5'
    """
    number = text.replace("−", "-")
    if _DECIMAL_COMMA.fullmatch(number):
        number = number.replace(",", ".")
    if not _NUMBER.fullmatch(number):
        raise InputError(f"{quoted(column)} takes a number, not {quoted(text)}.")
    if not 1 / LARGEST <= abs(float(number)) <= LARGEST and number.lower().partition("e")[0].strip("+-0."):
        raise InputError(f"{quoted(text)} under {quoted(column)} is out of range. Keep its size from 1e-100 to 1e100.")
    return number
