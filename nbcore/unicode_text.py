"""Comparing texts that Unicode can write in several ways."""

import re
import unicodedata
from itertools import groupby
from typing import Literal

DOT_ABOVE = "\u0307"
DOTTED_I = "i" + DOT_ABOVE
"""What Python lowers the Turkish İ to. Nobody types it."""

_SHORT = 256
# No combining mark is a word character, but the half-width kana's two voicing signs become marks.
_MAY_BE_MARKS = re.compile(r"[\W\uff9e\uff9f]{64,}")


def caseless(text: str) -> str:
    """The same for texts that differ only by case.

    >>> caseless("İPTAL Straße")
    'iptal strasse'
    """
    return text.casefold().replace(DOTTED_I, "i")


def normal_form(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """What `unicodedata.normalize` gives. That sorts a run of marks in quadratic time, so it gets long runs sorted."""
    if len(text) > _SHORT:
        if unicodedata.is_normalized(form, text):
            return text
        text = _MAY_BE_MARKS.sub(lambda run: _in_order(run[0], "NFKD" if "K" in form else "NFD"), text)
    return unicodedata.normalize(form, text)


def _in_order(text: str, form: Literal["NFD", "NFKD"]) -> str:
    decomposed = "".join(unicodedata.normalize(form, character) for character in text)
    runs = groupby(decomposed, key=lambda character: unicodedata.combining(character) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)
