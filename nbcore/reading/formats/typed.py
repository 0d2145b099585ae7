"""Rows typed by hand. Each line is a row, and its label is all that comes before its first separator."""

import re

from nbcore.progress import Job, Progress
from nbcore.reading.headings import Hint, hint_of, is_plain_heading
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table

_SEPARATOR = re.compile(r"[\t,;|，；：]|:(?=\s)")


def read_typed(text: Text, options: ReadOptions) -> Job[Table]:
    separator = re.compile(re.escape(options.separator)) if options.separator else _SEPARATOR
    has_header = None if options.header or options.header_row else False
    table = Table(format="typed", has_header=has_header, roles=(1, 0))
    for lines, done in text.batches():
        table.extend([["", *separator.split(line, 1)][-2:] if options.labelled else ["", line] for line in lines])
        yield Progress("Reading", done, len(text.content))
    return table


def are_typed_rows(head: str) -> bool:
    """False for what nobody types in a box: a spreadsheet's tabs, quoted cells, a header, or no separator at all."""
    lines = [line for line in head.split("\n") if line.strip()] or [""]
    cells = _SEPARATOR.split(lines[0][:1000])
    hints = {hint_of(name) for name in cells if is_plain_heading(name)}
    has_tabs = 2 * sum("\t" in line for line in lines) > len(lines)
    is_copied = has_tabs or any(cell.startswith('"') for cell in cells) or hints >= {Hint.LABEL, Hint.TEXT}
    return not is_copied and bool(_SEPARATOR.search(head))
