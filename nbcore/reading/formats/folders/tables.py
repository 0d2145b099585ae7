"""Several tables at once: stacked into one, or offered as a choice."""

from array import array
from dataclasses import replace

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats.choosing import EVERYTHING, SPLIT, Choice, best_table, require_choice
from nbcore.reading.formats.recognising import read_table
from nbcore.reading.layout.header_row import find_header
from nbcore.reading.opening.sources import Source, distinct_names
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table
from nbcore.wording import quoted

_MOST_TABLES = 200


def read_tables(files: list[Source], options: ReadOptions) -> Job[Table]:
    """TypedTable with the same columns are stacked, unless they are a training and a test set."""
    names = [file.name for file in files]
    if len(files) == 1:
        return (yield from read_table(files[0], options))
    each = replace(options, sheet=None)
    if options.sheet not in (None, EVERYTHING):
        chosen = files[names.index(require_choice(options.sheet or "", names))]
        return (yield from best_table([Choice(chosen.name, read_table(chosen, each))], [EVERYTHING, *names]))
    if options.sheet is None and any(map(SPLIT.search, names)):
        return (
            yield from best_table([Choice(file.name, read_table(file, each)) for file in files], [*names, EVERYTHING])
        )
    if len(files) > _MOST_TABLES:
        raise InputError(f"There are more than {_MOST_TABLES} tables here. Join them into one file, and choose that.")
    tables = []
    for file in files:
        try:
            tables.append((yield from read_table(file, each)))
        except InputError as error:
            raise InputError(f"In {quoted(file.name)}: {error}") from None
    if stacked := _stacked(tables, names, options):
        stacked.sheet, stacked.sheets = EVERYTHING, (EVERYTHING, *names)
        return stacked
    if options.sheet is not None:
        raise InputError("These files have different columns, so they can't be read as one. Choose one of them.")
    return (
        yield from best_table([Choice(name, _ready(table)) for name, table in zip(names, tables, strict=True)], names)
    )


def _ready(table: Table) -> Job[Table]:
    yield from ()
    return table


def _stacked(tables: list[Table], names: list[str], options: ReadOptions) -> Table | None:
    """One table with a column for the file's name, which is the label when there is no other."""
    starts = [find_header(table, options.header) for table in tables]
    headers = {
        tuple([f"Column {at + 1}" for at in range(table.width)] if row is None else table.row_text(row))
        for table, (row, _) in zip(tables, starts, strict=True)
    }
    if len(headers) > 1:
        return None
    header = headers.pop()
    lines = array("I", [0])
    whole = replace(tables[0], columns=[], height=0, lines=lines, has_header=True, file_column=len(header))
    whole.notes, whole.records = [], {}
    whole.extend([[*header, "File"]])
    for table, name, stem, (_, first) in zip(tables, names, distinct_names(names), starts, strict=True):
        whole.extend([(*row, stem) for row in zip(*(column[first:] for column in table.columns), strict=True)])
        lines.extend(map(table.line, range(first, table.height)))
        whole.notes += (f"In {quoted(name)}: {note}" for note in table.notes)
    return whole
