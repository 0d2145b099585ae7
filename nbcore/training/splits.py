"""Choosing the labelled rows to hold out, the same way whatever order they come in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, TypeAlias, get_args
from zlib import crc32

from nbcore.errors import InputError
from nbcore.reading.rows import fields_of

Kind = Literal["folds", "leave-one-out", "hold-out"]
# Folds, each with the positions of the rows that are held out together.
Split: TypeAlias = Sequence[Sequence[int]]

# More held-out rows than this hardly move a calibration or a curve.
PLENTY = 5000
# Each fold costs a model of its own.
MOST_FOLDS = 100


@dataclass(frozen=True)
class Method:
    """How rows are held out of the training data. `share` is the part that a hold-out tests on."""

    kind: Kind = "folds"
    folds: int = 5
    share: float = 0.2
    seed: int = 0

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise InputError(f"The way to test must be one of {', '.join(get_args(Kind))}, not {self.kind!r:.40}.")
        if type(self.folds) is not int or self.folds < 2:
            raise InputError(f"The number of folds must be a whole number from 2, not {self.folds!r}.")
        if not isinstance(self.share, float) or not 0 < self.share < 1:
            raise InputError(f"The share to hold out must lie between 0 and 1, such as 0.2, not {self.share!r}.")
        if type(self.seed) is not int:
            raise InputError(f"The seed must be a whole number, not {self.seed!r}.")

    def split(self, texts: Sequence[str], labels: Sequence[str | None]) -> Split:
        if not any(labels):
            raise InputError("No labelled row is left to test on.")
        texts = observations(texts, labels)
        if self.kind == "hold-out":
            return [hold_out(texts, labels, self.share, self.seed)]
        if self.kind == "folds" and min(self.folds, len(texts)) > MOST_FOLDS:
            raise InputError(f"There can be at most {MOST_FOLDS} folds. For one row in each, choose leave-one-out.")
        return deal(texts, labels, self.folds if self.kind == "folds" else len(texts), self.seed)

    def bounded_split(self, texts: Sequence[str], labels: Sequence[str | None]) -> Split:
        """Folds until there are `PLENTY` rows, so that the work stays small on big data."""
        split: list[Sequence[int]] = []
        texts = observations(texts, labels)
        for fold in deal(texts, labels, min(self.folds, MOST_FOLDS), self.seed):
            split.append(sample(texts, fold, PLENTY))
            if sum(map(len, split)) >= PLENTY or len(fold) > PLENTY:
                break
        return split

    def __str__(self) -> str:
        seed = f", seed {self.seed}" if self.seed else ""
        if self.kind == "hold-out":
            return f"a {self.share * 100:g}% hold-out{seed}"
        return f"{self.folds}-fold cross-validation{seed}" if self.kind == "folds" else self.kind


def observations(texts: Sequence[str], labels: Sequence[str | None]) -> Sequence[str]:
    """What stands for each row when rows are held out, sampled or counted: the functions below take these as texts.

    A text that comes twice is most likely a copy, so rows go together by their text. Equal cells are no sign of that,
    so a row with no text stands alone: it is numbered among those with its cells and label, which any order does alike.
    """
    if not (fields := fields_of(texts)):
        return texts
    found: list[str] = []
    copies: dict[str, int] = {}
    for row, label in zip(fields.rows(texts), labels, strict=True):
        if row.text:
            found.append(row.text)
        else:
            key = "\t".join((label or "", *row.cells))
            copies[key] = number = copies.get(key, 0) + 1
            found.append(f"\n{number}\t{key}")
    return found


def deal(texts: Sequence[str], labels: Sequence[str | None], folds: int, seed: int = 0) -> list[list[int]]:
    """The positions of each fold's rows. Every class is spread evenly, and identical texts stay together.

    There are fewer folds than asked for only when there are fewer distinct texts.
    """
    order = _by_class(texts, labels, seed)
    dealt: list[list[int]] = [[] for _ in range(min(folds, len(order)))]
    fold_of = dict(zip(order, cycle(dealt)))
    for row, label in enumerate(labels):
        if label is not None:
            fold_of[texts[row]].append(row)
    return dealt


def hold_out(texts: Sequence[str], labels: Sequence[str | None], share: float, seed: int = 0) -> list[int]:
    """The positions of this share of every class. At least one text is taken, and one left if there are two."""
    order = _by_class(texts, labels, seed)
    size = max(1, min(round(share * len(order)), len(order) - 1))
    taken = {order[(2 * step + 1) * len(order) // (2 * size)] for step in range(size)}
    return [row for row, label in enumerate(labels) if label is not None and texts[row] in taken]


def sample(texts: Sequence[str], rows: Sequence[int], most: int) -> Sequence[int]:
    """At most this many of the rows, taken by their texts' hashes. Identical texts are taken or left together.

    One text that is repeated more than `most` times can exceed the limit.
    """
    if len(rows) <= most:
        return rows
    order = shuffled([texts[row] for row in rows], seed=-1)
    taken = set(order[:most]) - {order[most]} or {order[0]}
    return [row for row in rows if texts[row] in taken]


def without(labels: Sequence[str | None], rows: Collection[int]) -> Sequence[str | None]:
    """The labels, with those of these rows blanked."""
    return [None if row in rows else label for row, label in enumerate(labels)] if rows else labels


def labelled_rows(labels: Sequence[str | None]) -> list[int]:
    return [row for row, label in enumerate(labels) if label is not None]


def shuffled(texts: Sequence[str], seed: int) -> list[str]:
    """Ordered by a hash of seed and text, which is the same on every platform."""
    start = crc32(str(seed).encode())
    # CRC is linear; the multiplication keeps texts that differ by a pattern from being dealt by that pattern.
    return sorted(
        sorted(texts), key=lambda text: crc32(text.encode("utf-8", "ignore"), start) * 0x9E3779B1 % 2**32 >> 2
    )


def _by_class(texts: Sequence[str], labels: Sequence[str | None], seed: int) -> list[str]:
    """The distinct labelled texts, shuffled within each class. A text under several labels goes with the first."""
    rows = labelled_rows(labels)
    rows.sort(key=labels.__getitem__, reverse=True)  # type: ignore[arg-type]
    label_of = {texts[row]: labels[row] for row in rows}
    return sorted(shuffled(list(label_of), seed), key=label_of.__getitem__)  # type: ignore[arg-type]
