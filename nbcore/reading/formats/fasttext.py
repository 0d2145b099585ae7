"""fastText: a text on each line, with its labels marked by `__label__`."""

import re

from nbcore.progress import Job, Progress
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import ListCell, Table

_LABEL = re.compile(r"__label__(?<![^\s,]__label__)([^\s,]+)(?:\s*,)?\s*")
"""A word that starts with the mark. Inside a word, the mark is text."""
_OUTER_LABEL = re.compile(r"^__label__\S+\s*|\t__label__\S+$")
_CELL_BREAK = re.compile(r"\t|[,;|]\S")


def is_fasttext(text: Text) -> bool:
    """Labels start every line. Or they start or end the first line or most lines, and the rest is not a table."""
    if "__label__" not in text.head:
        return False
    lines = [line.strip() for line in text.head.split("\n", 200)[:200] if line.strip()] or [""]
    if all(map(_LABEL.match, lines)):
        return True
    marked = [bool(line and (_LABEL.match(line) or _LABEL.match(line.rsplit(None, 1)[-1]))) for line in lines]
    has_cells = [bool(_CELL_BREAK.search(_OUTER_LABEL.sub("", line))) for line in lines]
    if has_cells[0] and sum(has_cells) > len(lines) / 2:
        return False
    return marked[0] or (sum(marked) > len(lines) / 2 and not re.search("[\t,;]", lines[0]))


def read_fasttext(text: Text, _: ReadOptions) -> Job[Table]:
    table = Table(format="fasttext", has_header=True, roles=(1, 0))
    table.extend([["label", "text"]])
    for lines, done in text.batches():
        table.extend([(ListCell.of(parts[1::2]), "".join(parts[::2])) for parts in map(_LABEL.split, lines)])
        yield Progress("Reading", done, len(text.content))
    table.lines = range(table.height)
    return table
