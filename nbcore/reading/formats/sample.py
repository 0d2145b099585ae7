"""The first rows of a delimited file, split one way: how well that fits, and how wide its table is."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile

from nbcore.reading.formats.splitting import Dialect, mark
from nbcore.reading.headings import LONGEST_HEADING, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.options import ReadOptions

SEPARATORS = {"\t": 1.0, ";": 0.02, "|": 0.01, ",": 0.0}
"""Each separator's bonus to its score. A tab is hardly ever in a text by chance."""
ROWS = 200
_LABEL_LENGTH = 60


@dataclass(frozen=True)
class Sample:
    dialect: Dialect
    rows: list[list[str]]
    is_standard: bool
    """Whether its quoting is valid CSV."""

    @classmethod
    def of(cls, head: str, dialect: Dialect, goes_on: bool) -> "Sample":
        marked, _ = mark(head, dialect, goes_on)
        if goes_on and not marked.text:
            return cls.of(head, dialect, False)
        return cls(dialect, [row for row in marked.rows()[:ROWS] if any(map(str.strip, row))], marked.is_standard)

    @cached_property
    def body(self) -> list[list[str]]:
        """The rows from the first with a separator, since titles have none."""
        return list(dropwhile(lambda row: len(row) < 2, self.rows))

    @cached_property
    def full(self) -> list[list[str]]:
        return [row for row in self.rows if len(row) > 1]

    @cached_property
    def evenness(self) -> float:
        """The share of the rows that have the commonest width."""
        return max(Counter(map(len, self.full)).values(), default=0) / max(1, len(self.body))

    @cached_property
    def header(self) -> list[str] | None:
        """The row that is clearly a header, if there is one."""
        usual, is_mostly_full = _commonest(map(len, self.full)), 2 * len(self.full) > len(self.body)
        candidates = [
            row
            for row in self.rows[:HEADER_WITHIN]
            if len(row) > 1 and (row is self.rows[0] or (is_mostly_full and not self.labels.intersection(row)))
            if not row[1].startswith(" ") or all(len(cell.split()) <= 3 for cell in row)  # not a sentence with commas
            if (names := sum(is_plain_heading(cell) for cell in row if cell not in self.labels)) > 1
            or (names and row is self.full[0] and row[1][:1] != " " and max(map(len, row)) < 30 and len(row) >= usual)
        ]
        return max(candidates, key=len, default=None)

    @cached_property
    def labels(self) -> frozenset[str]:
        ends = Counter(end for row in {*map(tuple, self.full)} for end in {row[0], row[-1]})
        return frozenset(end for end, count in ends.items() if count > 1 and 0 < len(end.strip()) <= _LABEL_LENGTH)

    @cached_property
    def label_end(self) -> int | None:
        """0 or -1, if that end of the rows looks like a label, and not like the start or end of a sentence."""
        variety = {}
        for end in (0, -1):
            values = [row[end].strip() for row in self.full]
            if values and all(len(value) <= _LABEL_LENGTH and not value.endswith((".", "!")) for value in values):
                are_few_words = len(values) <= 10 and not any(" " in value for value in values)
                if are_few_words or len(set(values)) <= 0.7 * len(values):
                    variety[end] = (len(set(values)) == 1, len(set(values)))
        return min(variety, key=variety.__getitem__, default=None)

    @property
    def has_classes(self) -> bool:
        return self.label_end is not None and len({row[self.label_end] for row in self.full} & self.labels) > 1

    @property
    def has_columns(self) -> bool:
        """Whether the cells are more than sentences that happen to break at the separator."""
        is_wide = self.evenness > 0.95 and len(self.full[-1]) > 2 and len(self.full) > 3
        return is_wide or bool(self.header) or self.label_end is not None

    @cached_property
    def tight_widths(self) -> list[int]:
        """The width of each full row, if a separator with a space after it is only punctuation."""
        return [1 + sum(not cell.startswith(" ") for cell in row[1:]) for row in self.full]

    @cached_property
    def is_spaced(self) -> bool:
        """Whether in most rows every separator could be punctuation."""
        return self.dialect.separator in (",", ";", ":") and 2 * self.tight_widths.count(1) >= len(self.full) > 0

    @cached_property
    def padded(self) -> bool:
        """Whether at least half of the rows end in a separator."""
        return sum(not row[-1].strip() for row in self.full) >= len(self.full) / 2

    @cached_property
    def has_row_names(self) -> bool:
        """R writes a header that is one cell short, because its first column of row numbers has no name."""
        header, *rows = self.body or [[]]
        numbers = {row[0] for row in rows if len(row) == len(header) + 1 and row[0].isdigit()}
        return len(numbers) == len(rows) > 2 and not any(row[-1][:1] in ("", " ") for row in rows)

    def is_table(self, labelled: bool) -> bool:
        """Whether the separator makes a table, and is not just something that the texts have in them."""
        if not self.full:
            return False
        is_tab, covered = self.dialect.separator == "\t", len(self.full) / len(self.body)
        if self.header or (is_tab and len(self.labels) > 1):
            return True
        if len(self.rows) - len(self.body) > min(len(self.body) - (not is_tab), 10):
            return False
        if is_tab:
            return covered >= 0.5 and any(sum(map(bool, map(str.strip, row))) > 1 or not row[-1] for row in self.full)
        if self.is_spaced:
            under_one_name = len(self.rows[0]) == 1 and is_plain_heading(self.rows[0][0].strip())
            return labelled and covered >= 0.9 and self.label_end is not None and not under_one_name
        is_even = max(self.evenness, self.tight_widths.count(_commonest(self.tight_widths)) / len(self.body)) >= 0.8
        return covered >= 0.6 and (is_even or self.label_end is not None)

    def score(self) -> float:
        """Among separators that each make a table, the better one has the higher score."""
        covered = len(self.full) / len(self.body)
        sense = 3 * bool(self.header) + 1.5 * self.has_classes - self.is_spaced
        is_valid = self.is_standard or not self.dialect.wraps
        return sense + 2 * covered + self.evenness / 2 + is_valid + SEPARATORS[self.dialect.separator]


def settled(sample: Sample, options: ReadOptions) -> Sample:
    """The sample, with its dialect complete."""
    width = _width(sample, options)
    dialect = replace(sample.dialect, width=width, text_column=_text_column(sample, width), labels=sample.labels)
    return replace(sample, dialect=dialect)


def _width(sample: Sample, options: ReadOptions) -> int:
    separator, full = sample.dialect.separator, sample.full
    if sample.has_row_names:
        return len(sample.body[0]) + 1
    if not full or (separator in (":", " - ") and not sample.header):
        return 2
    if options.header_row or (options.separator and sample.evenness == 1):
        return len(full[0])
    if sample.header:
        return len(sample.header)
    widths = sorted(map(len, full))
    if sample.is_spaced:
        # All that stands beside a label is its text, unless the rows are even or have figures in them.
        figures = sum(
            all(row[at:] and not any(map(str.isalpha, row[at])) for row in full) for at in range(1, widths[0] - 1)
        )
        is_numbered = all(row[0].isdigit() for row in full) and sample.label_end != 0
        if not figures and (sample.label_end == 0 or (sample.label_end == -1 and sample.evenness < 0.9)):
            return min(2 + is_numbered, widths[0])
        usual = widths[len(full) // 10]
    elif separator in "\t| ":
        usual = _commonest(widths)
    else:
        usual = _commonest(sample.tight_widths)
    if widths.count(usual) < 0.6 * len(full) and separator != "\t":
        usual = min(usual, widths[len(full) // 10])
    first = next(row for row in full if len(row) >= usual)
    could_be_header = first[0] not in sample.labels and all(
        len(cell) <= LONGEST_HEADING and not cell.startswith(" ") for cell in first
    )
    return max(2, len(first) if could_be_header and (len(full) > 5 or any(map(is_heading, first))) else usual)


def _text_column(sample: Sample, width: int) -> int:
    """The column that stray separators most likely belong to."""
    if width == 2 and sample.label_end is not None:
        return 1 + sample.label_end
    rows = [row for row in sample.full if row != sample.header]
    lengths: Counter[int] = Counter()
    for row in [row for row in rows if len(row) == width] or rows:
        for at, cell in enumerate(row):
            lengths[min(at, width - 1)] += len(cell) + 5 * cell.count(" ")
    return max(reversed(range(width)), key=lengths.__getitem__)


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], -width), default=1)
