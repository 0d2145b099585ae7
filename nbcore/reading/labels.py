"""From what the label cells say to classes: one label for each cell, and one spelling for each class."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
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
_SEPARATOR = re.compile(r"[;|\n；,，、]")


class Classes(NamedTuple):
    of_cell: dict[str, str | None]
    merged: dict[str, str]
    """Spellings of a label, and the class that each was counted under."""
    sizes: Counter[str]
    several: Counter[str]
    """The rows of each cell that has several labels."""


def classes_of(cells: Counter[str], options: ReadOptions, where: str) -> Classes:
    if len(cells) > _MOST_CELLS:
        check_classes(len(cells), where)
    lists = split_labels(cells) if options.split_labels else {}
    first = {cell: "".join(lists[cell][:1]) if cell in lists else cell for cell in cells}
    spellings: Counter[str] = Counter()
    for cell, rows in cells.items():
        spellings[first[cell]] += rows
    classes = merged_spellings(spellings, options.merge_spellings)
    sizes: Counter[str] = Counter()
    for spelling, rows in spellings.items():
        sizes[classes[spelling] or ""] += rows
    del sizes[""]
    check_classes(len(sizes), where)
    variants = Counter(classes.values())
    merged = {each: label for each, label in classes.items() if label and each != label and variants[label] > 1}
    several = Counter({cell: cells[cell] for cell, labels in lists.items() if len(labels) > 1})
    return Classes({cell: classes[first[cell]] for cell in cells}, merged, sizes, several)


def _listed(cell: str) -> list[str] | None:
    """The items, if the cell is a list in brackets.

    >>> [_listed(cell) for cell in ("['a', 'b c']", "[1 2]", "[]", "a")]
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


def split_labels(cells: Mapping[str, int]) -> dict[str, list[str]]:
    """The labels in each of the cells that is a list of them, in brackets or with a joiner. `cells` counts their rows.

    >>> split_labels({"cards": 9, "cash": 7, "cash + cards": 1, "science/technology": 8})
    {'cash + cards': ['cash', 'cards']}
    """
    lists = {cell: items for cell in cells if (items := _listed(cell)) is not None}
    bracketed = {cell: [cell[1:-1]] for cell in cells if cell[:1] + cell[-1:] in ("[]", "{}")}
    if 2 * len(bracketed) > len(cells):
        lists = bracketed | lists
    plain = [cell for cell in cells if cell not in lists and not _DECIMAL.fullmatch(cell)]
    joiners = Counter(joiner.strip(" ") or " " for cell in plain for joiner in set(_JOINER.findall(cell.strip())))
    rows: Counter[str] = Counter()
    for cell in plain if joiners else ():
        rows[spelling_key(cell.strip(";|"))] += cells[cell]
    for joiner, _ in joiners.most_common(8):
        between = f" {joiner} " if joiner.isalpha() else joiner
        parts = {cell: _parts(cell, between) for cell in plain if between in cell and cell not in lists}
        keys = {cell: list(map(spelling_key, each)) for cell, each in parts.items() if each}
        among = _lists_with_separator if _SEPARATOR.search(joiner) else _lists_with_link
        lists |= {cell: parts[cell] for cell in among(keys, rows, joiner)}
    return lists


def _parts(cell: str, joiner: str) -> list[str]:
    return [part for part in map(str.strip, cell.split(joiner)) if part]


def _lists_with_separator(parts: dict[str, list[str]], rows: Counter[str], joiner: str) -> list[str]:
    """A part of a class's name keeps its place, but a label stands alone, or comes first here and later there."""
    later = Counter(part for each in parts.values() for part in each[1:])
    labels = rows.keys() | (later.keys() & {each[0] for each in parts.values()})
    starting_well = [cell for cell, each in parts.items() if each[0] in labels]
    if "," not in joiner:
        is_list = 2 * len(starting_well) > len(parts) or any(map(labels.issuperset, parts.values()))
        return list(parts) if is_list else []
    # Names have commas too, so the later parts must be labels as well, or at least follow several of them.
    sure = [cell for cell in starting_well if all(part in labels or later[part] > 1 for part in parts[cell][1:])]
    return [cell for cell, each in parts.items() if not labels.isdisjoint(each)] if 3 * len(sure) > len(parts) else sure


def _lists_with_link(parts: dict[str, list[str]], rows: Counter[str], joiner: str) -> list[str]:
    """`Food & Drink` may be a class beside `Food` and `Drink`. A list is rarer than they, or has either order."""
    known = [cell for cell, each in parts.items() if len(each) > 1 and all(map(rows.__contains__, each))]
    if 2 * len(known) < len(parts):
        return []
    if len({frozenset(parts[cell]) for cell in known}) < len(known):
        return known
    rare = [
        cell for cell in known if all(2 * rows[spelling_key(cell)] <= rows[part] and part[1:] for part in parts[cell])
    ]
    return rare if len(rare) > 1 or joiner not in " -" else []


def merged_spellings(counts: Mapping[str, int], merge: bool) -> dict[str, str | None]:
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
