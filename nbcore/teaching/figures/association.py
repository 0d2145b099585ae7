"""How much one word says about one class, from the four counts of documents."""

from fractions import Fraction

from nbcore.errors import InputError
from nbcore.model.selection import chi_square, mutual_information
from nbcore.teaching.figures.figure import Figure


def association(n11: int, n10: int, n01: int, n00: int) -> Figure:
    """The first digit says whether a document has the word, and the second whether it is in the class."""
    inside, outside, present = n11 + n01, n10 + n00, n11 + n10
    if not (inside and outside and present):
        raise InputError("Some documents must be in the class, some outside it, and some must have the word.")
    documents = {"inside": inside, "outside": outside}
    presence = {label: {"word": count} if count else {} for label, count in (("inside", n11), ("outside", n10))}
    expected = [Fraction(present * size, inside + outside) for size in (inside, outside)]
    return {
        "mutual_information": mutual_information(documents, presence)["word"],
        "chi_square": chi_square(documents, presence)["word"],
        "expected": float(expected[0]),
        # scikit-learn's chi2 adds up only the two cells in which the word is present.
        "present_cells": float(sum((seen - due) ** 2 / due for seen, due in zip((n11, n10), expected, strict=True))),
    }
