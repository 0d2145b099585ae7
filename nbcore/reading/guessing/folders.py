"""A folder's files: which are data, whether they are tables or plain texts, and which names are the classes."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.formats import TEXT_FORMATS
from nbcore.reading.formats.dialects import guess_dialect
from nbcore.reading.formats.json_files import is_json
from nbcore.reading.guessing.sheets import ALL_PARTS, read_tables
from nbcore.reading.headings import SPLIT
from nbcore.reading.limits import MAX_CLASSES
from nbcore.reading.opening import Source, Text, distinct_names, guess_encoding, shared_folder
from nbcore.reading.options import Documents, ReadOptions
from nbcore.reading.table import Table, require_choice
from nbcore.wording import counted, listed, quoted

_ABOUT = re.compile(r"(?i)(^|[._-])(read[-_ ]?me|licen[cs]e|copying|citation|changelog)(\.\w+)*$")
_TABLE = re.compile(r"(?i)\.(csv|tsv|xlsx|xlsm|xls|ods|json|jsonl|ndjson|arff)$")
_NOT_TEXT = re.compile(r"(?i)\.(pdf|png|jpe?g|gif|webp|docx?|pptx?|rtf|mp[34]|wav|parquet|arrow|pkl|npy|py|ipynb)$")

_UNLABELLED = re.compile(r"(?i)unsup(ervised)?|unlabell?ed")


def read_folder(sources: Sequence[Source], options: ReadOptions) -> Job[Table]:
    files, left_out = _data_files(sources)
    if not files:
        raise InputError("There are no text files or tables here. Choose a folder that has a folder for each class.")
    files = _without_shared_folder(files)
    tables = [file for file in files if _TABLE.search(file.name)]
    if 2 * _size(tables) >= _size(files) or len(files) == 1:
        used = tables or files
        table = yield from read_tables(used, options)
    elif options.documents is None and _are_tables(files, options):
        used = files
        table = yield from read_tables(used, options)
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
    """The data files, and the names of the others. In a class's large folder, `license.txt` may be a document."""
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


def _without_shared_folder(files: list[Source]) -> list[Source]:
    wrapper = len(shared_folder(files))
    return [Source(file.name[wrapper:], file.content) for file in files]


def _are_tables(files: list[Source], options: ReadOptions) -> bool:
    """Whether a few plain files carry labels inside them, whatever they are called."""
    if len(files) > 20 or len({file.name.rpartition("/")[0] for file in files}) > 3:
        return False
    largest = max(files, key=lambda file: len(file.content))
    if (encoding := options.encoding or guess_encoding(largest.content)) is None:
        return False
    text = Text.of(largest, encoding)
    sample, _ = guess_dialect(text, replace(options, labelled=False))
    # A JSON file may well be a single document.
    return any(recognises(text) for recognises, _ in TEXT_FORMATS if recognises is not is_json) or (
        bool(sample.dialect.separator)
        and len(sample.full) > 1
        and (bool(sample.header) or sample.label_end is not None)
    )


def _read_texts(files: list[Source], options: ReadOptions) -> Job[tuple[Table, list[Source]]]:
    """Plain text files as a table, and the files that are part of the data, including parts that were not chosen."""
    depth = median_low([file.name.count("/") for file in files])
    level = _class_level([file.name.split("/")[:depth] for file in files if file.name.count("/") >= depth])
    files = [file for file in files if file.name.count("/") >= (depth if level is None else level + 1)]
    table = Table(format="folder", has_header=True, file_column=1)
    chosen = _chosen_part(table, files, level, options)
    texts = yield from _decoded(chosen, options)
    if not texts:
        raise InputError("None of these files is plain text. Choose a folder of text files, or a CSV or Excel file.")
    table.documents, labels = _arrangement(texts, level, options)
    table.unit = "file" if table.documents == "files" else "line"
    table.roles = (2, 0 if any(labels) else None)
    table.extend([["File name" if level is None else "Folder", "File", "Text"]])
    yield from _fill(table, texts, labels)
    _describe_encodings(table, list(texts.values()))
    unreadable = {file.name for file in chosen} - texts.keys()
    return table, [file for file in files if file.name not in unreadable]


def _arrangement(texts: dict[str, Text], level: int | None, options: ReadOptions) -> tuple[Documents, list[str]]:
    """Whether "files" or "lines" are the documents, and each file's label."""
    if level is not None:
        labels = [name.split("/")[level] for name in texts]
        one_file_each = len(set(labels)) == len(labels) and min(map(_line_count, texts.values())) > 5
        return options.documents or ("lines" if one_file_each else "files"), labels
    names = distinct_names([name.rpartition("/")[2] for name in texts])
    documents = options.documents or ("lines" if options.labelled and _are_classes(names, texts) else "files")
    return documents, names if documents == "lines" else [""] * len(names)


def _are_classes(names: list[str], texts: dict[str, Text]) -> bool:
    """Whether files side by side are each a class. Files that are each a document are numbered, or one line long."""
    if len(names) > MAX_CLASSES:
        return False
    many_lines = median_low(map(_line_count, texts.values())) > 1
    if len({re.sub(r"\d+", "", name) for name in names}) <= len(names) / 2:
        return many_lines and all(re.fullmatch(r"(?i)(class|label|cat\w*)?[-_ ]?\d", name) for name in names)
    return many_lines or len(names) <= 10


def _line_count(text: Text) -> int:
    return sum(len(lines) - lines.count("") for lines, _ in text.batches())


def _fill(table: Table, texts: dict[str, Text], labels: list[str]) -> Job[None]:
    table.lines = numbers = array("I", [0])
    for at, ((name, text), label) in enumerate(zip(texts.items(), labels, strict=True)):
        label = "" if _UNLABELLED.fullmatch(label) else label
        if table.documents == "files":
            table.extend_columns([[label], [name], [text.whole()]])
            numbers.append(1)
        else:
            first = table.height
            for lines, _ in text.batches():
                table.extend_columns([[label if line.strip() else "" for line in lines], [name] * len(lines), lines])
                yield Progress("Reading", at, len(texts))
            numbers.extend(range(1, table.height - first + 1))
        if at % 500 == 0:
            yield Progress("Reading", at, len(texts))


def _describe_encodings(table: Table, texts: list[Text]) -> None:
    accented = [text for text in texts if text.encoding != "ascii"]
    encodings = Counter(text.encoding for text in accented)
    table.encoding = max(encodings, key=encodings.__getitem__, default="ascii")
    table.accented_line = next(filter(None, map(Text.accented_line, accented)), None)
    if len(encodings) > 1:
        table.notes.append(f"The files are in different encodings ({listed(list(encodings))}), guessed for each file.")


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
    table.sheets = (ALL_PARTS, *names)
    table.sheet = require_choice(options.sheet or ALL_PARTS, table.sheets)
    if table.sheet == ALL_PARTS:
        table.notes.append(f"The folders {listed([*map(quoted, names)])} were read together. You can choose just one.")
    return [file for file, part in zip(files, parts, strict=True) if table.sheet in (part, ALL_PARTS)]


def _decoded(files: list[Source], options: ReadOptions) -> Job[dict[str, Text]]:
    """A guess for each of 50,000 files is slow, so files that are all UTF-8 share one, and ASCII needs none."""
    accented = b"\n".join(file.content for file in files if not file.content.isascii())
    shared = options.encoding or ("utf-8" if guess_encoding(accented) == "utf-8" else None)
    texts = {}
    for at, file in enumerate(files):
        plain = file.content.isascii() and b"\0" not in file.content and not options.encoding
        if encoding := "ascii" if plain else shared or guess_encoding(file.content):
            texts[file.name] = Text.of(file, encoding)
        if at % 1000 == 0 or not (plain or shared):
            yield Progress("Opening files", at, len(files))
    return texts
