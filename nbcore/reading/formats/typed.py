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
    table = Table(format="typed", has_header=False, roles=(1, 0))
    for lines, done in text.batches():
        table.extend([["", *separator.split(line, 1)][-2:] for line in lines])
        yield Progress("Reading", done, len(text.content))
    return table


def are_typed_rows(head: str) -> bool:
    """False for what nobody types in a box: a spreadsheet's tabs, quoted cells, a header, or no separator at all."""
    first = head.lstrip("\n ").partition("\n")[0]
    hints = {hint_of(name) for name in _SEPARATOR.split(first[:1000]) if is_plain_heading(name)}
    is_copied = "\t" in first or first.startswith('"') or hints >= {Hint.LABEL, Hint.TEXT}
    return not is_copied and bool(_SEPARATOR.search(head))
