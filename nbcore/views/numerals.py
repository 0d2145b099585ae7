"""Exact numbers, in the forms that the page typesets. Digits go as text, because JavaScript would round them."""

from fractions import Fraction
from typing import TypedDict

from nbcore.numbers import number_text
from nbcore.probability.ratios import Ratio
from nbcore.teaching.quantity import Quantity, is_plain, sides

# These are parts of views, and no views themselves.
__all__: list[str] = []


class Numeral(TypedDict):
    fraction: tuple[str, str] | None  # None if it is too long to show
    decimal: str
    rounded: bool


def numeral(value: Quantity | Fraction) -> Numeral:
    quantity = Quantity.of(value) if isinstance(value, Fraction) else value
    exact = quantity.fraction
    fraction = None if exact is None else (str(exact.numerator), str(exact.denominator))
    return {"fraction": fraction, "decimal": quantity.decimal, "rounded": quantity.is_rounded}


class Unreduced(TypedDict):
    """The terms that are added up above a ratio's bar, and below it. A typed probability has none below."""

    above: list[str]
    below: list[str]
    value: Numeral


def unreduced(ratio: Ratio) -> Unreduced:
    above, below = (list(map(number_text, side)) for side in sides(ratio))
    return {"above": above, "below": [] if is_plain(ratio) else below, "value": numeral(ratio.value)}
