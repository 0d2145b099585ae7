"""Labelled documents: read, written and generated. This module also runs in Pyodide."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

GENERATED_LENGTH = 500


class Documents(NamedTuple):
    labels: list[str]
    texts: list[str]

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str]]) -> Self:
        documents = cls([], [])
        shared: dict[str, str] = {}  # one string for each class, as a reader of real files would give
        for label, text in rows:
            documents.labels.append(shared.setdefault(label, label))
            documents.texts.append(text)
        return documents

    @classmethod
    def parse(cls, lines: Iterable[bytes]) -> Self:
        """From lines of `label<TAB>text`."""
        return cls.of(line.decode().rstrip("\r\n").partition("\t")[::2] for line in lines if line.strip())

    def rows(self) -> Iterator[tuple[str, str]]:
        return zip(self.labels, self.texts, strict=True)

    def tsv(self) -> bytes:
        return "".join(f"{label}\t{text}\n" for label, text in self.rows()).encode()

    def accuracy(self, predicted: Iterable[str | None]) -> float:
        return sum(label == guess for label, guess in zip(self.labels, predicted, strict=True)) / len(self.labels)

    def generated(self, count: int, seed: int = 0) -> Iterator[tuple[str, str]]:
        """Passages of whole words, up to 500 characters, each from a random place in the text of a random class."""
        by_class: dict[str, list[str]] = {}
        for label, text in self.rows():
            by_class.setdefault(label, []).append(text)
        sources = [(label, " ".join(texts)) for label, texts in sorted(by_class.items())]
        chance = random.Random(seed)
        for _ in range(count):
            label, source = chance.choice(sources)
            start = source.rfind(" ", 0, chance.randint(0, max(len(source) - GENERATED_LENGTH, 0))) + 1
            yield label, source[start : start + GENERATED_LENGTH + 1].rsplit(" ", 1)[0]
