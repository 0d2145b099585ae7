"""Sources in, a dataset out."""

import csv
import io
from collections.abc import Sequence

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.dataset import Dataset, Layout, Reading
from nbcore.reading.options import ReadOptions
from nbcore.reading.sources import Source
from nbcore.reading.table import Table, cell_text

GUESS = ReadOptions()


def read_sources(sources: Sequence[Source], options: ReadOptions = GUESS) -> Job[Dataset]:
    """Read a two-column table of labels and texts."""
    yield Progress("Reading", 0, 1)
    text = sources[0].content.decode(options.encoding or "utf-8-sig", "replace")
    if not text.strip():
        raise InputError("This file is empty. Choose one with a text and a label in each row.")
    lines = io.StringIO(text, newline=None)
    table = Table()
    if "\t" in text.partition("\n")[0]:
        table.extend([line.rstrip("\n").split("\t", 1) for line in lines])
    else:
        table.extend(list(csv.reader(lines)))
    first = [cell_text(cell) for cell in table.row(0)]
    header = options.header if options.header is not None else "text" in map(str.lower, first)
    columns = [[cell_text(cell).strip() for cell in column[header:]] for column in table.columns]
    text_column = max(reversed(range(table.width)), key=lambda at: sum(map(len, set(columns[at]))))
    others = [at for at in range(table.width) if at != text_column and options.labelled]
    label_column = min(others, key=lambda at: len(set(columns[at])), default=None)
    names = tuple(first if header else (f"Column {at + 1}" for at in range(table.width)))
    layout = Layout(names, 0 if header else None, int(header), (text_column,), label_column)
    texts = columns[text_column]
    labels = [label or None for label in ([""] * len(texts) if label_column is None else columns[label_column])]
    return Dataset(texts, labels, range(header, table.height), (Reading(sources[0].name, table, layout),))
