"""`nbcore inspect`, and the reading flags that the other commands share with it."""

import argparse
from collections import Counter
from typing import Any

from nbcore.api import read
from nbcore.cli.output import Output, table
from nbcore.reading import Dataset


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading (guessed unless given)")
    group.add_argument("--text-column", action="append", metavar="NAME", help="the text; repeat it to join columns")
    group.add_argument("--label-column", metavar="NAME", help="the label")


def read_file(path: str, args: argparse.Namespace, **options: Any) -> Dataset:
    return read(path, text_columns=args.text_column, label_column=args.label_column, **options)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    add_reading(parser)


def run(args: argparse.Namespace) -> Output:
    labels = read_file(args.file, args).labels
    classes = dict(sorted(Counter(label for label in labels if label is not None).items()))
    data = {"documents": sum(classes.values()), "unlabelled": labels.count(None), "classes": classes}
    return Output(data, table([("class", "rows"), *classes.items(), ("(unlabelled)", data["unlabelled"])]))
