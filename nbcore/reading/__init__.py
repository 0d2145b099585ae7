"""From the bytes of a file to labelled documents, with an account of every row.

`read_sources` in `documents.py` takes a file through these steps. No step imports from a later one.

1. `opening.py` unpacks archives and decodes text.
2. `formats/` makes tables of cells. Its `__init__.py` says how to add a format.
3. `guessing/` picks the table, its header, and each column's role.
4. `documents.py` turns the rows into a `Dataset`, which `edits.py` changes and `account.py` describes.
   `cells.py` reads the categories and numbers in them.
"""

from nbcore.reading.account import Account, FileAccount, account_of, flagged, remark_on
from nbcore.reading.dataset import Dataset, Reading, combine, respelled
from nbcore.reading.documents import read_sources
from nbcore.reading.edits import Edit, apply_edits
from nbcore.reading.limits import MAX_BYTES, check_bytes, check_json_depth
from nbcore.reading.opening import (
    ENCODINGS,
    RARE_ENCODINGS,
    Source,
    guess_encoding,
    shared_folder,
    sources_at,
    unpacked,
)
from nbcore.reading.options import SEPARATORS, Options, ReadOptions, UnclearError
from nbcore.reading.roles import Columns, Texts
from nbcore.reading.rows import Field, Fields, Row, fields_of
from nbcore.reading.second_file import read_for_labelling, read_like, reader_of
from nbcore.reading.table import Cell, ErrorCell, Table, cell_text, clean_label

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "RARE_ENCODINGS",
    "SEPARATORS",
    "Account",
    "Cell",
    "Columns",
    "Dataset",
    "Edit",
    "ErrorCell",
    "Field",
    "Fields",
    "FileAccount",
    "Options",
    "ReadOptions",
    "Reading",
    "Row",
    "Source",
    "Table",
    "Texts",
    "UnclearError",
    "account_of",
    "apply_edits",
    "cell_text",
    "check_bytes",
    "check_json_depth",
    "clean_label",
    "combine",
    "fields_of",
    "flagged",
    "guess_encoding",
    "read_for_labelling",
    "read_like",
    "read_sources",
    "reader_of",
    "remark_on",
    "respelled",
    "shared_folder",
    "sources_at",
    "unpacked",
]
