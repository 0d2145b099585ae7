"""Dealing labelled rows into folds, the same way whatever order they come in."""

from collections.abc import Sequence
from itertools import cycle
from zlib import crc32

from nbcore.errors import InputError


def deal(texts: Sequence[str], labels: Sequence[str | None], folds: int, seed: int = 0) -> list[list[int]]:
    """The positions of each fold's rows. Every class is spread evenly, and identical texts stay together.

    There are fewer folds than asked for only when there are fewer distinct texts.
    """
    if type(folds) is not int or folds < 2:
        raise InputError(f"The number of folds must be a whole number from 2, not {folds!r}.")
    rows = [row for row, label in enumerate(labels) if label is not None]
    # A text under several labels is dealt with the first of them.
    rows_by_label = sorted(rows, key=labels.__getitem__, reverse=True)  # type: ignore[arg-type]
    label_of = {texts[row]: labels[row] for row in rows_by_label}
    order = shuffled(list(label_of), seed)
    order.sort(key=label_of.__getitem__)  # type: ignore[arg-type]
    dealt: list[list[int]] = [[] for _ in range(min(folds, len(order)))]
    fold_of = dict(zip(order, cycle(dealt)))
    for row in rows:
        fold_of[texts[row]].append(row)
    return dealt


def shuffled(texts: Sequence[str], seed: int) -> list[str]:
    """Ordered by a hash of seed and text, which is the same on every platform."""
    start = crc32(str(seed).encode())
    # CRC is linear; the multiplication keeps texts that differ by a pattern from being dealt by that pattern.
    return sorted(
        sorted(texts), key=lambda text: crc32(text.encode("utf-8", "ignore"), start) * 0x9E3779B1 % 2**32 >> 2
    )
