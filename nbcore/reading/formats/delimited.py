"""Text with a row on each line and a separator between cells: CSV, TSV and cells pasted from a spreadsheet."""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, compress, count, repeat
from operator import add, sub

from nbcore.progress import Job, Progress
from nbcore.reading.formats.dialects import guess_dialect
from nbcore.reading.formats.sample import Sample
from nbcore.reading.formats.splitting import Dialect, marked_chunks
from nbcore.reading.headings import is_plain_heading
from nbcore.reading.limits import MAX_CELLS, check_shape
from nbcore.reading.opening import Text, bytes_read, chunks
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table, cell_text
from nbcore.wording import counted, on_lines


def read_delimited(text: Text, options: ReadOptions) -> Job[Table]:
    sample, question = guess_dialect(text, options)
    table, tall = yield from _read(text, sample)
    if (
        options.separator is None
        and table.width == 1
        and text.head.startswith('"')
        and _is_packed_header(table.row_text(0)[0])
    ):
        # A spreadsheet that expects another separator puts each line in one cell, and saves it so.
        lines = "\n".join(map(cell_text, table.columns[0]))
        return (yield from read_delimited(Text(text.name, lines.encode(), "utf-8"), options))
    if options.quote is None and _has_only_stray_quotes(text, table, tall, sample.dialect):
        where = (
            f"Quotes open a cell on {on_lines([*map(table.line, tall)])}, and close it on a line that looks like a row."
        )
        # Between tabs, plain text is as standard as CSV. Otherwise only a single class shows that CSV is wrong.
        if table.separator == "\t" or _has_one_class(table):
            table, _ = yield from _read(text, replace(sample, dialect=replace(sample.dialect, quote="")))
            table.notes.append(f"{where} They were read as part of the text.")
        else:
            table.notes.append(f"{where} If the lines are rows, set the quote option to none.")
    table.question = question
    return table


def _read(text: Text, sample: Sample) -> Job[tuple[Table, list[int]]]:
    """The table, and those of its rows that take several lines."""
    dialect = sample.dialect
    starts = array("I", [1])
    table = Table(lines=starts, separator=dialect.separator, quote=dialect.quote * dialect.wraps)
    rejoined: list[int] = []
    misquoted: list[int] = []
    stream = text.stream()
    for marked in marked_chunks(_within_limit(chunks(stream), dialect), dialect):
        misquoted += (starts[-1] + line for line in marked.misquoted)
        top = table.height
        if columns := marked.columns(dialect.width):
            table.extend_columns(columns)
            heights = [1] * len(columns[0])
            for column in columns if "\n" in marked.text else ():
                heights = list(map(add, heights, map(str.count, column, repeat("\n"))))
        else:
            rows = marked.rows()
            heights = ["".join(row).count("\n") + 1 for row in rows] if "\n" in marked.text else [1] * len(rows)
            if sample.has_row_names and not top:
                rows[rows.index(sample.body[0])].insert(0, "")
            rejoined += (top + at for at, row in enumerate(rows) if len(row) > dialect.width and _rejoin(row, sample))
            table.extend(rows)
        starts.extend(accumulate(heights, initial=starts.pop()))
        yield Progress("Reading", bytes_read(stream), len(text.content))
    extra_lines = map(sub, map(sub, starts[1:], starts), repeat(1)) if starts[-1] > len(starts) else iter(())
    tall = list(compress(count(), extra_lines))
    starts.pop()
    table.numbers = range(1, table.height + 1)  # as in a spreadsheet, where a many-line cell is in one row
    if rejoined and dialect.separator not in (" ", ":", " - "):
        table.notes.append(
            f"{counted(len(rejoined), 'row')} had more separators than the table has columns "
            f"({on_lines([*map(table.line, rejoined)])}). The extra ones were kept as part of the text."
        )
    if misquoted:
        table.notes.append(
            f"{counted(len(misquoted), 'row')} had quotes that don't pair up ({on_lines(misquoted)}). "
            "Those quotes were kept as part of the text."
        )
    return table, tall


def _within_limit(pieces: Iterator[str], dialect: Dialect) -> Iterator[str]:
    """Refuses an endless line before its cells are made."""
    for piece in pieces:
        if len(piece) > MAX_CELLS // 10 and (cells := piece.count(dialect.delimiter)) > MAX_CELLS // 10:
            check_shape(1, cells)
        yield piece


def _is_packed_header(cell: str) -> bool:
    return any(sum(is_plain_heading(name.strip('"')) for name in cell.split(each)) > 1 for each in ",;\t")


def _has_only_stray_quotes(text: Text, table: Table, tall: list[int], dialect: Dialect) -> bool:
    """Whether the file's only quotes are around lines that could each be a row."""
    if not tall or not dialect.separator:
        return False
    if text.content.count(b"\r\n") == table.height:
        return False  # rows end in one way and the lines of a cell in another, as a CSV writer leaves them
    lines = (dialect.separator.join(map(cell_text, table.row(row))).split("\n") for row in tall)
    if not all(map(replace(dialect, wraps=False).are_rows, lines)) or text.content.count(b'"') > 2 * len(tall):
        return False
    known = replace(dialect, labels=frozenset(map(cell_text, {*table.columns[0], *table.columns[-1]})))
    return _has_one_class(table) or all(
        known.are_rows(dialect.separator.join(table.row_text(row)).split("\n")) for row in tall
    )


def _has_one_class(table: Table) -> bool:
    return table.width == 2 and any(len(set(column) - {"", None}) == 1 for column in table.columns)


def _rejoin(cells: list[str], sample: Sample) -> bool:
    """Put a text that was cut at its own separators together again, in place. False if it wasn't cut."""
    dialect = sample.dialect
    width, text_column, separator = dialect.width, dialect.text_column, dialect.separator
    surplus = len(cells) - width
    if separator in ",;" and not sample.is_spaced:
        after_punctuation = [at for at in range(1, len(cells)) if cells[at].startswith(" ")]
        if len(after_punctuation) == surplus < 100:
            for at in reversed(after_punctuation):
                cells[at - 1 : at + 1] = [cells[at - 1] + separator + cells[at]]
            return True
    text_is_last = text_column == width - 1
    is_padding = (sample.padded or separator == "\t") if text_is_last else cells[text_column + 1][:1] != " "
    if is_padding and not any(map(str.strip, cells[width:])):
        del cells[width:]
        return False
    if separator != " " and not text_is_last and cells[width - 1] in dialect.labels and cells[-1] not in dialect.labels:
        return False
    end = text_column + surplus + 1
    cells[text_column:end] = [separator.join(cells[text_column:end])]
    return True
