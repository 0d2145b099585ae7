"""Numbers as people write them in a table's cells."""

import re
from collections.abc import Iterable
from decimal import Decimal

from nbcore.errors import InputError
from nbcore.wording import quoted

LARGEST = 1e100
_NUMBER = re.compile(r"[-+]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[-+]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "."}
_PLAIN = re.compile(r"(?:(?:-?[0-9]{1,40}+(?:\.[0-9]{1,40}+)?+)?+\0)*+")
_UNIT = r"(?:[$€£¥₹%]|usd|eur|gbp|chf)"
_FIGURE = re.compile(
    rf"(?P<sign>[-+−(]?) ?{_UNIT}? ?(?P<inner>[-−]?)"
    rf"(?P<digits>[0-9.,][0-9.,'’ ]*?)(?P<power>e[-+]?[0-9]+)?(?P<thousands>k)? ?{_UNIT}?\)?",
    re.IGNORECASE,
)
# Under each decimal mark. India sets off hundreds of thousands as 1,00,000.
_DIGITS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:(?:,\d\d)*[,'’ ]\d{3})+|\d+)(?:\.\d*)?|\.\d+"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:[.'’ ]\d{3})+|\d+)(?:,\d+)?"),
}
_LONE_ZERO = re.compile(r"0(?<!\d0)(?=[.,])")
_SHAPE = str.maketrans("012345678\1", "9999999990")
_SIMPLE = {mark: re.compile(rf" ?-?[0-9]{{1,40}}(?:[{mark}][0-9]{{1,40}})?") for mark in ".,"}
_TWO_WAYS = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")


def is_missing_mark(text: str) -> bool:
    return text.lower() in _MISSING


def are_plain(texts: Iterable[str]) -> bool:
    """Whether all are blank, or written as Python reads them and in range. One match serves a whole column."""
    return bool(_PLAIN.fullmatch("\0".join(texts) + "\0"))


def simple_numbers(texts: Iterable[str], mark: str) -> dict[str, str]:
    """Those that are only digits and this decimal mark, each as Python reads it. Most are, and they need no checks."""
    return {text: text.lstrip().replace(",", ".") for text in filter(_SIMPLE[mark].fullmatch, texts)}


def is_figure(text: str) -> bool:
    return bool(_readings(text))


def is_ambiguous(text: str) -> bool:
    """Whether it has one mark with three digits after it, which could be decimals or thousands."""
    return bool(_TWO_WAYS.fullmatch(text))


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The one that these figures show, if they agree.

    >>> decimal_mark(["1.200", "3,5"]), decimal_mark(["1,200", "1,000,000"]), decimal_mark(["1,200", "7"])
    (',', '.', None)
    """
    # Only a figure's shape matters, and a column has few: 12,5 and 34,7 are both 99,9.
    shapes = set(_LONE_ZERO.sub("\1", "\0".join(texts)).translate(_SHAPE).split("\0"))
    shown = {mark for shape in shapes if len(readings := _readings(shape)) == 1 for mark in readings}
    return shown.pop() if len(shown) == 1 else None


def plain(text: str, mark: str | None) -> str | None:
    """A figure with no unit or thousands marks. None if it takes a decimal `mark` to tell what its comma is.

    A percentage is a hundredth, as a spreadsheet stores it, so that a sheet and its CSV hold the same numbers.

    >>> plain("$1,200.50", None), plain("(1.200 €)", ","), plain("12,5%", "."), plain("125K", "."), plain("1,200", None)
    ('1200.50', '-1200', '0.125', '125000', None)
    """
    readings = _readings(text)
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    return readings.get(mark or ("" if "," in text else "."))


def _readings(text: str) -> dict[str, str]:
    """What it would mean under each decimal mark that it fits. Dollars and pounds are written with a point."""
    if not (found := _FIGURE.fullmatch(" ".join(text[:200].split()))) or ("(" in text) != (")" in text):
        return {}
    sign = "-" if found["inner"] or found["sign"] not in ("", "+") else ""
    shift = 3 * bool(found["thousands"]) - 2 * ("%" in text)

    def written(mark: str) -> str:
        digits = re.sub(f"[^0-9{mark}]", "", found["digits"]).replace(",", ".")
        return sign + (f"{Decimal(f'{digits}e{shift}'):f}" if shift else digits) + (found["power"] or "")

    readings = {mark: written(mark) for mark, digits in _DIGITS.items() if digits.fullmatch(found["digits"])}
    return {".": readings["."]} if "." in readings and ("$" in text or "£" in text) else readings


def number_in(text: str, column: str) -> str:
    """The number as Python reads it.

    >>> number_in("−1,5", "Amount")
    '-1.5'
    """
    number = text if _NUMBER.fullmatch(text) else plain(text, None)
    if number is None and is_figure(text):
        either = f"{plain(text, '.')} or {plain(text, ',')}"
        raise InputError(f"{quoted(text)} under {quoted(column)} could be {either}. Write it with no comma.")
    if number is None or not _NUMBER.fullmatch(number):
        raise InputError(f"{quoted(column)} takes a number, not {quoted(text)}.")
    if not 1 / LARGEST <= abs(float(number)) <= LARGEST and number.lower().partition("e")[0].strip("+-0."):
        raise InputError(f"{quoted(text)} under {quoted(column)} is out of range. Keep its size from 1e-100 to 1e100.")
    return number
