"""From what the label cells say to classes: one label for each cell, and one spelling for each class."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from nbcore.reading.limits import MAX_CLASSES, check_classes
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import clean_label, spelling_key

_MOST_CELLS = 50 * MAX_CLASSES
_WHOLE_NUMBER = re.compile(r"[-+]?\d+(\.0+)?")
_DECIMAL = re.compile(r"[-+]?\d+(\.\d+|,[05])")
# A list as JSON, Python, NumPy, R or PostgreSQL writes it, perhaps under a key as Label Studio does.
_LIST = re.compile(r"""(?s)(?:\{\s*["']\w+["']:\s*)?\[(.*)\]\s*\}?|c?\(\s*(["'].*)\)|\{([^:]*)\}""")
_QUOTED_ITEM = re.compile(r"""(?s)"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""")
_JOINER = re.compile(r"\s+(?:and|und|et|y)\s+|\s*(?:[^\w\s]+\s*)|\s+")
_LIST_JOINER = re.compile(r"[;|\n；]")
_COMMA = re.compile(r"[,，、]")


class Classes(NamedTuple):
    of_cell: dict[str, str | None]
    merged: dict[str, str]
    """Spellings of a label, and the class that each was counted under."""
    sizes: Counter[str]
    several: int
    """How many rows had a cell with several labels."""


def classes_of(cells: Counter[str], options: ReadOptions, where: str) -> Classes:
    if len(cells) > _MOST_CELLS:
        check_classes(len(cells), where)
    lists = split_labels(cells) if options.split_labels else {}
    first = {cell: "".join(lists[cell][:1]) if cell in lists else cell for cell in cells}
    spellings: Counter[str] = Counter()
    for cell, rows in cells.items():
        spellings[first[cell]] += rows
    classes = _merged_spellings(spellings, options.merge_spellings)
    sizes: Counter[str] = Counter()
    for spelling, rows in spellings.items():
        sizes[classes[spelling] or ""] += rows
    del sizes[""]
    check_classes(len(sizes), where)
    variants = Counter(classes.values())
    merged = {each: label for each, label in classes.items() if label and each != label and variants[label] > 1}
    several = sum(cells[cell] for cell, labels in lists.items() if len(labels) > 1)
    return Classes({cell: classes[first[cell]] for cell in cells}, merged, sizes, several)


def listed_labels(cell: str) -> list[str] | None:
    """The items, if the cell is a list in brackets.

    >>> [listed_labels(cell) for cell in ("['a', 'b c']", "[1 2]", "[]", "a")]
    [['a', 'b c'], ['1', '2'], [], None]
    """
    if not (found := _LIST.fullmatch(cell.strip())):
        return None
    inside = found[found.lastindex or 0].strip()
    if inside.startswith(("'", '"')):
        return [_unescaped(double or single) for double, single in _QUOTED_ITEM.findall(inside)]
    if "," in inside or not any(map(str.isalpha, inside)):
        return [item for item in re.split(r"\s*,\s*" if "," in inside else r"\s+", inside) if item]
    return None


def _unescaped(item: str) -> str:
    item = re.sub(
        r"(\\u[0-9a-fA-F]{4})+",
        lambda run: bytes.fromhex(run[0].replace("\\u", "")).decode("utf-16-be", "replace"),
        item,
    )
    return re.sub(r"\\(.)", r"\1", item)


def split_labels(cells: Collection[str]) -> dict[str, list[str]]:
    """The labels in each of the cells that is a list of them, in brackets or with a joiner.

    >>> split_labels(["cards", "cash", "cash + cards", "science/technology"])
    {'cash + cards': ['cash', 'cards']}
    """
    lists = {cell: items for cell in cells if (items := listed_labels(cell)) is not None}
    bracketed = {cell: [cell[1:-1]] for cell in cells if cell[:1] + cell[-1:] in ("[]", "{}")}
    if 2 * len(bracketed) > len(cells):
        lists = bracketed | lists
    plain = [cell for cell in cells if cell not in lists and not _DECIMAL.fullmatch(cell)]
    joiners = Counter(joiner.strip(" ") or " " for cell in plain for joiner in set(_JOINER.findall(cell.strip())))
    alone = set(map(spelling_key, plain if joiners else ())) - {""}
    for joiner, _ in joiners.most_common(8):
        between = f" {joiner} " if joiner.isalpha() else joiner
        parts = {cell: _parts(cell, between) for cell in plain if between in cell and cell not in lists}
        lists |= _lists_among(parts, alone, joiner)
    return lists


def _parts(cell: str, joiner: str) -> list[str]:
    return [part for part in map(str.strip, cell.split(joiner)) if part]


def _lists_among(parts: dict[str, list[str]], alone: set[str], joiner: str) -> dict[str, list[str]]:
    """A cell is a list if its parts are classes by themselves. Some joiners are seldom in a name, and need less."""
    keys = {cell: list(map(spelling_key, each)) for cell, each in parts.items() if each}
    is_strong = bool(_LIST_JOINER.search(joiner))
    if is_strong or _COMMA.search(joiner):
        # A part of a class's name keeps its place, but a label may come first in one list and later in another.
        alone = alone | ({each[0] for each in keys.values()} & {key for each in keys.values() for key in each[1:]})
    found = {cell for cell, each in keys.items() if alone.issuperset(each) and (len(each) > 1 or is_strong)}
    if is_strong and any(each[0] in alone for each in keys.values()):
        found = set(keys)
    elif _COMMA.search(joiner):
        found = (
            {cell for cell, each in keys.items() if not alone.isdisjoint(each)} if 3 * len(found) > len(keys) else found
        )
    elif 2 * len(found) < len(keys):
        return {}  # `food-safety` is a name like the others, even beside `food` and `safety`
    return {cell: parts[cell] for cell in found}


def _merged_spellings(counts: Mapping[str, int], merge: bool) -> dict[str, str | None]:
    """The class of each spelling: the commonest spelling with the same `spelling_key`, or None for a blank."""
    cleaned = {spelling: clean_label(spelling) for spelling in counts}
    if all(_WHOLE_NUMBER.fullmatch(label) for label in cleaned.values() if label):
        # A column of numbers with gaps is often saved as 1.0 and 0.0.
        cleaned = {spelling: label.partition(".")[0] for spelling, label in cleaned.items()}
    groups = defaultdict(list)
    for spelling, label in cleaned.items():
        groups[spelling_key(label)].append(spelling)
    classes: dict[str, str | None] = dict.fromkeys(groups.pop("", ()))
    for spellings in groups.values():
        votes: Counter[str] = Counter()
        for spelling in spellings:
            votes[cleaned[spelling]] += counts[spelling]
        commonest = max(votes, key=lambda label: (votes[label], -len(label), label.isascii(), label))
        classes |= {spelling: commonest if merge or len(spellings) == 1 else spelling for spelling in spellings}
    return classes
