"""Phrases that messages share: counts, lists and quotations."""

from collections.abc import Sequence

SHOWN = 5


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(2000, "class", "classes")
    ('1 row', '2,000 classes')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], total: int | None = None, last: str = "and") -> str:
    """The first few of `total` items.

    >>> listed([1, 2, 3]), listed(range(1, 9))
    ('1, 2 and 3', '1, 2, 3, 4, 5 and 3 more')
    """
    words = list(map(str, items[:SHOWN]))
    if (more := (total or len(items)) - len(words)) > 0:
        words.append(f"{more:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(text: str) -> str:
    """The user's own words, short and on one line."""
    line = "".join(char if char.isprintable() else " " for char in text[:61])
    return f"“{line[:60]}…”" if len(line) > 60 else f"“{line}”"


def on_lines(lines: Sequence[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listed(lines)}"
