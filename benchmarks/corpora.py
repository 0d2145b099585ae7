"""The corpora to time: the site's examples, or a folder of `NAME.tsv`, or `NAME.train.tsv` and `NAME.test.tsv`."""

import csv
import gzip
import io
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

from benchmarks.documents import Documents
from tools.catalogue import built_in_examples


@dataclass(frozen=True)
class Corpus:
    name: str
    train: Documents
    test: Documents

    @classmethod
    def split(cls, name: str, documents: Documents) -> Self:
        """Rows 0, 5, 10 and so on are the test set."""
        rows = list(documents.rows())
        return cls(name, Documents.of(row for index, row in enumerate(rows) if index % 5), Documents.of(rows[::5]))

    @property
    def whole(self) -> Documents:
        return Documents.of(chain(self.train.rows(), self.test.rows()))

    @property
    def characters(self) -> int:
        return sum(map(len, self.train.texts))

    @property
    def classes(self) -> int:
        return len(set(self.train.labels))


def examples(wanted: list[str]) -> Iterator[Corpus]:
    files = {facts["id"]: content for facts, content in built_in_examples() if "options" not in facts}  # no tables
    for name in chosen(list(files), wanted):
        _, *rows = csv.reader(io.StringIO(files[name].decode()))
        random.Random(0).shuffle(rows)  # classes take turns in these files, so every fifth row can be all of one class
        yield Corpus.split(name, Documents.of((label, text) for label, text in rows))


def in_folder(folder: Path, wanted: list[str]) -> Iterator[Corpus]:
    paths = [*folder.glob("*.tsv"), *folder.glob("*.tsv.gz")]
    files = {path.name.removesuffix(".gz").removesuffix(".tsv"): path for path in paths}
    names = sorted({stem.removesuffix(".train") for stem in files if not stem.endswith(".test")})
    for name in chosen(names, wanted):
        train = read(files.get(f"{name}.train") or files[name])
        test = files.get(f"{name}.test")
        yield Corpus(name, train, read(test)) if test else Corpus.split(name, train)


def chosen(names: list[str], wanted: list[str]) -> list[str]:
    """The names that start as one of those wanted does; all of them when none is."""
    if not names:
        raise SystemExit("There are no corpora there. Give a folder of label<TAB>text files that end in .tsv.")
    if missing := [start for start in wanted if not any(name.startswith(start) for name in names)]:
        raise SystemExit(f"There is no corpus called {missing[0]}. There are {', '.join(names)}.")
    return [name for name in names if not wanted or name.startswith(tuple(wanted))]


def read(path: Path) -> Documents:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return Documents.parse(lines)
