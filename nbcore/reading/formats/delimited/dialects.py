"""Guessing how delimited text is written, from its first lines."""

import re
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, islice
from statistics import mean

from nbcore.reading.formats.delimited.splitting import Dialect, Quoting, split_carefully
from nbcore.reading.layout.name_hints import LONGEST_HEADING, is_heading, is_plain_heading
from nbcore.reading.limits import HEADER_WITHIN
from nbcore.reading.options import ReadOptions

_SEPARATORS = {"\t": 1.0, ";": 0.02, "|": 0.01, ",": 0.0, ":": -1.0, " ": -2.0}
"""With the head start that each gets: a tab is hardly ever there by chance, and a colon mostly is."""
_ROWS = 200
_LABEL_LENGTH = 40
PREAMBLE = re.compile(r"#(\s|$)|//|```|sep=.$|\s*$")


@dataclass(frozen=True)
class Trial:
    """The first rows of a file, split one way."""

    dialect: Dialect
    rows: list[list[str]]
    quoting: Counter[Quoting]

    @classmethod
    def of(cls, lines: list[str], dialect: Dialect) -> "Trial":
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
        """A row that is plainly column names."""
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
    def prose(self) -> float:
        """The share of rows in which every separator could be punctuation, because a space follows it."""
        if self.dialect.separator in "\t| " or not self.full:
            return 0
        return mean(all(cell.startswith(" ") for cell in row[1:]) for row in self.full)

    @cached_property
    def padded(self) -> bool:
        """Whether rows make a habit of ending in a separator."""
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
            fits = labelled and covered == self.prose == 1 and self._starts_with_named_labels()
        elif self.header or (separator == "\t" and len(self.labels) > 1):
            fits = True
        elif len(self.rows) - len(self.body) > min(len(self.body) - (separator != "\t"), 10):
            fits = False
        elif separator == "\t":
            fits = covered >= 0.5 and any(sum(map(bool, map(str.strip, row))) > 1 or row[-1] == "" for row in self.full)
        elif self.prose < 0.5:
            starts_with_ids = covered >= 0.95 and all(row[0].isascii() and " " not in row[0] for row in self.full)
            fits = covered >= 0.6 and (regular >= 0.8 or self.has_labels() or starts_with_ids)
        else:
            fits = labelled and covered >= 0.9 and self.has_labels() and not is_plain_heading(self.rows[0][0].strip())
        if not fits:
            return None
        misquoted = (self.quoting[Quoting.BROKEN] + self.quoting[Quoting.LITERAL] / 2) / len(self.rows)
        named = 3 * bool(self.header and separator not in " :")
        return named + 2 * covered + regular / 2 - self.prose - misquoted + _SEPARATORS[separator]

    def _starts_with_named_labels(self) -> bool:
        """Most rows start with a label that recurs, and the others with a single word."""
        starts = [row[0] for row in self.rows]
        once = [start for start in starts if start not in self.labels]
        return len(set(starts)) > 1 and 2 * len(once) < len(starts) and all(map(str.isalnum, once))

    def _starts_with_typed_labels(self) -> bool:
        """A digit, sign or capital that recurs, or any word followed by the spaces that a tab became."""
        starts = {row[0] for row in self.rows}
        if all(row[0] and not row[1] for row in self.rows):
            return len(starts) > 1 and not any(start.endswith((".", ")")) for start in starts)
        return 1 < len(starts) < len(self.rows) and all(re.fullmatch(r"[-+]?\d|[-+A-HJ-Z]", each) for each in starts)

    def width(self) -> int:
        """How many cells a row should have. More are separators that belong to the text."""
        separator = self.dialect.separator
        if not self.full or separator in (" ", ":"):
            return 2 if separator else 1
        if self.header:
            return len(self.header)
        if separator in "\t|":
            usual = _commonest(map(len, self.full))
        elif self.prose < 0.5:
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


def guess_dialect(head: str, name: str, options: ReadOptions) -> Trial:
    declared = re.match(r'"?sep=([^\n"\'])"?[,;\t]*\n', head)
    lines = list(dropwhile(PREAMBLE.match, head.split("\n")[bool(declared) :])) or head.split("\n")
    separator = options.separator if options.separator is not None else declared[1] if declared else None
    if separator is None:
        trials: list[tuple[float, Trial]] = []
        for each in _SEPARATORS:
            # Colons and spaces are a last resort.
            if each in head and not (trials and each in ": "):
                trial = _with_best_quoting(lines, each, options.quote)
                if (score := trial.score(options.labelled)) is not None:
                    trials.append((score, trial))
        trial = max(trials, key=lambda scored: scored[0])[1] if trials else _with_best_quoting(lines, "", options.quote)
    else:
        trial = _with_best_quoting(lines, separator, options.quote)
    dialect = replace(trial.dialect, width=trial.width(), labels=trial.labels)
    trial = Trial.of(lines, dialect)
    return Trial.of(lines, _with_trust(trial, name, options))


def _with_best_quoting(lines: list[str], separator: str, quote: str | None) -> Trial:
    best = Trial.of(lines, Dialect(separator, '"' if quote is None else quote))
    text = "\n".join(lines[:_ROWS])
    others = []
    if quote is None and separator and (f"{separator}'" in text or "\n'" in text):
        others.append(replace(best.dialect, quote="'"))
    if quote != "" and '\\"' in text and separator != "\\":
        others.append(replace(best.dialect, backslashes=True))
    if quote != "" and separator.strip() and f'{separator} "' in text and best.full and best.full[0][1][:1] == " ":
        others.append(replace(best.dialect, spaced=True))
    for dialect in others:
        if _merit(other := Trial.of(lines, dialect)) + dialect.spaced > max(0, _merit(best)):
            best = other
    return best


def _merit(trial: Trial) -> int:
    """Rows that this quoting explains, less those that it trips over."""
    counts = trial.quoting
    optional = counts[Quoting.OPTIONAL] if counts[Quoting.OPTIONAL] >= len(trial.rows) / 2 else 0
    return counts[Quoting.NEEDED] + optional - counts[Quoting.BROKEN] - counts[Quoting.LITERAL]


def _with_trust(trial: Trial, name: str, options: ReadOptions) -> Dialect:
    dialect, counts = trial.dialect, trial.quoting
    if options.quote is not None:
        return replace(dialect, trusted=True)
    stray = counts[Quoting.BROKEN] + counts[Quoting.LITERAL]
    if dialect.separator:
        return replace(dialect, trusted=_merit(trial) > 0 or (dialect.unwraps and counts[Quoting.OPTIONAL] > stray))
    # With one cell a line nothing shows that two quotes pair up by chance, so they count only in a real CSV file.
    is_table = name.lower().endswith(".csv") or any(is_plain_heading(row[0]) for row in trial.rows[:1])
    if (is_table and stray <= counts[Quoting.NEEDED] + counts[Quoting.OPTIONAL]) or (not stray and _merit(trial) > 1):
        return replace(dialect, trusted=True)
    return replace(dialect, quote="")


def _commonest(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], -width), default=1)
