"""Several files at once: which of them are the data, and whether they are tables or plain texts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats.delimited.dialects import guess_dialect
from nbcore.reading.formats.fasttext import is_fasttext
from nbcore.reading.formats.folders.tables import read_tables
from nbcore.reading.formats.folders.texts import read_texts
from nbcore.reading.opening.decoding import Text, guess_encoding
from nbcore.reading.opening.sources import Source, shared_folder
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table
from nbcore.wording import counted, listed, quoted

_ABOUT = re.compile(r"(?i)(^|[._-])(read[-_ ]?me|licen[cs]e|copying|citation|changelog)(\.\w+)*$")
_TABLE = re.compile(r"(?i)\.(csv|tsv|xlsx|xlsm|xls|ods|json|jsonl|ndjson|arff)$")
_NOT_TEXT = re.compile(r"(?i)\.(pdf|png|jpe?g|gif|webp|docx?|pptx?|rtf|mp[34]|wav|parquet|arrow|pkl|npy|py|ipynb)$")


def read_folder(sources: Sequence[Source], options: ReadOptions) -> Job[Table]:
    files, left_out = _data_files(sources)
    if not files:
        raise InputError("There are no text files or tables here. Choose a folder that has a folder for each class.")
    files = _without_wrapper(files)
    tables = [file for file in files if _TABLE.search(file.name)]
    if 2 * _size(tables) >= _size(files) or len(files) == 1:
        used = tables or files
        table = yield from read_tables(used, options)
    elif options.documents is None and _are_tables(files, options):
        used = files
        table = yield from read_tables(used, options)
    else:
        table, used = yield from read_texts(files, options)
    names = {file.name for file in used}
    if left_out := left_out + [file.name for file in files if file.name not in names]:
        shown = listed([quoted(name.rpartition("/")[2]) for name in left_out[:5]], len(left_out))
        table.notes.append(f"{counted(len(left_out), 'file')} did not look like part of the data: {shown}.")
    return table


def _size(files: Sequence[Source]) -> int:
    return sum(len(file.content) for file in files)


def _data_files(sources: Sequence[Source]) -> tuple[list[Source], list[str]]:
    """Without the README and its like. Among many documents in a folder, one may really be called `license.txt`."""
    neighbours = Counter(source.name.rpartition("/")[0] for source in sources)
    shallowest = min((source.name.count("/") for source in sources), default=0)
    files, left_out = [], []
    for source in sources:
        folder, _, name = source.name.rpartition("/")
        about = _ABOUT.search(name) and (source.name.count("/") == shallowest or neighbours[folder] < 20)
        if about or _NOT_TEXT.search(name):
            left_out.append(source.name)
        else:
            files.append(source)
    return files, left_out


def _without_wrapper(files: list[Source]) -> list[Source]:
    wrapper = len(shared_folder(files))
    return [Source(file.name[wrapper:], file.content) for file in files]


def _are_tables(files: list[Source], options: ReadOptions) -> bool:
    """Whether a few plain files carry labels inside them, whatever they are called."""
    if len(files) > 20 or len({file.name.rpartition("/")[0] for file in files}) > 3:
        return False
    largest = max(files, key=lambda file: len(file.content))
    if (encoding := options.encoding or guess_encoding(largest.content)) is None:
        return False
    head = Text.of(largest.content, encoding).head()
    trial = guess_dialect(head, largest.name, replace(options, labelled=False))
    return is_fasttext(head) or (
        bool(trial.dialect.separator) and len(trial.full) > 1 and (bool(trial.header) or trial.has_labels())
    )
