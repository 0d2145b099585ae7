"""The file formats. To add one, write a module that recognises it and reads it, and add a line to `TEXT_FORMATS`."""

from collections.abc import Callable

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats.arff import is_arff, read_arff
from nbcore.reading.formats.delimited import read_delimited
from nbcore.reading.formats.fasttext import is_fasttext, read_fasttext
from nbcore.reading.formats.json_files import is_json, read_json
from nbcore.reading.formats.typed import are_typed_rows, read_typed
from nbcore.reading.formats.unread import refuse_unread_text
from nbcore.reading.opening import Source, Text, guess_encoding
from nbcore.reading.options import ReadOptions, UnclearError
from nbcore.reading.table import Sheets, Table
from nbcore.wording import quoted

TEXT_FORMATS: list[tuple[Callable[[Text], bool], Callable[[Text, ReadOptions], Job[Table | Sheets]]]] = [
    (is_json, read_json),
    (is_arff, read_arff),
    (is_fasttext, read_fasttext),
]
"""Tried in order. Any other text is read as delimited. Workbooks and mail are read from bytes."""


def read_text(text: Text, options: ReadOptions) -> Job[Table | Sheets]:
    if options.label_first:
        return read_typed(text, options)
    if options.separator is None:
        refuse_unread_text(text)
        for recognises, read in TEXT_FORMATS:
            if recognises(text):
                return read(text, options)
    return read_delimited(text, options)


def is_copied_file(source: Source) -> bool:
    """Whether what the user has put in the box for typed rows is rather a part of some file."""
    text = Text.of(source, "utf-8")
    return not are_typed_rows(text.head) or any(recognises(text) for recognises, _ in TEXT_FORMATS)


def text_of(source: Source, encoding: str | None) -> Text:
    """Refuses a file that is empty or is not text."""
    name, content = quoted(source.name), source.content
    if not (encoding := encoding or guess_encoding(content)):
        raise UnclearError(f"{name} doesn't look like text. Choose a CSV or Excel file, or name this one's encoding.")
    text = Text.of(source, encoding)
    if len(content) < 10_000 and not text.head.strip(" \t\n,;"):
        raise InputError(f"{name} is empty. Choose a file with a text, and its label, in each row.")
    return text
