"""Files that hold documents and no labels: plain texts and mail. The labels are in their paths."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable
from statistics import median_low
from typing import TypeAlias, cast

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.formats.mail import is_mailbox, mails_in
from nbcore.reading.guessing.file_labels import class_level, each_is_a_class, labels_at
from nbcore.reading.guessing.sheets import ALL_PARTS
from nbcore.reading.opening import Source, Text, guess_encoding
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Cell, Table, require_choice
from nbcore.wording import listed, quoted

Read: TypeAlias = Job[tuple[Table, list[str]]]
"""A table, and the names of the files that are part of the data, including parts that were not chosen."""

_FILES_A_STEP = 100
_HEADER = re.compile(rb"[\w-]+:")
_MAILDIR = re.compile(r"(?:^|(?<=/))(?:\.?([^/]+)/)?(?:cur|new|tmp)/(?=[^/]+$)")


def read_texts(files: list[Source], options: ReadOptions) -> Read:
    level = class_level(names_of(files))
    table = _empty_table(level)
    chosen, others = choose_part(table, files, level, options)
    texts = yield from decoded(chosen, options)
    labels = labels_at(level, names_of(texts))
    names, sizes = set(labels), map(_line_count, texts)
    if level is None:
        by_line = options.labelled and each_is_a_class(names, sizes)
    else:
        by_line = len(names) == len(labels) and min(counts := list(sizes)) > 5 and each_is_a_class(names, counts)
    table.documents = options.documents or ("lines" if by_line else "files")
    are_ids = len(names) == len(labels) > 10 and all(re.search(r"\d", name) for name in names)
    if table.documents == "files" and (level is None or are_ids):
        labels = [""] * len(labels)
    for at, (text, label) in enumerate(zip(texts, labels, strict=True)):
        if table.documents == "files":
            _add(table, text.name, [label], [text.whole()])
        else:
            lines: list[str] = []
            for batch, _ in text.batches():
                lines += batch
                yield Progress("Reading", at, len(texts))
            _add(table, text.name, [label if line.strip() else "" for line in lines], lines)
        if at % 500 == 0:
            yield Progress("Reading", at, len(texts))
    table.unit = "file" if table.documents == "files" else "line"
    table.roles = (2, 0 if any(labels) else None)
    describe_encodings(table, texts)
    return table, names_of([*texts, *others])


def read_mails(files: list[Source], options: ReadOptions, only_mail: bool) -> Read:
    """Where there is `only_mail`, a file with no headers is an index or a note, unless it is a text in a class."""
    paths = _mail_paths(names_of(files))
    mail = {file for file in files if is_mailbox(file) or (only_mail and _HEADER.match(file.content))}
    if only_mail:
        files = [file for file in files if file in mail or ("/" in file.name and file.name.lower().endswith(".txt"))]
    level = class_level([paths[file.name] for file in files])
    table = _empty_table(level)
    chosen, others = choose_part(table, files, level, options, paths)
    found = []
    for at, file in enumerate(chosen):
        if file in mail:
            texts = [each.text for each in (yield from mails_in(file, options.encoding))]
            found.append((file.name, ["\n".join(texts)] if options.documents == "files" else texts))
        elif text := text_in(file, options):
            found.append((file.name, [text.whole()]))
        if at % 100 == 0:
            yield Progress("Reading", at, len(chosen))
    labels = labels_at(level, [paths[name] for name, _ in found])
    sizes = [len(texts) for _, texts in found]
    table.documents, table.unit = ("files", "file") if set(sizes) == {1} else (None, "message")
    are_mboxes = not table.documents or all(name.endswith(".mbox") for name, _ in found)
    if level is None and not (are_mboxes and each_is_a_class(set(labels), sizes)):
        labels = [""] * len(labels)
    for (name, texts), label in zip(found, labels, strict=True):
        _add(table, name, [label] * len(texts), texts)
    table.roles = (2, 0 if any(labels) else None)
    return table, [*(name for name, _ in found), *names_of(others)]


def _mail_paths(names: list[str]) -> dict[str, str]:
    """Paths as a mail program shows them: without a maildir's cur and new, or the .mbox that ends a folder's name."""
    is_maildir = any("/cur/" in f"/{name}" for name in names)
    paths = [_MAILDIR.sub(lambda found: f"{found[1] or 'Inbox'}/", name) for name in names] if is_maildir else names
    return {name: path.replace(".mbox/", "/") for name, path in zip(names, paths, strict=True)}


def names_of(files: Iterable[Source | Text]) -> list[str]:
    return [file.name for file in files]


def label_heading(level: int | None) -> str:
    return "File name" if level is None else "Folder"


def _empty_table(level: int | None) -> Table:
    columns: list[list[Cell]] = [[label_heading(level)], ["File"], ["Text"]]
    return Table(columns, 1, lines=array("I", [0]), format="folder", has_header=True, file_column=1)


def _add(table: Table, name: str, labels: list[str], texts: list[str]) -> None:
    table.extend_columns([labels, [name] * len(texts), texts])
    cast("array[int]", table.lines).extend(range(1, len(texts) + 1))


def _line_count(text: Text) -> int:
    return sum(len(lines) - lines.count("") for lines, _ in text.batches())


def choose_part(
    table: Table, files: list[Source], level: int | None, options: ReadOptions, paths: dict[str, str] | None = None
) -> tuple[list[Source], list[Source]]:
    """The files to read, and those of the other parts. Parts are folders above the classes, such as train and test.

    Files above the class folders are in neither list. Nor, without class folders, is a stray file above the rest.
    """
    folders = [(paths[file.name] if paths else file.name).split("/")[:-1] for file in files]
    depth = median_low(map(len, folders)) if level is None else level + 1
    if level is None and sum(len(folder) < depth for folder in folders) > max(2, len(files) / 20):
        depth = 0
    parts = [
        (file, "/".join(folder[:level])) for file, folder in zip(files, folders, strict=True) if len(folder) >= depth
    ]
    if len(names := sorted({part for _, part in parts})) > 1:
        table.sheets = (ALL_PARTS, *names)
        table.sheet = require_choice(options.sheet or ALL_PARTS, table.sheets)
        if table.sheet != ALL_PARTS:
            chosen = [file for file, part in parts if part == table.sheet]
            return chosen, [file for file, part in parts if part != table.sheet]
        table.notes.append(f"The folders {listed([*map(quoted, names)])} were read together. You can choose just one.")
    return [file for file, _ in parts], []


def decoded(files: list[Source], options: ReadOptions) -> Job[list[Text]]:
    """A guess costs more than all else in reading a small file, so files that are UTF-8 together share one."""
    texts: list[Text] = []
    for start in range(0, len(files), _FILES_A_STEP):
        yield Progress("Opening files", start, len(files))
        batch = files[start : start + _FILES_A_STEP]
        shared = options.encoding or guess_encoding(b"".join(b"\n" + file.content for file in batch))
        if shared in ("ascii", "utf-8"):
            texts += (Text(file.name, file.content, shared) for file in batch)
        else:
            texts += filter(None, (text_in(file, options) for file in batch))
    if not texts:
        raise InputError("None of these files is plain text. Choose a folder of text files, or a CSV or Excel file.")
    return texts


def text_in(file: Source, options: ReadOptions) -> Text | None:
    """None if the file is not text."""
    encoding = options.encoding or guess_encoding(file.content)
    return Text.of(file, encoding) if encoding else None


def describe_encodings(table: Table, texts: list[Text]) -> None:
    accented = [text for text in texts if text.encoding != "ascii"]
    encodings = Counter(text.encoding for text in accented)
    table.encoding = max(encodings, key=encodings.__getitem__, default="ascii")
    table.accented_line = next(filter(None, map(Text.accented_line, accented)), None)
    if len(encodings) > 1:
        table.notes.append(f"The files are in different encodings ({listed(list(encodings))}), guessed for each file.")
