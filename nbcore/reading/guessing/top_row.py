"""The odds that a row near the top of a table is a header.

It is a small Naive Bayes. Each cell multiplies the odds by how much likelier the cell is as a
column's name than as one of the cells below it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from math import prod

from nbcore.reading.guessing.profiles import FIGURES, Kind, Profile, Profiles, form_of, kind_of, sample_rows
from nbcore.reading.headings import Hint, hint_of, is_heading, is_plain_heading

_USUAL_NAME = 1000
# No cell counts for more than this, and texts for less, since they vary by nature.
_ODDEST_CELL, _ODDEST_TEXT = 200, 15
COLUMNS_WEIGHED = 50
_PLACEHOLDER = re.compile(r"(?i)n/?a|nan|none|null|tbd|unknown|[-?]+")
_DECLARATION = re.compile(
    r'string|text|discrete|continuous|time|meta|class|ignore|weight|[cdimst]|.*\w=\w+|\{"ImportId".*'
)


@dataclass(frozen=True)
class TopRow:
    """A row, with each cell beside the profile of the cells below it."""

    at: int
    cells: list[tuple[str, Profile]]
    copies: int
    """How often the whole row comes again, as a header does in files that were joined."""

    @classmethod
    def of(cls, profiles: Profiles, at: int, data_from: int) -> "TopRow":
        table = profiles.table
        others = sample_rows(data_from, table.height, table.width)
        for column in table.columns[:COLUMNS_WEIGHED]:
            same = (column[at], f"\ufeff{column[at]}")
            others = [other for other in others if column[other] in same]
        cells = table.row_text(at)[:COLUMNS_WEIGHED]
        may_be_header = 10 * len(others) < min(table.height, 1000) or any(map(is_plain_heading, cells))
        pairs = [(cell, profiles.of(column, data_from)) for column, cell in enumerate(cells)]
        return cls(at, pairs, len(others) if may_be_header else others.count(at))

    @property
    def names(self) -> list[str]:
        return [cell for cell, _ in self.cells if cell]

    @property
    def usual_names(self) -> int:
        return sum(map(is_plain_heading, self.names))

    @property
    def is_declaration(self) -> bool:
        """Under the names, Qualtrics has a row of ids, and Orange rows of types, or lists of values, and roles."""
        words = [cell for cell, below in self.cells if cell and not set(cell.lower().split()) <= below.counts.keys()]
        is_marked = len(words) > 1 or words in (["class"], ["meta"], ["string"])
        return is_marked and all(map(_DECLARATION.fullmatch, words)) and not self.is_data

    def recurs(self, cell: str, below: Profile) -> bool:
        """Whether a cell comes again in its column, as labels do."""
        return below.counts[cell[:200].lower()] > self.copies

    @property
    def is_data(self) -> bool:
        """Whether more of its cells are like the cells below than unlike them."""
        typical = [
            self.recurs(cell, below) if below.kind not in FIGURES else kind_of(cell) in FIGURES
            for cell, below in self.cells
            if cell and (below.kind in FIGURES or below.variety < 0.9)
        ]
        return 2 * sum(typical) > len(typical)

    @cached_property
    def odds(self) -> float:
        if not any(below.values for _, below in self.cells):
            return _USUAL_NAME * all(map(is_heading, self.names))
        if self._numbers_the_columns:
            return _USUAL_NAME
        return prod(
            self._as_name(at, cell, below) * _oddness(cell, below, self.recurs(cell, below))
            for at, (cell, below) in enumerate(self.cells)
            if below.values
        )

    @property
    def _numbers_the_columns(self) -> bool:
        """pandas heads nameless columns 0, 1, 2 and so on, perhaps beside a label that has a name."""
        figures = [cell for cell in self.names if kind_of(cell) in FIGURES]
        counts_up = len(figures) > max(3, len(self.names) - 3) and figures == list(map(str, range(len(figures))))
        return counts_up and not all(self.recurs(cell, below) for cell, below in self.cells)

    def _as_name(self, at: int, cell: str, below: Profile) -> float:
        if cell in (str(at), str(at - 1)) and below.kind is Kind.WORDS and len(self.names) > 1:
            return _USUAL_NAME if all(map(str.isdigit, self.names)) else 0.01  # pandas numbers nameless columns
        if self._is_usual_name(cell, below):
            return _USUAL_NAME
        is_one_more_letter = len(cell) == 1 and below.kind not in FIGURES and all(len(v) == 1 for v in below.counts)
        if kind_of(cell) in FIGURES or is_one_more_letter:
            return 0.01
        if cell.endswith((".", "!")):
            return 0.005
        if len(cell.split()) > 4 and below.words > 3 and not self._asks(cell, below):
            return 0.2 if self._has_new_form else 0.02
        return 5 if is_plain_heading(cell) else 1

    def _asks(self, cell: str, below: Profile) -> bool:
        """Whether a cell is a survey's question: it ends as one, and so do the other names or few of the texts."""
        is_rare = 5 * below.forms[form_of(cell)] < below.forms.total()
        return cell.endswith(("?", ":")) and (is_rare or all(name.endswith("?") for name in self.names))

    @property
    def _has_new_form(self) -> bool:
        """Whether a cell above figures or labels looks like none of them. Then a long cell beside it may be a name."""
        regular = ((cell, below) for cell, below in self.cells if below.kind in FIGURES or below.variety < 0.5)
        return any(cell and below.values and not below.forms[form_of(cell)] for cell, below in regular)

    def _is_usual_name(self, cell: str, below: Profile) -> bool:
        """Above short labels `question` is a label, and above words `price` is."""
        if not (is_plain_heading(cell) or (is_heading(cell) and cell.isidentifier() and "_" in cell)):
            return False
        hint = hint_of(cell)
        if hint in (Hint.TEXT, Hint.TITLE):
            return below.words >= max(each.words for _, each in self.cells)
        if hint is Hint.LABEL:
            return not self.recurs(cell, below) and (
                len(cell) > 1 or any(len(v) > 1 or v.isdigit() for v in below.counts)
            )
        return len(self.cells) == 1 or (hint is Hint.BOOKKEEPING and below.kind is not Kind.WORDS)


def _oddness(cell: str, below: Profile, recurs: bool) -> float:
    """One over the chance of such a cell in the column, going by its form, and by its length or its being new."""
    size = len(below.values)
    if below.kind in FIGURES and _PLACEHOLDER.fullmatch(cell):
        return 1
    if not cell:
        return 10 if below.kind in FIGURES and below.filled == 1 else 1
    if recurs:
        return 0.03
    form = (1 + size) / (1 + below.forms[form_of(cell)] * size / below.forms.total())
    if below.kind in FIGURES:
        return 1 if kind_of(cell) in FIGURES else min(form**2, _ODDEST_CELL)  # even a few figures set a rule
    if below.kind is Kind.CODE and below.variety > 0.9:
        return min(form, _ODDEST_CELL)
    # Good-Turing: new values turn up about as often as there are values seen once.
    novelty = (1 + size) / (1 + below.singles)
    if novelty > 2:
        return min(form * novelty, _ODDEST_CELL) if len(below.counts) > 1 else 1
    shortness = (1 + size) / (1 + sum(len(value) <= len(cell) for value in below.values))
    return min(form * shortness, _ODDEST_TEXT)
