"""What a column holds, judged from a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, islice
from random import Random
from typing import NamedTuple

from nbcore.reading.labels import split_labels
from nbcore.reading.table import Cell, Table, cell_text, label_texts


class Kind(Enum):
    EMPTY = auto()
    WHOLE_NUMBER = auto()
    NUMBER = auto()
    DATE = auto()
    YES_NO = auto()
    CODE = auto()
    """Ticket numbers, hashes, addresses and nested JSON."""
    WORDS = auto()


FIGURES = (Kind.WHOLE_NUMBER, Kind.NUMBER, Kind.DATE, Kind.YES_NO)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR = r"(?:19|20)\d\d"
_CLOCK = r"\d\d?:\d\d[\d:.,]*(?: ?[ap]m)?(?: ?(?:z|[a-z]{3,4}|[-+]\d[\d:]*))*"
_DAY = (
    rf"\d\d?(?:[-/]|\. ?)\d\d?(?:[-/]|\. ?)(?:\d\d){{1,2}}|(?:\d\d){{1,2}}[-/.]\d\d?[-/.]\d\d?"
    rf"|{_YEAR}(?:[-/][01]\d|[01]\d[0-3]\d|年\d+月(?:\d+日)?)|[01]?\d/{_YEAR}|{_MONTH}[- ]{_YEAR}"
    rf"|(?:[a-z]{{3,9}},? )?(?:\d\d?\.?[-/ ][^\W\d]{{3,9}}\.?[-/ ,]+(?:\d\d){{1,2}}"
    rf"|{_MONTH} +\d\d?(?:st|nd|rd|th)?,?(?: \d{{4}})?)"
)
_KINDS = re.compile(
    rf"(?P<DATE>(?:{_DAY})(?:[t ,]+{_CLOCK}(?: \d{{4}})?)?|{_CLOCK})"
    r"|(?P<WHOLE_NUMBER>[-+−]?\d+(?:\.0+)?)"
    r"|(?P<NUMBER>[-+−($€£]*(?:\d+(?:[.,]\d+| \d{3})*|\.\d+)(?:e[-+]?\d+)?[-)]? ?[%$€£]?)"
    r"|(?P<YES_NO>true|false)"
    r"|(?P<CODE>(?:https?://|www\.)\S+|[\w.+-]+@[\w.-]+|(?=\D*\d)[!-~]+|(?:\[?\{[\"']|\[\[|\[\]).*)",
    re.IGNORECASE | re.DOTALL,
)
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_SAMPLE = 1_000
_EXAMINED = 100
_ENOUGH = 50


def kind_of(value: str) -> Kind:
    """
    >>> [kind_of(value).name for value in ("12", "1,5", "2024-05-01 10:00", "INC-204", "hello")]
    ['WHOLE_NUMBER', 'NUMBER', 'DATE', 'CODE', 'WORDS']
    """
    if not value:
        return Kind.EMPTY
    match = _KINDS.fullmatch(value[:120])
    return Kind[match.lastgroup] if match and match.lastgroup else Kind.WORDS


class _Form(NamedTuple):
    kind: Kind
    has_capital: bool
    asks: bool
    is_long: bool


def form_of(value: str) -> _Form:
    """What a cell looks like."""
    return _Form(kind_of(value), value[:1].isupper(), value.endswith(("?", ":")), value.count(" ") > 3)


@dataclass(frozen=True)
class Profile:
    values: list[str]
    """The sample's cells that are not blank, as labels."""
    filled: float
    examined: list[str]
    """Fewer of them, as texts."""

    def with_first_labels(self) -> "Profile":
        """The column as it would be read for labels, with the first of each cell that lists several."""
        may_list = self.words <= 8 and (self.variety <= 0.9 or re.search(r"[;|,\[]", "".join(self.examined)))
        if not may_list or not (lists := split_labels(Counter(self.values))):
            return self
        firsts = [label for value in self.values for label in lists.get(value, [value])[:1]]
        return Profile(firsts, self.filled * len(firsts) / len(self.values), firsts[:: len(firsts) // _EXAMINED + 1])

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, ignoring case."""
        return Counter(map(str.lower, self.values))

    @cached_property
    def forms(self) -> Counter[_Form]:
        return Counter(map(form_of, self.examined))

    @cached_property
    def kind(self) -> Kind:
        kinds, size = Counter(form.kind for form in self.forms.elements()), len(self.examined)
        if kinds[Kind.WORDS] > 0.3 * size:
            return Kind.WORDS
        if kinds[Kind.NUMBER] > 0.1 * size and kinds[Kind.NUMBER] + kinds[Kind.WHOLE_NUMBER] > size / 2:
            return Kind.NUMBER
        return max(kinds, key=kinds.__getitem__, default=Kind.EMPTY)

    @cached_property
    def words(self) -> float:
        """The mean length of a filled cell, in words."""
        return sum(map(_words_in, self.examined)) / max(1, len(self.examined))

    @property
    def singles(self) -> int:
        """How many of the values occur only once."""
        return sum(count == 1 for count in self.counts.values())

    @property
    def variety(self) -> float:
        """The share of the values that are distinct."""
        return len(self.counts) / max(1, len(self.values))


class Profiles:
    """The profiles of a table's columns, from a given row down. Each is made once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.of = cache(partial(profile_of, table))


@lru_cache(maxsize=8)
def sample_rows(first: int, end: int, width: int) -> list[int]:
    """Rows from all over the table, since files are often sorted by class or alternate between classes."""
    size = max(_ENOUGH, min(_SAMPLE, 50 * _SAMPLE // width))
    rows = range(first, end)
    return list(rows) if len(rows) <= size else sorted(Random(0).sample(rows, size))


def profile_of(table: Table, index: int, first_row: int) -> Profile:
    column = table.columns[index]
    rows = sample_rows(first_row, table.height, table.width)
    cells = _filled(list(map(column.__getitem__, rows)))
    filled = len(cells) / max(1, len(rows))
    if len(cells) < _ENOUGH and len(rows) < table.height - first_row:
        # Too sparse for the sample to say much: a label column may have only a few labels so far.
        present = (cell for cell in islice(column, first_row, None) if cell is not None and cell != "")
        cells = _filled(list(islice(present, _SAMPLE)))
        filled = max(filled, len(cells) / table.height)
    if len(set(cells)) == 1 and len(rows) < table.height - first_row:
        cells += _filled(list(islice(dict.fromkeys(islice(column, first_row, None)), _ENOUGH)))  # a rare second class
    values = [label.strip()[:200] for label in label_texts(cells)]
    return Profile(values, filled, [cell_text(cell).strip()[:2000] for cell in cells[:: len(cells) // _EXAMINED + 1]])


def _filled(cells: list[Cell]) -> list[Cell]:
    return list(compress(cells, map(str.strip, label_texts(cells))))


def _words_in(text: str) -> float:
    unspaced = 0 if text.isascii() else len(_UNSPACED.findall(text))
    return max(len(text.split()), unspaced / 2, len(text) / 15)
