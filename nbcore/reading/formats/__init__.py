"""The file formats. To add one, write a module that recognises it and reads it, and add a line to `TEXT_FORMATS`."""

import re
from collections.abc import Callable

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats.arff import is_arff, read_arff
from nbcore.reading.formats.delimited import read_delimited
from nbcore.reading.formats.fasttext import is_fasttext, read_fasttext
from nbcore.reading.formats.json_files import is_json, read_json
from nbcore.reading.formats.typed import are_typed_rows, read_typed
from nbcore.reading.opening import Source, Text, guess_encoding
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Sheets, Table
from nbcore.wording import quoted

TEXT_FORMATS: list[tuple[Callable[[Text], bool], Callable[[Text, ReadOptions], Job[Table | Sheets]]]] = [
    (is_json, read_json),
    (is_arff, read_arff),
    (is_fasttext, read_fasttext),
]
"""Tried in order. Text that none of them recognises is read as delimited. Workbooks are the only binary format."""

_EXPORT = "Export its table as CSV or xlsx."
_UNREADABLE = {
    rb"%PDF-": "is a PDF, which can't be read as a table. Copy its texts into a spreadsheet, and choose that.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(hei|avi|mif)": (
        "is an image, not text. Choose a spreadsheet or a text file."
    ),
    rb"PAR1\x15|ARROW1\0|\xff\xff\xff\xff": f"is a Parquet or Arrow file, which can't be read here. {_EXPORT}",
    rb"SQLite format 3\0": f"is a database, which can't be read here. {_EXPORT}",
    rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "is packed in an unknown way. Unpack it first.",
    rb"\{\\rtf": "is rich text. Save it as plain text, and choose that.",
    rb"(?i:(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|svg)[\s>])(?![^\n]*\t\w+\r?\n)": (
        f"is a web page or XML, not a table. {_EXPORT}"
    ),
}


def read_text(text: Text, options: ReadOptions) -> Job[Table | Sheets]:
    if options.label_first:
        return read_typed(text, options)
    if options.separator is None:
        for recognises, read in TEXT_FORMATS:
            if recognises(text):
                return read(text, options)
    return read_delimited(text, options)


def is_copied_file(source: Source) -> bool:
    """Whether what the user has put in the box for typed rows is rather a part of some file."""
    text = Text.of(source, "utf-8")
    return not are_typed_rows(text.head) or any(recognises(text) for recognises, _ in TEXT_FORMATS)


def text_of(source: Source, encoding: str | None) -> Text:
    """Refuses a file that is empty, is not text, or is in a format that is known but not read."""
    name, content = quoted(source.name), source.content
    for signature, reason in _UNREADABLE.items():
        if re.match(signature, content[:2000], re.DOTALL):
            raise InputError(f"{name} {reason}")
    if not (encoding := encoding or guess_encoding(content)):
        raise UnclearError(f"{name} doesn't look like text. Choose a CSV or Excel file, or name this one's encoding.")
    text = Text.of(source, encoding)
    if len(content) < 10_000 and not text.head.strip(" \t\n,;"):
        raise InputError(f"{name} is empty. Choose a file with a text, and its label, in each row.")
    return text
