"""Exact numbers, read and written as people type them."""

import re
from decimal import Context, Inexact
from fractions import Fraction
from typing import TypeAlias

# Trained counts are whole; a typed-in table may hold fractions.
Amount: TypeAlias = int | Fraction

# Digits and exponents are bounded, because Fraction would work out 1e999999999 in full.
_NUMBER = re.compile(r"(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[-+]?\d{1,3})?|\d{1,40}/0*[1-9]\d{0,40}", re.ASCII | re.I)
# 0,5 is a decimal comma, but 1,000 could be a thousand.
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(?!\d{3}$)\d+")
# More than any term that _NUMBER can give, and less than the 4,300 digits that Python refuses to print.
_MOST_BITS = 4000


def as_typed(value: object) -> str:
    """Any value as text. A fraction is written as files keep it, so only one that can be read back is accepted.

    >>> as_typed(Fraction(1, 10**400)), as_typed(10**5000)
    ('1e-400', 'a number of over 1,000 digits')
    """
    if isinstance(value, int | Fraction) and max(map(int.bit_length, map(int, value.as_integer_ratio()))) > _MOST_BITS:
        return "a number of over 1,000 digits"
    return number_text(value) if isinstance(value, Fraction) else str(value)


def parse_number(value: object) -> Fraction | None:
    """A number from 0 as it is written, so that 0.1 is exactly 1/10. None for anything else.

    >>> parse_number(0.1), parse_number(" 1 / 3"), parse_number("0,5"), parse_number("-1")
    (Fraction(1, 10), Fraction(1, 3), Fraction(1, 2), None)
    """
    if isinstance(value, Fraction) and 0 <= value.numerator < 10**9 and value.denominator < 10**9:
        return value  # it would read back, and the search makes many settings
    text = "/".join(part.strip() for part in as_typed(value).split("/"))
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    return Fraction(text) if _NUMBER.fullmatch(text) else None


def number_text(number: Amount) -> str:
    """A decimal where that is exact, and otherwise a fraction.

    >>> number_text(Fraction(1, 10)), number_text(Fraction(1, 3)), number_text(20)
    ('0.1', '1/3', '20')
    """
    context = Context(prec=40, traps=[Inexact])
    try:
        decimal = context.divide(number.numerator, number.denominator).normalize(context)
    except Inexact:
        return str(number)
    return format(decimal, "f" if -12 < decimal.adjusted() < 20 else "e")
