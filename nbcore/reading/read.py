"""Sources in, a dataset out."""

from collections.abc import Sequence

from nbcore.progress import Job
from nbcore.reading.documents.dataset import Dataset
from nbcore.reading.documents.from_table import documents_of
from nbcore.reading.formats.folders.sorting import read_folder
from nbcore.reading.formats.recognising import read_table
from nbcore.reading.layout.columns import guess_layout
from nbcore.reading.layout.one_hot import add_marked_class
from nbcore.reading.opening.sources import Source, shared_folder
from nbcore.reading.opening.unpacking import unpacked
from nbcore.reading.options import ReadOptions
from nbcore.wording import counted

GUESS = ReadOptions()


def read_sources(sources: Sequence[Source], options: ReadOptions = GUESS) -> Job[Dataset]:
    """Read a file, or the files of a folder, guessing whatever `options` leaves open."""
    files = yield from unpacked(sources)
    table = yield from (read_table(files[0], options) if len(files) == 1 else read_folder(files, options))
    del files
    add_marked_class(table, options.header)
    return (yield from documents_of(_name(sources), table, guess_layout(table, options), options))


def _name(sources: Sequence[Source]) -> str:
    if len(sources) == 1:
        return sources[0].name
    return shared_folder(sources)[:-1] or counted(len(sources), "file")
