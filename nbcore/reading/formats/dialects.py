"""Working out a delimited file's separator and quoting from its first lines."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, islice
from statistics import mean

from nbcore.reading.formats.splitting import Dialect, Quoting, split_carefully
from nbcore.reading.headings import LONGEST_HEADING, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions

_SEPARATORS = {"\t": 1.0, ";": 0.02, "|": 0.01, ",": 0.0, ":": -1.0, " ": -2.0}
"""Each separator's bonus to its score. A tab is hardly ever in a text by chance, and a colon usually is."""
_ROWS = 200
_LABEL_LENGTH = 40
PREAMBLE = re.compile(r"#(\s|$)|//|```|sep=.$|\s*$")


@dataclass(frozen=True)
class Sample:
    """The first rows of a file, split one way."""

    dialect: Dialect
    rows: list[list[str]]
    quoting: Counter[Quoting]

    @classmethod
    def of(cls, lines: list[str], dialect: Dialect) -> "Sample":
        split = list(islice(split_carefully(deque(lines), iter(()), dialect), _ROWS))
        rows = [cells for cells, _, _ in split if any(map(str.strip, cells))]
        return cls(dialect, rows, Counter(quoting for _, _, quoting in split))

    @cached_property
    def body(self) -> list[list[str]]:
        """The rows from the first with a separator, since titles have none."""
        return list(dropwhile(lambda row: len(row) < 2, self.rows))

    @cached_property
    def full(self) -> list[list[str]]:
        return [row for row in self.rows if len(row) > 1]

    @cached_property
    def header(self) -> list[str] | None:
        """The row that is clearly a header, if there is one."""
        usual = _commonest(map(len, self.full))
        candidates = [
            row
            for at, row in enumerate(self.full[:HEADER_WITHIN])
            if (names := sum(map(is_plain_heading, row))) > 1
            or (names and at == 0 and row[1][:1] != " " and max(map(len, row)) < 30 and len(row) >= usual)
            if self.rows.index(row) < HEADER_WITHIN and not self.labels.intersection(row)
        ]
        return max(candidates, key=len, default=None)

    @cached_property
    def labels(self) -> frozenset[str]:
        ends = Counter(end for row in {*map(tuple, self.full)} for end in {row[0], row[-1]})
        return frozenset(end for end, count in ends.items() if count > 1 and 0 < len(end.strip()) <= _LABEL_LENGTH)

    @cached_property
    def punctuation(self) -> float:
        """The share of rows in which every separator could be punctuation, because a space follows it."""
        if self.dialect.separator in "\t| " or not self.full:
            return 0
        return mean(all(cell.startswith(" ") for cell in row[1:]) for row in self.full)

    @cached_property
    def padded(self) -> bool:
        """Whether at least half of the rows end in a separator."""
        return sum(not row[-1].strip() for row in self.full) >= len(self.full) / 2

    def has_labels(self) -> bool:
        """Whether one end of the rows looks like a label, not like the start or end of a sentence."""
        for end in (0, -1):
            values = [row[end].strip() for row in self.full]
            words = mean(len(value.split()) for value in values)
            if all(len(value) <= _LABEL_LENGTH and not value.endswith((".", "!")) for value in values) and (
                len(set(values)) <= 0.7 * len(values) or (words <= 1 and len(values) <= 10)
            ):
                return True
        return False

    def score(self, labelled: bool) -> float | None:
        """How well this separator fits; None if it doesn't."""
        separator = self.dialect.separator
        if not self.full:
            return None
        covered = len(self.full) / len(self.body)
        regular = Counter(map(len, self.full)).most_common(1)[0][1] / len(self.body)
        if separator == " ":
            fits = labelled and len(self.full) == len(self.rows) and self._starts_with_typed_labels()
        elif separator == ":":
            fits = labelled and covered == self.punctuation == 1 and self._starts_with_named_labels()
        elif self.header or (separator == "\t" and len(self.labels) > 1):
            fits = True
        elif len(self.rows) - len(self.body) > min(len(self.body) - (separator != "\t"), 10):
            fits = False
        elif separator == "\t":
            fits = covered >= 0.5 and any(sum(map(bool, map(str.strip, row))) > 1 or row[-1] == "" for row in self.full)
        elif self.punctuation < 0.5:
            starts_with_ids = covered >= 0.95 and all(row[0].isascii() and " " not in row[0] for row in self.full)
            fits = covered >= 0.6 and (regular >= 0.8 or self.has_labels() or starts_with_ids)
        else:
            fits = labelled and covered >= 0.9 and self.has_labels() and not is_plain_heading(self.rows[0][0].strip())
        if not fits:
            return None
        misquoted = (self.quoting[Quoting.BROKEN] + self.quoting[Quoting.LITERAL] / 2) / len(self.rows)
        named = 3 * bool(self.header and separator not in " :")
        return named + 2 * covered + regular / 2 - self.punctuation - misquoted + _SEPARATORS[separator]

    def _starts_with_named_labels(self) -> bool:
        """Whether most rows start with a label that recurs, and the others with a single word."""
        starts = [row[0] for row in self.rows]
        once = [start for start in starts if start not in self.labels]
        return len(set(starts)) > 1 and 2 * len(once) < len(starts) and all(map(str.isalnum, once))

    def _starts_with_typed_labels(self) -> bool:
        """Whether rows start with a recurring digit, sign or capital, or with a word and two or more spaces."""
        starts = {row[0] for row in self.rows}
        if all(row[0] and not row[1] for row in self.rows):
            return len(starts) > 1 and not any(start.endswith((".", ")")) for start in starts)
        return 1 < len(starts) < len(self.rows) and all(re.fullmatch(r"[-+]?\d|[-+A-HJ-Z]", each) for each in starts)

    def width(self) -> int:
        """How many cells a row should have. A row with more has separators inside its text."""
        separator = self.dialect.separator
        if not self.full or separator in (" ", ":"):
            return 2 if separator else 1
        if self.header:
            return len(self.header)
        if separator in "\t|":
            usual = _commonest(map(len, self.full))
        elif self.punctuation < 0.5:
            usual = _commonest(1 + sum(not cell.startswith(" ") for cell in row[1:]) for row in self.full)
        else:
            usual = sorted(map(len, self.full))[len(self.full) // 10]
        widths = Counter(map(len, self.full))
        if widths[usual] < 0.6 * len(self.full) and separator != "\t":
            usual = min(usual, sorted(widths.elements())[len(self.full) // 10])
        first = next(row for row in self.full if len(row) >= usual)
        could_be_header = first[0] not in self.labels and all(
            len(cell) <= LONGEST_HEADING and not cell.startswith(" ") for cell in first
        )
        return max(2, len(first) if could_be_header and (len(self.full) > 5 or any(map(is_heading, first))) else usual)


def guess_dialect(text: Text, options: ReadOptions) -> Sample:
    head = text.head
    declared = re.match(r'"?sep=([^\n"\'])"?[,;\t]*\n', head)
    lines = list(dropwhile(PREAMBLE.match, head.split("\n")[bool(declared) :])) or head.split("\n")
    separator = options.separator if options.separator is not None else declared[1] if declared else None
    if separator is None:
        samples: list[tuple[float, Sample]] = []
        for each in _SEPARATORS:
            # Colons and spaces are a last resort.
            if each in head and not (samples and each in ": "):
                sample = _with_best_quoting(lines, each, options.quote)
                if (score := sample.score(options.labelled)) is not None:
                    samples.append((score, sample))
        sample = (
            max(samples, key=lambda scored: scored[0])[1] if samples else _with_best_quoting(lines, "", options.quote)
        )
    else:
        sample = _with_best_quoting(lines, separator, options.quote)
    dialect = replace(sample.dialect, width=sample.width(), labels=sample.labels)
    sample = Sample.of(lines, dialect)
    return Sample.of(lines, _settle_quoting(sample, text.name, options))


def _with_best_quoting(lines: list[str], separator: str, quote: str | None) -> Sample:
    best = Sample.of(lines, Dialect(separator, '"' if quote is None else quote))
    text = "\n".join(lines[:_ROWS])
    others = []
    if quote is None and separator and (f"{separator}'" in text or "\n'" in text):
        others.append(replace(best.dialect, quote="'"))
    if quote != "" and '\\"' in text and separator != "\\":
        others.append(replace(best.dialect, backslashes=True))
    if quote != "" and separator.strip() and f'{separator} "' in text and best.full and best.full[0][1][:1] == " ":
        others.append(replace(best.dialect, spaced=True))
    for dialect in others:
        if _quoting_score(other := Sample.of(lines, dialect)) + dialect.spaced > max(0, _quoting_score(best)):
            best = other
    return best


def _quoting_score(sample: Sample) -> int:
    """The number of rows that are well quoted in this dialect, less the number that are not."""
    counts = sample.quoting
    optional = counts[Quoting.OPTIONAL] if counts[Quoting.OPTIONAL] >= len(sample.rows) / 2 else 0
    return counts[Quoting.NEEDED] + optional - counts[Quoting.BROKEN] - counts[Quoting.LITERAL]


def _settle_quoting(sample: Sample, name: str, options: ReadOptions) -> Dialect:
    dialect, counts = sample.dialect, sample.quoting
    if options.quote is not None:
        return replace(dialect, trusted=True)
    stray = counts[Quoting.BROKEN] + counts[Quoting.LITERAL]
    if dialect.separator:
        return replace(
            dialect, trusted=_quoting_score(sample) > 0 or (dialect.unwraps and counts[Quoting.OPTIONAL] > stray)
        )
    # In a file of plain lines two quotes may pair up by chance, so quotes wrap cells only if it looks like CSV.
    is_table = name.lower().endswith(".csv") or any(is_plain_heading(row[0]) for row in sample.rows[:1])
    if (is_table and stray <= counts[Quoting.NEEDED] + counts[Quoting.OPTIONAL]) or (
        not stray and _quoting_score(sample) > 1
    ):
        return replace(dialect, trusted=True)
    return replace(dialect, quote="")


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], -width), default=1)
