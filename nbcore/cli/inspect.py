"""`nbcore inspect`, and the reading flags that the other commands share with it."""

import argparse
from collections.abc import Iterator
from textwrap import shorten
from typing import Any

from nbcore.api import read
from nbcore.cli.output import Output, table
from nbcore.reading import SEPARATORS, Account, Dataset, FileAccount, Options, Row, account_of
from nbcore.wording import counted, listed, quoted

_ROWS_SHOWN = 3


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading (guessed unless given)").add_argument
    add(
        "--text-column",
        dest="text_columns",
        action="append",
        metavar="COLUMN",
        help="a name, or a position from 0; repeat it to join columns",
    )
    add("--category-column", dest="category_columns", action="append", metavar="COLUMN", help="a column of categories")
    add("--number-column", dest="number_columns", action="append", metavar="COLUMN", help="a column of numbers")
    add("--as-text", action="store_true", help="guess a text column even in a table of categories and numbers")
    add("--words-as-blanks", action="store_true", help="read a word in a column of numbers as a blank")
    add("--label-column", metavar="COLUMN", help="a name, or a position from 0")
    add("--no-labels", dest="labelled", action="store_false", help="the file has only texts")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--header-row", type=int, metavar="NUMBER", help="the row that does, counted from 1")
    add("--label-first", action="store_true", help="each line is a label, a separator and then the text")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    add("--separator", type=_character, metavar="CHARACTER", help=f"or one of: {', '.join(SEPARATORS)}")
    add("--quote", type=_character, metavar="CHARACTER", help="what wraps cells, or none")
    add("--sheet", metavar="NAME", help="a workbook's sheet, a list in a JSON file, or a part of a folder")
    add("--documents", choices=("files", "lines"), help="what a document is in a folder")
    add("--keep-spellings", dest="merge_spellings", action="store_false", help="keep labels such as bug and Bug apart")
    add(
        "--whole-labels", dest="split_labels", action="store_false", help="keep a cell such as “bug; idea” as one class"
    )
    add("--all-labels", dest="confirmed_only", action="store_false", help="use predicted and rejected labels too")


def _character(name: str) -> str:
    return SEPARATORS.get(name, "\t" if name == r"\t" else name)


def reading_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in Options.__annotations__}


def read_file(path: str, args: argparse.Namespace, **options: Any) -> Dataset:
    return read(path, **reading_options(args) | options)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file or a folder")
    parser.add_argument("--details", action="store_true", help="with --json, add every guess and skipped row")
    add_reading(parser)


def run(args: argparse.Namespace) -> Output:
    dataset = read_file(args.file, args)
    account = account_of(dataset)
    [file] = account["files"]
    sizes = [(each["label"], each["documents"]) for each in account["classes"]]
    first_rows = zip(dataset.labels[:_ROWS_SHOWN], dataset.texts, strict=False)
    notes = [*file["notes"], *(flag["message"] for flag in account["flags"])]
    paragraphs = [
        "\n".join(f"{name + ':':<11}{value}" for name, value in _guesses(file, dataset)),
        "\n".join(f"{label or '(no label)'}: {_shown(text)}" for label, text in first_rows),
        "\n".join(_rows(account, file)),
        table([("class", "rows"), *sizes]) if sizes else "",
        "\n".join(notes),
    ]
    data = {
        "documents": account["documents"],
        "unlabelled": account["unlabelled"],
        "classes": dict(sorted(sizes)),
        "notes": notes,
    }
    if args.details:
        data["file"] = file
    return Output(data, "\n\n".join(filter(None, paragraphs)))


def _shown(text: str) -> str:
    return shorten(text, 100, placeholder=" …") if isinstance(text, Row) else quoted(text)


def _guesses(file: FileAccount, dataset: Dataset) -> Iterator[tuple[str, str]]:
    yield "Format", file["format"]
    if file["sheet"] is not None:
        yield "Sheet", file["sheet"]
    if file["encoding"]:
        check = f" (check the accents: {file['accented_line']})" if file["accented_line"] else ""
        yield "Encoding", file["encoding"] + check
    if (separator := file["separator"]) is not None:
        yield "Separator", next((name for name, each in SEPARATORS.items() if each == separator), separator)
    if file["header"] is not None:
        yield "Header", f"{file['unit']} {file['header_line']}" if file["header"] else "none"
    yield "Label", dataset.label_name or "none"
    if dataset.text_names:
        yield "Text", " + ".join(dataset.text_names)
    names = file["columns"]
    for role, columns in (("Category", file["category_columns"]), ("Number", file["number_columns"])):
        if columns:
            yield role, ", ".join(names[at] for at in columns)
    if file["left_out"]:
        yield "Left out", ", ".join(f"{names[each['column']]} ({each['holds']})" for each in file["left_out"])


def _rows(account: Account, file: FileAccount) -> Iterator[str]:
    yield f"{counted(file['rows'], 'row')}: {account['documents']:,} labelled, {account['unlabelled']:,} unlabelled"
    for skip in file["skipped"]:
        yield f"{skip['count']:,} skipped, {skip['reason']}: {file['unit']} {listed(skip['places'], skip['count'])}"
    for merge in file["merged"]:
        yield f"{quoted(merge['spelling'])} is counted as {quoted(merge['label'])} (--keep-spellings keeps it apart)"
