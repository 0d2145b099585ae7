"""Text with a row on each line and a separator between cells: CSV, TSV and cells pasted from a spreadsheet."""

import re
from array import array
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from nbcore.progress import Job, Progress
from nbcore.reading.decoding import Text
from nbcore.reading.dialects import Trial, guess_dialect
from nbcore.reading.limits import MAX_CELLS, check_shape
from nbcore.reading.options import ReadOptions
from nbcore.reading.splitting import Dialect, Quoting, split_carefully, split_quickly
from nbcore.reading.table import Table
from nbcore.reading.wording import counted, on_lines

_BARE_QUOTE = re.compile(rb'"(?<=[ \w]")[ \w]')


def read_delimited(text: Text, name: str, options: ReadOptions) -> Job[Table]:
    trial = guess_dialect(text.head(), name, options)
    dialect = trial.dialect
    if not dialect.unwraps and not text.encoding.startswith(("utf-16", "utf-32")):
        dialect = replace(dialect, has_bare_quotes=b'"' in text.content and bool(_BARE_QUOTE.search(text.content)))
    row_names = _has_row_names(trial)
    width, text_column = dialect.width + row_names, _longest_column(trial) + row_names
    starts = array("I")
    table = Table(lines=starts, separator=dialect.separator, quote=dialect.quote * dialect.unwraps)
    rejoined: list[int] = []
    misquoted: list[int] = []
    next_line = 1
    for rows, heights, broken, done in _split(text, dialect):
        *lines, next_line = accumulate(heights, initial=next_line)
        misquoted += (lines[at] for at in broken)
        if row_names and not table.height:
            rows[rows.index(trial.body[0])].insert(0, "")
        if max(map(len, rows), default=0) > width:
            for cells, line in zip(rows, lines, strict=True):
                if len(cells) > width and _rejoin(cells, width, text_column, trial):
                    rejoined.append(line)
        table.extend(rows)
        starts.extend(lines)
        yield Progress("Reading", done, len(text.content))
    if rejoined and dialect.separator not in " :":
        table.notes.append(
            f"{counted(len(rejoined), 'row')} had more separators than the table has columns ({on_lines(rejoined)}). "
            "The extra ones were kept as part of the text."
        )
    if misquoted and dialect.unwraps:
        table.notes.append(
            f"{counted(len(misquoted), 'row')} had quotes that don't pair up ({on_lines(misquoted)}). "
            "Those quotes were kept as part of the text."
        )
    return table


def _split(text: Text, dialect: Dialect) -> Iterator[tuple[list[list[str]], list[int], list[int], int]]:
    """Batches of rows, with the lines that each took, which of them have broken quotes, and the bytes read."""
    batches = text.batches()
    waiting: deque[str] = deque()
    done = 0

    def refill() -> bool:
        nonlocal done
        lines, done = next(batches, (None, done))
        if lines and len(lines[-1]) > MAX_CELLS // 10:
            check_shape(1, lines[-1].count(dialect.delimiter) // 100)
        waiting.extend(lines or ())
        return lines is not None

    def more() -> Iterator[str]:
        while waiting or refill():
            if waiting:
                yield waiting.popleft()

    while waiting or refill():
        lines = list(waiting)
        waiting.clear()
        if (rows := split_quickly(lines, dialect)) is not None:
            yield rows, [1] * len(rows), [], done
        else:
            split = list(split_carefully(deque(lines), more(), dialect))
            broken = [at for at, (_, _, quoting) in enumerate(split) if quoting is Quoting.BROKEN]
            yield [cells for cells, _, _ in split], [height for _, height, _ in split], broken, done


def _has_row_names(trial: Trial) -> bool:
    """R writes a header that is one cell short, because its first column of row numbers has no name."""
    if len(trial.body) < 2 or len(trial.body[0]) != trial.dialect.width:
        return False
    rows = trial.body[1:]
    numbers = {row[0] for row in rows if len(row) == trial.dialect.width + 1 and row[0].isdigit()}
    return len(numbers) == len(rows) and not any(row[-1][:1] in ("", " ") for row in rows) and len(rows) > 2


def _longest_column(trial: Trial) -> int:
    """The column that stray separators most likely belong to."""
    width = trial.dialect.width
    if trial.dialect.separator in (" ", ":"):
        return width - 1
    rows = [row for row in trial.full if row != trial.header]
    if width == 2:
        firsts, lasts = (sum(row[end] in trial.labels for row in rows) for end in (0, -1))
        if firsts != lasts:
            return int(firsts > lasts)
    lengths: Counter[int] = Counter()
    for row in [row for row in rows if len(row) == width] or rows:
        for at, cell in enumerate(row):
            lengths[min(at, width - 1)] += len(cell) + 5 * cell.count(" ")
    return max(reversed(range(width)), key=lengths.__getitem__)


def _rejoin(cells: list[str], width: int, text_column: int, trial: Trial) -> bool:
    """Put a text that was cut at its own separators together again, in place. False if it wasn't cut."""
    dialect, surplus = trial.dialect, len(cells) - width
    separator = dialect.separator + " " * dialect.spaced
    after_punctuation = [at for at in range(1, len(cells)) if cells[at].startswith(" ")]
    if len(after_punctuation) == surplus < 100 and dialect.separator in ",;" and trial.prose < 0.5:
        for at in reversed(after_punctuation):
            cells[at - 1 : at + 1] = [cells[at - 1] + separator + cells[at]]
        return True
    text_is_last = text_column == width - 1
    if not any(map(str.strip, cells[width:])) and (text_is_last or not cells[text_column + 1].startswith(" ")):
        del cells[width:]
        return False
    if not text_is_last and cells[width - 1] in dialect.labels and cells[-1] not in dialect.labels:
        return False
    end = text_column + surplus + 1
    cells[text_column:end] = [separator.join(cells[text_column:end])]
    return True
