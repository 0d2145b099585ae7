"""Several files at once: a folder for each class, a file for each class, or a set of tables."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os.path import splitext
from statistics import median_low

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.choosing import SPLIT, Choice, best_table, require_choice
from nbcore.reading.decoding import Text, guess_encoding
from nbcore.reading.dialects import guess_dialect
from nbcore.reading.fasttext import is_fasttext
from nbcore.reading.formats import read_table
from nbcore.reading.headers import find_header
from nbcore.reading.limits import MAX_CLASSES
from nbcore.reading.options import ReadOptions
from nbcore.reading.sources import Source, shared_folder
from nbcore.reading.table import Cell, Table
from nbcore.reading.wording import counted, listed, quoted

_ABOUT = re.compile(r"(?i)(^|[._-])(read[-_ ]?me|licen[cs]e|copying|citation|changelog)(\.\w+)*$")
_TABLE = re.compile(r"(?i)\.(csv|tsv|xlsx|xlsm|xls|ods|json|jsonl|ndjson|arff)$")
_NOT_TEXT = re.compile(r"(?i)\.(pdf|png|jpe?g|gif|webp|docx?|pptx?|rtf|mp[34]|wav|parquet|arrow|pkl|npy|py|ipynb)$")
_UNLABELLED = re.compile(r"(?i)unsup(ervised)?|unlabell?ed")
_EVERYTHING = "All parts"
_MOST_TABLES = 200


def read_folder(sources: Sequence[Source], options: ReadOptions) -> Job[Table]:
    files, left_out = _data_files(sources)
    if not files:
        raise InputError("There are no text files or tables here. Choose a folder that has a folder for each class.")
    files = _without_wrapper(files)
    tables = [file for file in files if _TABLE.search(file.name)]
    if 2 * _size(tables) >= _size(files) or len(files) == 1:
        used = tables or files
        table = yield from _read_tables(used, options)
    elif options.documents is None and _are_tables(files, options):
        used = files
        table = yield from _read_tables(used, options)
    else:
        table, used = yield from _read_texts(files, options)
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


def _read_tables(files: list[Source], options: ReadOptions) -> Job[Table]:
    """Tables with the same columns are stacked, unless they are a training and a test set."""
    names = [file.name for file in files]
    if len(files) == 1:
        return (yield from read_table(files[0], options))
    each = replace(options, sheet=None)
    if options.sheet not in (None, _EVERYTHING):
        chosen = files[names.index(require_choice(options.sheet or "", names))]
        return (yield from best_table([Choice(chosen.name, read_table(chosen, each))], [_EVERYTHING, *names]))
    if options.sheet is None and any(map(SPLIT.search, names)):
        return (
            yield from best_table([Choice(file.name, read_table(file, each)) for file in files], [*names, _EVERYTHING])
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
        stacked.sheet, stacked.sheets = _EVERYTHING, (_EVERYTHING, *names)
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
    for table, name, stem, (_, first) in zip(tables, names, _class_names(names), starts, strict=True):
        whole.extend([(*row, stem) for row in zip(*(column[first:] for column in table.columns), strict=True)])
        lines.extend(map(table.line, range(first, table.height)))
        whole.notes += (f"In {quoted(name)}: {note}" for note in table.notes)
    return whole


def _class_names(names: list[str]) -> list[str]:
    """
    >>> _class_names(["pos.txt", "neg.txt"]), _class_names(["reviews.pos", "reviews.neg"])
    (['pos', 'neg'], ['pos', 'neg'])
    """
    stems, extensions = zip(*map(splitext, names), strict=True)
    if len(set(stems)) == 1 and len(names) > 1:
        return [extension[1:] for extension in extensions]
    if len(set(extensions)) > 1 and not any(extension.lower() == ".txt" for extension in extensions):
        return names
    return list(stems)


def _read_texts(files: list[Source], options: ReadOptions) -> Job[tuple[Table, list[Source]]]:
    """Plain text files. Returns those that were used, or that another choice of part would use."""
    depth = median_low([file.name.count("/") for file in files])
    level = _class_level([file.name.split("/")[:depth] for file in files if file.name.count("/") >= depth])
    files = [file for file in files if file.name.count("/") >= (depth if level is None else level + 1)]
    table = Table(format="folder", has_header=True, file_column=1)
    chosen = _chosen_part(table, files, level, options)
    texts = yield from _decoded(chosen, options)
    unreadable = {file.name for file in chosen} - texts.keys()
    if not texts:
        raise InputError("None of these files is plain text. Choose a folder of text files, or a CSV or Excel file.")
    names = list(texts)
    if level is None:
        table.documents = options.documents or ("lines" if options.labelled and _are_classes(texts) else "files")
        labels = (
            _class_names([name.rpartition("/")[2] for name in names])
            if table.documents == "lines"
            else [""] * len(names)
        )
    else:
        labels = [name.split("/")[level] for name in names]
        one_each = len(set(labels)) == len(labels) and all(
            text.whole().strip().count("\n") > 5 for text in texts.values()
        )
        table.documents = options.documents or ("lines" if one_each else "files")
    table.roles = (2, 0 if any(labels) else None)
    table.lines = lines = array("I", [0])
    rows: list[Sequence[Cell]] = [["File name" if level is None else "Folder", "File", "Text"]]
    for at, (name, label) in enumerate(zip(names, labels, strict=True)):
        text = texts[name].whole()
        documents = text.removesuffix("\n").split("\n") if table.documents == "lines" else [text]
        label = "" if _UNLABELLED.fullmatch(label) else label
        rows += [(label if document or table.documents == "files" else "", name, document) for document in documents]
        lines.extend(range(1, len(documents) + 1))
        if len(rows) > 1000:
            table.extend(rows)
            rows = []
            yield Progress("Reading", at, len(names))
    table.extend(rows)
    encodings = Counter(text.encoding for text in texts.values() if text.encoding != "ascii")
    table.encoding = max(encodings, key=encodings.__getitem__, default="ascii")
    table.accented_line = next(
        filter(None, (text.accented_line() for text in texts.values() if not text.content.isascii())), None
    )
    if len(encodings) > 1:
        table.notes.append(f"The files are in different encodings ({listed(list(encodings))}), guessed for each file.")
    return table, [file for file in files if file.name not in unreadable]


def _class_level(paths: list[list[str]]) -> int | None:
    """The depth of the class folders: the first that vary and are not train and test, or numbered batches."""
    levels = [(at, set(names)) for at, names in enumerate(zip(*paths, strict=True)) if len(set(names)) > 1]
    classes = [(at, names) for at, names in levels if not all(map(SPLIT.search, names))]
    named = [at for at, names in classes if len({re.sub(r"\d+", "", name) for name in names}) > 1]
    return next(iter(named or [at for at, _ in classes]), None)


def _chosen_part(table: Table, files: list[Source], level: int | None, options: ReadOptions) -> list[Source]:
    """Folders above the classes, such as train and test, are all read unless the user picks one."""
    parts = ["/".join(file.name.split("/")[: -1 if level is None else level]) for file in files]
    if len(names := sorted(set(parts))) < 2:
        return files
    table.sheets = (_EVERYTHING, *names)
    table.sheet = require_choice(options.sheet or _EVERYTHING, table.sheets)
    if table.sheet == _EVERYTHING:
        table.notes.append(f"The folders {listed([*map(quoted, names)])} were read together. You can choose just one.")
    return [file for file, part in zip(files, parts, strict=True) if table.sheet in (part, _EVERYTHING)]


def _decoded(files: list[Source], options: ReadOptions) -> Job[dict[str, Text]]:
    """A guess for each of 50,000 files is slow, so files that are all UTF-8 share one, and ASCII needs none."""
    accented = b"\n".join(file.content for file in files if not file.content.isascii())
    shared = options.encoding or ("utf-8" if guess_encoding(accented) == "utf-8" else None)
    texts = {}
    for at, file in enumerate(files):
        plain = file.content.isascii() and b"\0" not in file.content and not options.encoding
        if encoding := "ascii" if plain else shared or guess_encoding(file.content):
            texts[file.name] = Text.of(file.content, encoding)
        if at % 1000 == 0 or not (plain or shared):
            yield Progress("Opening files", at, len(files))
    return texts


def _are_classes(texts: dict[str, Text]) -> bool:
    """Whether files side by side are each a class. Files that are each a document are numbered, or one line long."""
    names = _class_names([name.rpartition("/")[2] for name in texts])
    if len(names) > MAX_CLASSES:
        return False
    lines = median_low([text.whole().strip().count("\n") + 1 for text in texts.values()])
    numbered = len({re.sub(r"\d+", "", name) for name in names}) <= len(names) / 2
    if numbered:
        return (
            len(names) <= 10
            and lines > 1
            and all(re.fullmatch(r"(?i)(class|label|cat\w*)?[-_ ]?\d", name) for name in names)
        )
    return lines > 1 or len(names) <= 10
