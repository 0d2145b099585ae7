"""Lines such as `SPAM win a prize` or `spam: win a prize`, and the plain lines that only look like them."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from nbcore.reading.formats.splitting import Dialect
from nbcore.reading.headings import is_plain_heading
from nbcore.reading.opening import Text
from nbcore.reading.options import Answer, Question
from nbcore.wording import listed, quoted

_OPENING_WORDS = """a an the i we you he she it they my our your this that there please hi hello hey dear thanks rt re
    what how who why where when which is are was do does did can could will would should not some
    add book call cancel find get give play send set show tell turn
    je le la les il nous vous ich der die das wir wie el yo que me"""
SENTENCE_STARTS = frozenset(_OPENING_WORDS.split())
_CODE = re.compile(r"[-+]|[-+]?\d\d?(\.\d)?|[A-Z]+|#\w+|[\[(<]\w+[\])>]|[^\W\d]\w*[:_/.\d][\w:/.-]*(?<![.:])")
_WORD = re.compile(r"[^\W\d][\w/&+-]*")

_LABEL_OR_WORD = (
    Answer("that word is the label", {"separator": " "}, "--separator space"),
    Answer("it is part of the text", {"labelled": False}, "--no-labels"),
)


def has_labels_before(separator: str, text: Text, lines: list[str]) -> bool:
    """Whether most lines start with a label that recurs, and the others with a single word."""
    if not all(line.partition(separator.rstrip())[2].startswith(" ") for line in lines):
        return False
    starts = _counted(text, lines, lambda line: line.partition(separator)[0])
    once = [start for start, count in starts.items() if count == 1]
    is_short = all(len(start) <= 60 for start in starts)
    return is_short and len(starts) > 1 and 2 * len(once) < starts.total() and not any(" " in start for start in once)


def find_label_word(text: Text, lines: list[str], is_certain: bool) -> tuple[Dialect | None, Question | None]:
    """The dialect in which one word of each line is its label, if any. The user may be certain that there is one."""
    has_header = len(lines) > 1 and 1 < len(names := lines[0].split()) < 4 and all(map(is_plain_heading, names))
    rows = [line.split() for line in lines[has_header:]]
    firsts = {row[0] for row in rows}
    ids = int(len(firsts) == len(rows) > 2 and sum(map(str.isalpha, firsts)) < 0.6 * len(rows))
    doubtful: tuple[Dialect | None, Question | None] = (None, None)
    if sum(len(row) > 1 + ids for row in rows) >= 0.95 * len(rows):
        for at, text_column in ((ids, ids + 1), (-1, ids)):
            words = _counted(text, lines[has_header:], partial(_word_at, at))
            dialect, verdict = Dialect(" ", "", 2 + ids, text_column), _are_labels(words, rows, at)
            if verdict or (verdict is None and (has_header or is_certain)):
                return dialect, None
            if verdict is None and not doubtful[0]:
                cause = (
                    f"Every line {'ends' if at == -1 else 'starts'} with {listed([*map(quoted, words)], last='or')}."
                )
                doubtful = dialect, Question(cause, *_LABEL_OR_WORD)
    return (Dialect(" ", "", 2, 1), None) if is_certain else doubtful


def _word_at(at: int, line: str) -> str:
    return "".join(line.split()[at:][:1])


def _counted(text: Text, lines: list[str], label_of: Callable[[str], str]) -> Counter[str]:
    """If the first lines all have one label, the file may be sorted by class, so lines from all of it are counted."""
    labels = Counter(map(label_of, lines))
    if len(labels) == 1 and len(lines) > 20:
        labels.update(label_of(line) for batch, _ in text.batches() for line in batch[::10] if line.strip())
    return labels


def _are_labels(words: Counter[str], rows: list[list[str]], at: int) -> bool | None:
    """None if it is open. Sentences start with all sorts of words, many of them only once; labels come again."""
    total, once = words.total(), sum(count == 1 for count in words.values())
    if not 1 < len(words) < total or once > max(1, total / 3) or "I" in words or (at == -1 and total < 6):
        return False
    openings = sum(count for word, count in words.items() if re.split("['’]", word.lower())[0] in SENTENCE_STARTS)
    usual = [word for word, count in words.items() if count > 1 or total < 20]
    if all(map(_CODE.fullmatch, usual)) and (openings < 0.6 * total or {"A", "B"} <= words.keys()):
        return True
    if openings or not all(map(_WORD.fullmatch, usual)) or sum(map(len, rows)) < 3.5 * len(rows):
        return False
    if at == -1:
        stands_apart = 2 * sum(row[-2][-1] in ".?!" for row in rows if row[1:]) > len(rows)
    else:
        # A capital on the word may only start the sentence, but one after it starts a text of its own.
        is_lower = at == 1 or all(map(str.islower, words))
        has_capital_after = 2 * sum(row[at + 1][0].isupper() for row in rows if row[at + 1 :]) > len(rows)
        if is_lower and has_capital_after:
            return True
        stands_apart = is_lower or has_capital_after
    if once > total / 10:
        return False
    return True if stands_apart and total >= 3 * len(words) else None
