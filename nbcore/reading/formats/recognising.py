"""Telling one file's format from its contents, and reading it as a table."""

import re

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats.arff import is_arff, read_arff
from nbcore.reading.formats.delimited.rows import read_delimited
from nbcore.reading.formats.fasttext import is_fasttext, read_fasttext
from nbcore.reading.formats.json_files import is_json, read_json
from nbcore.reading.formats.workbooks import XLS, read_workbook
from nbcore.reading.opening.decoding import Text, guess_encoding
from nbcore.reading.opening.sources import Source
from nbcore.reading.opening.unpacking import ZIP
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Table
from nbcore.wording import quoted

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


def why_unreadable(content: bytes) -> str | None:
    start = content[:2000]
    return next((why for mark, why in _UNREADABLE.items() if re.match(mark, start, re.DOTALL)), None)


def read_table(source: Source, options: ReadOptions) -> Job[Table]:
    name, content = source.name, source.content
    if content.startswith((*ZIP, XLS)):
        return (yield from read_workbook(source, options))
    if why := why_unreadable(content):
        raise InputError(f"{quoted(name)} {why}")
    encoding = options.encoding or guess_encoding(content)
    if encoding is None:
        raise UnclearError(
            f"{quoted(name)} doesn't look like text. Choose a CSV or Excel file, or name this one's encoding."
        )
    text = Text.of(content, encoding)
    head = text.head()
    if len(content) < 10_000 and not head.strip(" \t\n,;"):
        raise InputError(f"{quoted(name)} is empty. Choose a file with a text, and its label, in each row.")
    if options.separator is not None:
        table = yield from read_delimited(text, name, options)
    elif is_json(head, name):
        table = yield from read_json(text, options)
    elif is_arff(head):
        table = yield from read_arff(text)
    elif is_fasttext(head):
        table = yield from read_fasttext(text)
    else:
        table = yield from read_delimited(text, name, options)
    table.encoding, table.accented_line = text.encoding, text.accented_line()
    if options.encoding and (unfit := text.unfit_bytes()):
        table.notes.append(f"{unfit:,} characters don't fit this encoding, and were read as �. Try another encoding.")
    return table
