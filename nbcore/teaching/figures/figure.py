"""What the figures share."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.probability.ratios import Ratio
from nbcore.teaching.quantity import Quantity, ratio_json

# Named parts for the page to place. A part may hold a Fraction, a Quantity or a Ratio, which the page typesets.
Figure: TypeAlias = dict[str, Any]

_MOST_CLASSES = 6


def plain(part: object) -> Any:
    """A figure, or a part of one, as JSON."""
    match part:
        case Fraction():
            return Quantity.of(part).to_json()
        case Quantity():
            return part.to_json()
        case Ratio():
            return ratio_json(part)
        case dict():
            return {name: plain(each) for name, each in part.items()}
        case list() | tuple():
            return list(map(plain, part))
        case _:
            return None if part == -math.inf else part


def whole_number(value: object, name: str, most: int, least: int = 0) -> int:
    """A count as someone types it.

    >>> whole_number(" 27,652", "The count", 10**6)
    27652
    """
    text = str(value).strip()
    if re.fullmatch(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}", text, re.ASCII):
        number = int(text.replace(",", ""))
        if least <= number <= most:
            return number
    raise InputError(f"{name} must be a whole number from {least} to {most:,}, not “{text[:40]}”.")


def largest_classes(model: Model) -> list[int]:
    """The positions of the few classes that a figure has room for, the largest first."""
    priors = [prior.value for prior in model.estimates.priors]
    return sorted(range(len(priors)), key=priors.__getitem__, reverse=True)[:_MOST_CLASSES]


def telling_words(model: Model, most: int) -> list[str]:
    """The words whose probability differs most between the largest classes, in alphabetical order."""
    estimates, classes = model.estimates, largest_classes(model)
    common = {word for c in classes for word in commonest(estimates.cells[c], 10 * most)}

    def spread(word: str) -> Fraction:
        chances = [estimates.present(c, word).value for c in classes]
        return max(chances) - min(chances)

    return sorted(sorted(sorted(common), key=spread, reverse=True)[:most])


def commonest(counts: Mapping[str, Any], most: int) -> list[str]:
    """Equal counts go by spelling."""
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)[:most]
