"""From the bytes of a file to labelled documents, with an account of every row.

`read.py` takes a file through the folders in order: `opening`, `formats`, `layout`, `documents`.
"""

from nbcore.reading.documents.account import account_of
from nbcore.reading.documents.dataset import Dataset, combine
from nbcore.reading.documents.edits import apply_edits
from nbcore.reading.documents.following import options_to_follow
from nbcore.reading.documents.labels import respelled
from nbcore.reading.opening.sources import Source, sources_at
from nbcore.reading.options import ReadOptions
from nbcore.reading.read import read_sources
from nbcore.reading.table import Cell, ErrorCell, Table, cell_text

__all__ = [
    "Cell",
    "Dataset",
    "ErrorCell",
    "ReadOptions",
    "Source",
    "Table",
    "account_of",
    "apply_edits",
    "cell_text",
    "combine",
    "options_to_follow",
    "read_sources",
    "respelled",
    "sources_at",
]
