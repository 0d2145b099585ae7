"""Working out a delimited file's separator, quoting and width from its first lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile

from nbcore.reading.formats.label_words import find_label_word, has_labels_before_colons
from nbcore.reading.formats.splitting import Dialect, mark
from nbcore.reading.headings import LONGEST_HEADING, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.opening import Text
from nbcore.reading.options import Answer, Question, ReadOptions

_SEPARATORS = {"\t": 1.0, ";": 0.02, "|": 0.01, ",": 0.0}
"""Each separator's bonus to its score. A tab is hardly ever in a text by chance."""
_RARE_SEPARATORS = "@~^#"
_ROWS = 200
_LABEL_LENGTH = 60
_BARE_QUOTE = r'"(?<=[ \w]")[ \w]'
PREAMBLE = re.compile(r"#(\s|$)|//|```|sep=.$|\s*$")

_LIST_OR_TABLE = Question(
    "Every row is a label and the same number of words, with commas between them.",
    Answer("the words are one text", {"label_first": True}, "--label-first"),
    Answer("each is a column", {"separator": ","}, "--separator comma"),
)


@dataclass(frozen=True)
class Sample:
    """The first rows of a file, split one way."""

    dialect: Dialect
    rows: list[list[str]]
    is_standard: bool
    """Whether its quoting is valid CSV."""

    @classmethod
    def of(cls, head: str, dialect: Dialect, goes_on: bool) -> "Sample":
        marked, _ = mark(head, dialect, goes_on)
        if goes_on and not marked.text:
            return cls.of(head, dialect, False)
        return cls(dialect, [row for row in marked.rows()[:_ROWS] if any(map(str.strip, row))], marked.is_standard)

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
        return sense + 2 * covered + self.evenness / 2 + is_valid + _SEPARATORS[self.dialect.separator]


def guess_dialect(text: Text, options: ReadOptions) -> tuple[Sample, Question | None]:
    lines = text.head.split("\n", 2 * _ROWS)
    goes_on = len(lines) > 2 * _ROWS or len(text.head) > 90_000
    declared = re.fullmatch(r'"?sep=([^"\'])"?[,;\t]*', lines[0])
    separator = declared[1] if declared and options.separator is None else options.separator
    # Above a header that the user has pointed at, nothing counts.
    lines = lines[max(bool(declared), (options.header_row or 1) - 1) : 2 * _ROWS] or lines[: 2 * _ROWS]
    head = "\n".join(list(dropwhile(PREAMBLE.match, lines)) or lines)
    filled = [line for line in head.split("\n") if line.strip()]

    def split(separator: str) -> Sample:
        return _best_quoting(text, head, goes_on, separator, options.quote)

    if separator not in (None, " ", ""):
        return _settled(split(separator or ""), options), None
    if separator is None:
        samples = [split(each) for each in _SEPARATORS if each in head]
        if tables := [sample for sample in samples if sample.is_table(options.labelled)]:
            best = _settled(max(tables, key=Sample.score), options)
            is_open = best.is_spaced and not best.header and best.dialect.width == 2 < len(best.full[0])
            return best, _LIST_OR_TABLE if is_open and best.evenness == 1 and len(best.full) > 3 else None
        if options.labelled and has_labels_before_colons(text, filled):
            return _settled(Sample.of(head, Dialect(":", ""), False), options), None
        for sample in map(split, (each for each in _RARE_SEPARATORS if options.labelled and each in head)):
            if len(sample.full) == len(sample.rows) > 3 and (sample.header or sample.has_classes):
                return _settled(sample, options), None
    if separator != "":
        if columns := _in_columns(head, split(" ") if '"' in head else None):
            return _settled(columns, options), None
        if options.labelled or separator:
            dialect, question = find_label_word(text, filled, is_certain=bool(separator))
            if dialect:
                return Sample(dialect, [line.split(" ", 1) for line in filled], True), question
    return _plain_lines(split(""), text, head, options), None


def _best_quoting(text: Text, head: str, goes_on: bool, separator: str, quote: str | None) -> Sample:
    lines = head.count("\n") + 1
    spaced = separator in (",", ";", "|") and head.count(f"{separator} ") > 0.7 * head.count(separator)
    dialect = Dialect(separator, '"' if quote is None else quote, spaced=spaced)
    if separator == "\t" and quote is None and head.count('\t"') + head.count('\n"') < 0.9 * lines:
        # No CSV writer leaves a single quote in mid-text.
        is_plain = re.search(_BARE_QUOTE, head) or (
            b'"' in text.content and re.search(_BARE_QUOTE.encode(), text.content)
        )
        dialect = replace(dialect, wraps=not is_plain)
    best = Sample.of(head, dialect, goes_on)
    if quote is None and separator.strip(" ") and re.search(f"'(?<![^{re.escape(separator)}\n]')", head):
        wrapped = sum(any(len(cell) > 1 and cell[0] == cell[-1] == "'" for cell in row) for row in best.rows)
        single = Sample.of(head, replace(dialect, quote="'", wraps=True), goes_on)
        is_csv = best.is_standard and '"' in head
        if not is_csv and (single.evenness > best.evenness or 2 * wrapped > len(best.rows)):
            return single
    return best


def _in_columns(head: str, quoted: Sample | None) -> Sample | None:
    """A table with spaces between its columns: its texts are quoted, or the columns are set well apart."""
    if quoted and len(quoted.full) > 1 and (quoted.evenness == 1 or quoted.has_row_names):
        has_quoted_texts = 2 * sum(" " in "".join(row) for row in quoted.full) >= len(quoted.full)
        if has_quoted_texts and quoted.has_columns:
            return quoted
    if "  " in head:
        aligned = Sample.of(head, Dialect(" ", "", aligned=True), False)
        if len(aligned.full) == len(aligned.rows) > 1 and aligned.has_columns:
            return None if any(row[0].endswith((".", ")")) and len(row[0]) < 6 for row in aligned.full) else aligned
    return None


def _plain_lines(sample: Sample, text: Text, head: str, options: ReadOptions) -> Sample:
    """In a file of plain lines two quotes may pair up by chance, so quotes wrap cells only if it looks like CSV."""
    is_table = text.name.lower().endswith(".csv") or any(is_plain_heading(row[0]) for row in sample.rows[:1])
    needs_quotes = sample.is_standard and len(re.findall(r'(?m)^".*(,|"").*"$', head)) > 1
    if options.quote is not None or is_table or needs_quotes:
        return sample
    return replace(sample, dialect=Dialect("", ""))


def _settled(sample: Sample, options: ReadOptions) -> Sample:
    """The sample, with its dialect complete."""
    width = _width(sample, options)
    dialect = replace(sample.dialect, width=width, text_column=_text_column(sample, width), labels=sample.labels)
    return replace(sample, dialect=dialect)


def _width(sample: Sample, options: ReadOptions) -> int:
    separator, full = sample.dialect.separator, sample.full
    if sample.has_row_names:
        return len(sample.body[0]) + 1
    if not full or (separator == ":" and not sample.header):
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
