"""fastText: a text on each line, with its labels marked by `__label__`."""

import re

from nbcore.progress import Job, Progress
from nbcore.reading.opening import Text
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import ListCell, Table

_LABEL = re.compile(r"__label__([^\s,]+)(?:\s*,)?\s*")
_LABELLED_LINE = re.compile(r"^\s*__label__\S|\s__label__\S+\s*$")


def is_fasttext(text: Text) -> bool:
    if "__label__" not in text.head:
        return False
    lines = [line for line in text.head.split("\n", 200)[:200] if line.strip()]
    marked = [bool(_LABELLED_LINE.search(line[:100]) or _LABELLED_LINE.search(line[-100:])) for line in lines]
    return any(marked[:1]) or (sum(marked) > len(lines) / 2 and not re.search("[\t,;]", lines[0]))


def read_fasttext(text: Text, _: ReadOptions) -> Job[Table]:
    table = Table(format="fasttext", has_header=True, roles=(1, 0))
    table.extend([["label", "text"]])
    for lines, done in text.batches():
        table.extend([(ListCell.of(parts[1::2]), "".join(parts[::2])) for parts in map(_LABEL.split, lines)])
        yield Progress("Reading", done, len(text.content))
    table.lines = range(table.height)
    return table
