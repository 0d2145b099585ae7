"""What each column of a table is good for: text, categories, numbers, or nothing."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from nbcore.reading.figures import is_figure, is_missing_mark
from nbcore.reading.guessing.profiles import Kind, Profile
from nbcore.reading.headings import SPLIT, Hint, hint_of, is_plain_heading, words_of

MOST_CODES = 10
"""Whole numbers with more values than this measure something. With fewer they stand for categories."""
_MANY_ALIKE = 8
_WHOLE = re.compile(r"[-+]?\d{1,18}(\.0+|[kK])?")
_PADDED = re.compile(r"0\d+")
_ADDRESS = re.compile(r"https?://|www\.|.*[@/].*\.")
_SURNAME_FIRST = re.compile(r"[A-Z][^,]*, [A-Z]")
_ID_WORDS = {"id", "uuid", "guid", "zip", "zipcode", "postcode", "phone"}
_NUMBERING = {"no", "nr", "num", "number", "index", "idx", "row", "rownames", "key", "unnamed"}
_DATE_WORDS = {"date", "timestamp", "datetime"}
_PERSON = {"name", "full", "passenger", "customer", "patient", "student", "employee", "player", "car", "animal"}


@dataclass(frozen=True)
class Candidate:
    """A column, as a sample of its cells shows it."""

    at: int
    heading: str
    profile: Profile
    declared: str | None = None
    """Its type, if the file gives one: "category", "number" or another."""
    is_alone: bool = False
    """Whether only one other column stands beside it."""

    @cached_property
    def values(self) -> set[str]:
        return {value for value in self.profile.counts if not is_missing_mark(value)}

    @cached_property
    def variety(self) -> float:
        return len(self.values) / max(1, sum(map(self.profile.counts.__getitem__, self.values)))

    @cached_property
    def figures(self) -> set[str]:
        """Empty unless it is a column of figures. A stray word leaves it one, so that the word is pointed out."""
        if self.profile.words > 5:  # to spare a text's cells the trial
            return set()
        found = {value for value in self.values if is_figure(value) and not _PADDED.fullmatch(value)}
        strays = len(self.values) - len(found)
        return found if strays < len(found) and strays <= max(2, len(found) / 10) else set()

    @cached_property
    def wholes(self) -> set[int]:
        """Empty unless all of its figures are whole."""
        are_whole = all(map(_WHOLE.fullmatch, self.figures))
        return {int(value.rstrip("kK").partition(".")[0]) for value in self.figures} if are_whole else set()

    @cached_property
    def is_number(self) -> bool:
        if self.declared or not self.wholes:
            return self.declared == "number" if self.declared else bool(self.figures)
        # In a few rows, even a measurement has few values.
        is_spread = self.variety > 0.5 and (len(self.wholes) > 4 or max(map(abs, self.wholes)) > MOST_CODES)
        return len(self.wholes) > MOST_CODES or is_spread

    @property
    def is_varied(self) -> bool:
        """Whether it has too many different words or codes for a category."""
        return not (self.figures or self.declared) and self.variety > (0.5 if len(self.values) > 20 else 0.8)

    @property
    def is_prose(self) -> bool:
        """Whether it is text, whatever stands beside it."""
        profile, hint = self.profile, hint_of(self.heading)
        if profile.kind not in (Kind.WORDS, Kind.CODE) or self.figures or self.declared or self._is_sparse:
            return False
        if hint is Hint.TEXT and is_plain_heading(self.heading) and not re.search(r"\d", self.heading):
            return True
        if hint in (Hint.TEXT, Hint.TITLE) and (self.is_varied or profile.words >= 3):
            return True
        are_many = self.variety > 0.5 or len(self.values) > 20
        return profile.kind is Kind.WORDS and profile.words >= (2.5 if are_many else 8) and not self._names_people

    @property
    def may_be_text(self) -> bool:
        """Names, single words, addresses and stock phrases are text if there is little else to learn from."""
        if self.figures or self.declared:
            return False
        if self.profile.kind is Kind.CODE:
            return self.is_varied and all(map(_ADDRESS.match, self.profile.examined[:5]))
        return self.profile.kind is Kind.WORDS and (self.is_varied or len(self.values) > 50 or self.profile.words >= 3)

    @property
    def _is_sparse(self) -> bool:
        """A remark on the odd row does not make a file one of texts."""
        return self.profile.filled < 0.1

    @property
    def _names_people(self) -> bool:
        words, examined = set(words_of(self.heading)), self.profile.examined
        is_named = "name" in words and words <= _PERSON
        are_listed = sum(map(bool, map(_SURNAME_FIRST.match, examined))) > 0.8 * len(examined)
        return self.profile.words <= 6 and (is_named or are_listed)

    @cached_property
    def why_unused(self) -> str | None:
        """What it holds, if that says nothing of a row's class."""
        words = words_of(self.heading)
        if not self.values:
            return "empty"
        is_year = words == ["year"] and min(self.wholes, default=0) > 1000
        is_dated = self.profile.kind is Kind.DATE or is_year or _DATE_WORDS.intersection(words[-1:])
        if self.declared == "date" or (is_dated and not self.declared):
            return "dates"
        if self.declared not in (None, "category", "number"):
            return f"of the type {self.declared}"
        if self._counts_rows:
            return "a counter"
        if self._identifies(words):
            return "ids"
        if self.is_varied:
            return "mostly empty" if self._is_sparse else "names or ids"
        return "a train and test split" if len(self.values) > 1 and all(map(SPLIT.fullmatch, self.values)) else None

    @property
    def _counts_rows(self) -> bool:
        """A measurement may be sorted too, but it does not rise by one, or without a tie through many rows."""
        is_all_there_is = self.is_alone and self.heading and hint_of(self.heading) is None
        if self.at > 0 or len(self.wholes) < 3 or is_all_there_is:
            return False
        numbers = [int(value) for value in self.profile.values if value.isdecimal() and len(value) < 20]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        return min(steps, default=0) > 0 and (steps == {1} or len(numbers) > 50)

    def _identifies(self, words: list[str]) -> bool:
        if self.figures and not self.wholes:
            return False
        if _ID_WORDS.intersection(words[-1:] + words[:1]):
            return self.is_number or self.variety > 0.5
        is_numbering = bool(words) and _NUMBERING.issuperset(words)
        is_long = self.at == 0 and not self.heading and min(self.wholes, default=0) > 5000 and len(self.wholes) > 50
        return self.variety > 0.9 and (is_numbering or is_long)


def have_text(columns: Sequence[Candidate]) -> bool:
    """Whether the columns beside the label are to be read as text, and not as categories and numbers."""
    if any(column.is_prose for column in columns):
        return True
    usable = [column for column in columns if not column.why_unused and not column.may_be_text]
    if any(column.may_be_text for column in columns):
        return sum(map(_weight, usable)) < 2
    return len(usable) < 2 and not any(column.declared or _are_amounts(column.figures) for column in usable)


def _are_amounts(figures: set[str]) -> bool:
    """Long strings of digits are rather spelt out than counted."""
    return 2 * sum(figure.isdecimal() and len(figure) > 6 for figure in figures) < len(figures)


def _weight(column: Candidate) -> float:
    """Columns such as `source` and `count` come with texts too, so they say less for a table."""
    return 0.7 if not column.heading else 0.5 if hint_of(column.heading) else 1


def numbers_among(columns: Sequence[Candidate]) -> set[int]:
    """Like columns get one role: a pixel at the edge, which is only ever 0 or 1, is a number as the others are."""
    numbers = {column.at for column in columns if column.is_number}
    families = defaultdict(list)
    for column in columns:
        if column.wholes and not column.declared:
            families[tuple(words_of(column.heading))].append(column)
    for name, family in families.items():
        tops = [max(column.wholes) for column in family if column.is_number]
        highest, are_many = max(tops, default=0), len(family) >= _MANY_ALIKE
        on_one_scale = sum(2 * top >= highest for top in tops)
        if (name or are_many) and 2 * on_one_scale > len(tops) and 4 * on_one_scale >= len(family):
            numbers |= {column.at for column in family if are_many or len(column.wholes) > 2}
    return numbers
