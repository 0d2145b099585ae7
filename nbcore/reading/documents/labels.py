"""Which spellings of a label mean the same class."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u2060\ufeff]")
_WHOLE_NUMBER = re.compile(r"[-+]?\d+(\.0+)?")


def tidy(label: str) -> str:
    """A label without what can't be seen: stray spaces, invisible marks and decomposed accents."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", label).split()))


def spelling_key(label: str) -> str:
    """The same for labels that differ only by case, spaces, letter width or a full stop.

    >>> {spelling_key(label) for label in ("bug", " Bug ", "BUG.", "ｂｕｇ")}
    {'bug'}
    """
    key = unicodedata.normalize("NFKC", tidy(label)).casefold()
    return key.removesuffix(".") if key[-2:-1].isalnum() else key


def classes_of(counts: Mapping[str, int], merge: bool) -> dict[str, str | None]:
    """Each spelling's class: the commonest spelling of its kind, or None for a blank."""
    tidied = {spelling: tidy(spelling) for spelling in counts}
    if all(_WHOLE_NUMBER.fullmatch(label) for label in tidied.values() if label):
        # A column of numbers with gaps is often saved as 1.0 and 0.0.
        tidied = {spelling: label.partition(".")[0] for spelling, label in tidied.items()}
    kinds = defaultdict(list)
    for spelling, label in tidied.items():
        kinds[spelling_key(label)].append(spelling)
    classes: dict[str, str | None] = dict.fromkeys(kinds.pop("", ()))
    for spellings in kinds.values():
        votes: Counter[str] = Counter()
        for spelling in spellings:
            votes[tidied[spelling]] += counts[spelling]
        commonest = max(votes, key=lambda label: (votes[label], -len(label), label.isascii(), label))
        classes |= {spelling: commonest if merge or len(spellings) == 1 else spelling for spelling in spellings}
    return classes


def respelled(labels: Sequence[str | None], like: Iterable[str | None]) -> list[str | None]:
    """`labels`, spelled as another file spells the same classes.

    >>> respelled(["Spam", None, "new"], like=["spam", "ham"])
    ['spam', None, 'new']
    """
    known = set(filter(None, like))
    by_key = {spelling_key(label): label for label in sorted(known)}
    spelling = {
        label: label if label is None or label in known else by_key.get(spelling_key(label), label)
        for label in set(labels)
    }
    return list(map(spelling.__getitem__, labels))
