"""Text with a row on each line and a separator between cells: CSV, TSV and cells pasted from a spreadsheet."""

import re
from array import array
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

from nbcore.progress import Job, Progress
from nbcore.reading.formats.dialects import Sample, guess_dialect
from nbcore.reading.formats.splitting import Quoting, split_carefully, split_quickly
from nbcore.reading.limits import MAX_CELLS, check_shape
from nbcore.reading.opening import Text, bytes_read, chunks
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table
from nbcore.wording import counted, on_lines

_BARE_QUOTE = re.compile(rb'"(?<=[ \w]")[ \w]')


def read_delimited(text: Text, options: ReadOptions) -> Job[Table]:
    sample = guess_dialect(text, options)
    dialect = sample.dialect
    if not dialect.unwraps and not text.encoding.startswith(("utf-16", "utf-32")):
        dialect = replace(dialect, has_bare_quotes=b'"' in text.content and bool(_BARE_QUOTE.search(text.content)))
    row_names = _has_row_names(sample)
    width, text_column = dialect.width + row_names, _longest_column(sample) + row_names
    starts = array("I")
    table = Table(lines=starts, separator=dialect.separator, quote=dialect.quote * dialect.unwraps)
    rejoined: list[int] = []
    misquoted: list[int] = []
    next_line = 1
    stream = text.stream()
    for chunk in chunks(stream):
        if dialect.trusted and dialect.quote:
            chunk += _rest_of_cell(chunk, stream, dialect.quote)
        if len(chunk) > MAX_CELLS // 10 and (cells := chunk.count(dialect.delimiter)) > MAX_CELLS // 10:
            check_shape(1, cells)
        if quick := split_quickly(chunk, dialect, width):
            columns, heights = quick
            table.extend_columns(columns)
            starts.extend(accumulate(heights, initial=next_line))
            next_line = starts.pop()
        else:
            rows = []
            lines, more = deque(chunk.removesuffix("\n").split("\n")), (line.removesuffix("\n") for line in stream)
            for row, height, quoting in split_carefully(lines, more, dialect):
                if row_names and not table.height and row == sample.body[0]:
                    row.insert(0, "")
                if quoting is Quoting.BROKEN:
                    misquoted.append(next_line)
                if len(row) > width and _rejoin(row, width, text_column, sample):
                    rejoined.append(next_line)
                rows.append(row)
                starts.append(next_line)
                next_line += height
            table.extend(rows)
        yield Progress("Reading", bytes_read(stream), len(text.content))
    table.numbers = range(1, table.height + 1)  # as in a spreadsheet, where a many-line cell is in one row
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


def _rest_of_cell(chunk: str, stream: Iterator[str], quote: str) -> str:
    """The lines that close a quoted cell in which the chunk ends."""
    lines = []
    if chunk.count(quote) % 2:
        for line in islice(stream, 1000):
            lines.append(line)
            if line.count(quote) % 2:
                break
    return "".join(lines)


def _has_row_names(sample: Sample) -> bool:
    """R writes a header that is one cell short, because its first column of row numbers has no name."""
    if len(sample.body) < 2 or len(sample.body[0]) != sample.dialect.width:
        return False
    rows = sample.body[1:]
    numbers = {row[0] for row in rows if len(row) == sample.dialect.width + 1 and row[0].isdigit()}
    return len(numbers) == len(rows) and not any(row[-1][:1] in ("", " ") for row in rows) and len(rows) > 2


def _longest_column(sample: Sample) -> int:
    """The column that stray separators most likely belong to."""
    width = sample.dialect.width
    if sample.dialect.separator in (" ", ":"):
        return width - 1
    rows = [row for row in sample.full if row != sample.header]
    if width == 2:
        firsts, lasts = (sum(row[end] in sample.labels for row in rows) for end in (0, -1))
        if firsts != lasts:
            return int(firsts > lasts)
    lengths: Counter[int] = Counter()
    for row in [row for row in rows if len(row) == width] or rows:
        for at, cell in enumerate(row):
            lengths[min(at, width - 1)] += len(cell) + 5 * cell.count(" ")
    return max(reversed(range(width)), key=lengths.__getitem__)


def _rejoin(cells: list[str], width: int, text_column: int, sample: Sample) -> bool:
    """Put a text that was cut at its own separators together again, in place. False if it wasn't cut."""
    dialect, surplus = sample.dialect, len(cells) - width
    separator = dialect.separator + " " * dialect.spaced
    after_punctuation = [at for at in range(1, len(cells)) if cells[at].startswith(" ")]
    if len(after_punctuation) == surplus < 100 and dialect.separator in ",;" and sample.punctuation < 0.5:
        for at in reversed(after_punctuation):
            cells[at - 1 : at + 1] = [cells[at - 1] + separator + cells[at]]
        return True
    text_is_last = text_column == width - 1
    is_padding = (sample.padded or dialect.separator == "\t") if text_is_last else cells[text_column + 1][:1] != " "
    if is_padding and not any(map(str.strip, cells[width:])):
        del cells[width:]
        return False
    if not text_is_last and cells[width - 1] in dialect.labels and cells[-1] not in dialect.labels:
        return False
    end = text_column + surplus + 1
    cells[text_column:end] = [separator.join(cells[text_column:end])]
    return True
