"""A folder's files: which are data, and whether they are tables, JSON records, mail or plain texts."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from nbcore.errors import InputError
from nbcore.progress import Job
from nbcore.reading.formats import TEXT_FORMATS
from nbcore.reading.formats.dialects import guess_dialect
from nbcore.reading.formats.json_files import is_json
from nbcore.reading.formats.mail import is_mail, is_mailbox
from nbcore.reading.formats.unread import DIALOGFLOW, MARKUP, refuse_unread_file, refuse_unread_text
from nbcore.reading.guessing.columns import guess_layout
from nbcore.reading.guessing.file_labels import class_level, differ_in_digits, labels_at
from nbcore.reading.guessing.profiles import profile_of
from nbcore.reading.guessing.record_files import is_record, read_records
from nbcore.reading.guessing.sheets import ALL_PARTS, labelled_layout, read_tables
from nbcore.reading.guessing.text_files import (
    Read,
    choose_part,
    decoded,
    describe_encodings,
    label_heading,
    names_of,
    read_mails,
    read_texts,
    text_in,
)
from nbcore.reading.headings import SPLIT
from nbcore.reading.opening import Source, distinct_names, shared_folder
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Table, cell_text
from nbcore.wording import counted, listed, quoted

_ABOUT = re.compile(r"(?i)(^|[._-])(read[-_ ]?me|licen[cs]e|copying|citation|changelog)(\.\w+)*$")
_TABLE = re.compile(r"(?i)\.(csv|tsv|xlsx|xlsm|xls|ods|json|jsonl|ndjson|arff)$")
_NOT_TEXT = re.compile(r"(?i)\.(pdf|png|jpe?g|gif|webp|docx?|pptx?|rtf|mp[34]|wav|parquet|arrow|pkl|npy|py|ipynb|msf)$")
_FEW = 20


def read_folder(sources: Sequence[Source], options: ReadOptions) -> Job[Table]:
    files, left_out = _data_files(sources)
    if not files:
        _without_unread([source for source in sources if not _ABOUT.search(source.name)], options)
        raise InputError("There are no text files or tables here. Choose a folder that has a folder for each class.")
    wrapper = len(shared_folder(files))
    files = [Source(file.name[wrapper:], file.content) for file in files]
    table, names = yield from _read_files(files, options)
    used = set(names)
    if left_out := left_out + [file.name for file in files if file.name not in used]:
        shown = listed([quoted(name.rpartition("/")[2]) for name in left_out[:5]], len(left_out))
        table.notes.append(f"{counted(len(left_out), 'file')} did not look like part of the data: {shown}.")
    return table


def _data_files(sources: Sequence[Source]) -> tuple[list[Source], list[str]]:
    """The data files, and the names of the others. In a class's large folder, `license.txt` may be a document."""
    neighbours = Counter(source.name.rpartition("/")[0] for source in sources)
    shallowest = min((source.name.count("/") for source in sources), default=0)
    files, left_out = [], []
    for source in sources:
        folder, _, name = source.name.rpartition("/")
        about = _ABOUT.search(name) and (source.name.count("/") == shallowest or neighbours[folder] < _FEW)
        if about or _NOT_TEXT.search(name):
            left_out.append(source.name)
        else:
            files.append(source)
    return files, left_out


def _read_files(files: list[Source], options: ReadOptions) -> Read:
    tables = [file for file in files if _TABLE.search(file.name)]
    _without_unread([file for file in tables if re.search(DIALOGFLOW, file.name)], options)
    if 2 * _size(tables) >= _size(files) or len(files) == 1:
        table, used = yield from _read_tables(tables or files, options)
        others = [file for file in files if not _TABLE.search(file.name)]
        if len(others) < 10 * len(tables) or class_level(names_of(others)) is None or _has_labelled_texts(table):
            return table, used
        files = others  # most files were left out, for a table that only lists them
    only_mail = 2 * sum(map(is_mail, sample := _sample(files))) >= len(sample)
    if options.documents != "lines" and (
        only_mail or (any(map(is_mailbox, files)) and class_level(names_of(files)) is not None)
    ):
        return (yield from read_mails(files, options, only_mail))
    files = _without_unread(files, options)
    if options.documents is None and _are_tables(files, options):
        return (yield from _read_tables(files, options))
    return (yield from read_texts(files, options))


def _size(files: Sequence[Source]) -> int:
    return sum(len(file.content) for file in files)


def _sample(files: list[Source]) -> list[Source]:
    """An odd step, so that of files that come in pairs both kinds are seen."""
    return files[:: len(files) // _FEW | 1]


def _without_unread(files: list[Source], options: ReadOptions) -> list[Source]:
    """Refuses files that are mostly in a format that isn't read. One that would pass for a class is left out."""
    if options.documents or options.separator is not None:
        return files
    refusals = {}
    for file in (sample := _sample(files)):
        try:
            if not re.match(MARKUP, file.content):  # a web page is no table, but it may be a document
                refuse_unread_file(file)
            if text := text_in(file, options):
                refuse_unread_text(text)
        except InputError as error:
            refusals[file] = error
    if 2 * len(refusals) > len(sample):
        raise refusals[max(refusals, key=lambda file: len(file.content))]
    if not refusals or class_level(names_of(files)) is not None:
        return files
    return [file for file in files if file not in refusals or file.name.lower().endswith(".txt")]


def _are_tables(files: list[Source], options: ReadOptions) -> bool:
    """Whether a few plain files carry labels inside them, whatever they are called."""
    if len(files) > _FEW or len({file.name.rpartition("/")[0] for file in files}) > 3:
        return False
    largest = max(files, key=lambda file: len(file.content))
    if is_mail(largest) or not (text := text_in(largest, options)):
        return False
    # Only in a training or test set is a word at the start of each line likely to be a label.
    sample, _ = guess_dialect(text, replace(options, labelled=bool(SPLIT.search(largest.name))))
    # A JSON file may well be a single document.
    return any(recognises(text) for recognises, _ in TEXT_FORMATS if recognises is not is_json) or (
        sample.dialect.width > 1 and len(sample.full) > 1 and (bool(sample.header) or sample.label_end is not None)
    )


def _has_labelled_texts(table: Table) -> bool:
    layout = labelled_layout(table)
    if not layout or not layout.text_columns:
        return False
    values = profile_of(table, layout.text_columns[0], layout.first_row).values
    return not all(re.fullmatch(r"[!-~]+", value) for value in values)  # file names or ids


def _read_tables(files: list[Source], options: ReadOptions) -> Read:
    records = [file for file in files if file.name.lower().endswith(".json")]
    if options.separator is None and len(records) > max(1, len(files) / 2):
        sample = [text_in(file, options) for file in _sample(records)]
        if 2 * sum(is_record(text, len(records)) for text in sample if text) > len(sample):
            return (yield from _read_records(records, options))
    table = yield from read_tables(files, options)
    names = names_of(files)
    if (
        table.sheet == ALL_PARTS
        and table.file_column
        and "/" in "".join(names)
        and not labelled_layout(table, options.as_text)
    ):
        level = class_level(names)
        labels = dict(zip(distinct_names(names), labels_at(level, names), strict=True))
        _add_labels(
            table, [labels[cell_text(cell)] for cell in table.columns[table.file_column][1:]], level, options.as_text
        )
    return table, names


def _read_records(files: list[Source], options: ReadOptions) -> Read:
    level = class_level(names_of(files))
    parts = Table(sheet=ALL_PARTS, sheets=(ALL_PARTS,))
    chosen, others = choose_part(parts, files, level, options)
    table, texts = yield from read_records((yield from decoded(chosen, options)))
    table.sheet, table.sheets, table.notes = parts.sheet, parts.sheets, parts.notes
    describe_encodings(table, texts)
    labels = labels_at(level, names_of(texts))
    layout = labelled_layout(table, options.as_text)
    keyed = table.columns[layout.label_column or 0][1:] if layout else None
    # A key stays the label if the folders only repeat it, or are numbered batches.
    if level is not None and not (keyed and (keyed == labels or differ_in_digits(set(labels)))):
        _add_labels(table, labels, level, options.as_text)
    return table, names_of([*texts, *others])


def _add_labels(table: Table, labels: list[str], level: int | None, as_text: bool) -> None:
    """Names from the files' paths become the label column, unless they give one class or a class for each row."""
    if 1 < len(set(labels)) < len(labels):
        texts = guess_layout(table, ReadOptions(labelled=False, as_text=as_text)).text_columns
        table.columns.append([label_heading(level), *labels])
        if texts:
            table.roles = (texts[0], table.width - 1)
