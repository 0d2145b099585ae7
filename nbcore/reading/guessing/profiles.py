"""What a column holds, judged from a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from random import Random

from nbcore.reading.table import Table, cell_text, label_text


class Kind(Enum):
    EMPTY = auto()
    WHOLE_NUMBER = auto()
    NUMBER = auto()
    DATE = auto()
    YES_NO = auto()
    CODE = auto()
    """Ticket numbers, hashes, addresses and nested JSON."""
    WORDS = auto()


_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CLOCK = r"\d\d?:\d\d[\d:.,]*(?: ?[ap]m)?(?: ?(?:z|[a-z]{3,4}|[-+]\d[\d:]*))*"
_DAY = (
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d{{4}}年\d+月\d+日|(?:[a-z]{{3,9}},? )?"
    rf"(?:\d\d?[-/ ]{_MONTH}[-/ ,]+\d{{2,4}}|{_MONTH} +\d\d?(?:st|nd|rd|th)?,?(?: \d{{4}})?)"
)
_KINDS = re.compile(
    r"(?P<WHOLE_NUMBER>[-+−]?\d+(?:\.0+)?)"
    rf"|(?P<DATE>(?:{_DAY})(?:[t ,]+{_CLOCK}(?: \d{{4}})?)?|{_CLOCK})"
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


@dataclass(frozen=True)
class Profile:
    values: list[str]
    """The sample's cells that are not blank, as labels."""
    counts: Counter[str]
    """How often each value occurs, ignoring case."""
    filled: float
    kind: Kind
    words: float
    """The mean length of a filled cell, in words."""

    @property
    def variety(self) -> float:
        """The share of the values that are distinct."""
        return len(self.counts) / max(1, len(self.values))


@lru_cache(maxsize=8)
def sample_rows(first: int, end: int, width: int) -> list[int]:
    """Rows from all over the table, since files are often sorted by class or alternate between classes."""
    size = max(_ENOUGH, min(_SAMPLE, 50 * _SAMPLE // width))
    rows = range(first, end)
    return list(rows) if len(rows) <= size else sorted(Random(0).sample(rows, size))


def profile_of(table: Table, index: int, first_row: int) -> Profile:
    column = table.columns[index]
    rows = sample_rows(first_row, table.height, table.width)
    cells = [cell for cell in map(column.__getitem__, rows) if cell_text(cell).strip()]
    filled = len(cells) / max(1, len(rows))
    if len(cells) < _ENOUGH and len(rows) < table.height - first_row:
        # Too sparse for the sample to say much: a label column may have only a few labels so far.
        present = (cell for cell in islice(column, first_row, None) if cell is not None and cell != "")
        cells = [cell for cell in islice(present, _SAMPLE) if cell_text(cell).strip()]
        filled = max(filled, len(cells) / table.height)
    values = [label_text(cell).strip()[:200] for cell in cells]
    examined = [cell_text(cell).strip()[:2000] for cell in cells[:: len(cells) // _EXAMINED + 1]]
    words = sum(map(_words_in, examined)) / max(1, len(examined))
    return Profile(values, Counter(map(str.lower, values)), filled, _usual_kind(examined), words)


def _words_in(text: str) -> float:
    unspaced = 0 if text.isascii() else len(_UNSPACED.findall(text))
    return max(len(text.split()), unspaced / 2, len(text) / 15)


def _usual_kind(values: list[str]) -> Kind:
    kinds = Counter(map(kind_of, values))
    if not values:
        return Kind.EMPTY
    if kinds[Kind.WORDS] > 0.3 * len(values):
        return Kind.WORDS
    if kinds[Kind.NUMBER] > 0.1 * len(values) and kinds[Kind.NUMBER] + kinds[Kind.WHOLE_NUMBER] > len(values) / 2:
        return Kind.NUMBER
    return kinds.most_common(1)[0][0]
