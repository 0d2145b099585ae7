"""Which of the names in the paths of a folder's files are the classes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from statistics import median_low

from nbcore.reading.headings import SPLIT
from nbcore.reading.limits import MAX_CLASSES
from nbcore.reading.opening import distinct_names

TRAINING = re.compile(r"(?i)(?<![a-z])train(ing)?(?![a-z])")
_UNLABELLED = re.compile(r"(?i)unsup(ervised)?|unlabell?ed")
_NUMBERED_CLASS = re.compile(r"(?i)(class|label|cat\w*)?[-_ ]?\d")


def splits_named(names: Iterable[str]) -> set[str]:
    """
    >>> sorted(splits_named(["news-train", "news-test"])), splits_named(["valid", "not valid"])
    (['test', 'train'], {'valid'})
    """
    return {found[0].lower() for found in map(SPLIT.search, names) if found}


def class_level(paths: Sequence[str]) -> int | None:
    """The depth of the class folders: the first whose classes raise the least doubt. Deeper folders belong to them.

    >>> class_level(["train/pos/1", "train/neg/2", "test/pos/3"])
    1
    >>> class_level(["a/1", "a/old/2", "a/new/3", "b/4", "b/5"])
    0
    """
    levels: dict[int, Counter[str]] = {}
    for folder, files in Counter(path.rpartition("/")[0] for path in paths if "/" in path).items():
        for level, name in enumerate(folder.split("/")):
            levels.setdefault(level, Counter())[name] += files
    doubts = {level: _doubt(sizes, len(paths)) for level, sizes in levels.items() if _may_be_classes(sizes, len(paths))}
    return min(doubts, key=doubts.__getitem__, default=None)


def labels_at(level: int | None, paths: list[str]) -> list[str]:
    """The name of each file's class folder, or without those its own name."""
    if level is None:
        names = distinct_names([path.rpartition("/")[2] for path in paths])
    else:
        names = [path.split("/")[level] for path in paths]
    return ["" if _UNLABELLED.fullmatch(name) else name for name in names]


def _may_be_classes(sizes: Counter[str], files: int) -> bool:
    """Not if there would be one class, most files would be left out, or they are a training set and its test sets."""
    return (
        len(sizes) > 1 and 2 * sizes.total() > files and not (_are_splits(sizes) and any(map(TRAINING.search, sizes)))
    )


def _doubt(sizes: Counter[str], files: int) -> int:
    """0 for folders that look like classes, 1 if they may be batches or parts, and 2 if they most likely are."""
    if _are_splits(sizes) or sizes.total() < 0.8 * files:
        return 2
    hardly_classes = sum(size > 1 for size in sizes.values()) < 2
    return int(hardly_classes or differ_in_digits(sizes) or len(splits_named(sizes)) > 1)


def _are_splits(names: Collection[str]) -> bool:
    return len(splits_named(names)) > 1 and all(SPLIT.search(name) or _UNLABELLED.fullmatch(name) for name in names)


def differ_in_digits(names: Iterable[str]) -> bool:
    """As batches and years do."""
    return len(_without_digits(names)) == 1


def _without_digits(names: Iterable[str]) -> set[str]:
    return {re.sub(r"\d+", "", name) for name in names}


def each_is_a_class(names: Collection[str], sizes: Iterable[int]) -> bool:
    """Whether files that hold `sizes` texts are each a class. Documents are numbered, or many and one line long."""
    if not 1 < len(names) <= MAX_CLASSES:
        return False
    hold_several = median_low(sizes) > 1
    if len(_without_digits(names)) <= len(names) / 2:
        return hold_several and all(map(_NUMBERED_CLASS.fullmatch, names))
    return hold_several or len(names) <= 10
