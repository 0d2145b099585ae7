"""What the search tries, and in what order. The rules look at the texts and the leader, and at nothing else."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from nbcore.features import Extractor
from nbcore.settings import STOP_WORDS, Settings

Move = dict[str, Any]

# Those that count alike are neighbours, so that they share a table.
VARIANTS: Sequence[Move] = (
    {"variant": "multinomial"},
    {"variant": "complement", "count_once": False},
    {"variant": "binary"},
    {"variant": "complement", "count_once": True},
    {"variant": "bernoulli"},
)
SMOOTHINGS = ("1", "0.3", "0.1", "0.03", "0.01", "3")
FINE_SMOOTHINGS = ("0.001", "0.003", "0.01", "0.02", "0.03", "0.05", "0.1", "0.2", "0.3", "0.5", "1", "2", "3", "5")
MOST_MOVES = 14
# Runs of characters repeat what the words of a long text already say, at several times the work.
_LONG_TEXT = 1000


def moves(texts: Sequence[str], leader: Callable[[], Settings]) -> Iterator[Move]:
    """Changes of features, each to be made to whichever settings lead by then. Cheap and likely ones come first."""
    short = sum(map(len, texts)) < _LONG_TEXT * len(texts)
    english = _is_english(texts)
    pairs = {"tokens": "words-and-punctuation", "ngrams": "1-2"}
    yield {"tokens": "words-and-punctuation"}
    yield pairs
    if short:
        yield {"character_ngrams": "4"}
        yield {**pairs, "character_ngrams": "4"}
        yield {"positions": "edges"}
    if english:
        yield {"stem": "english"}
        yield {"negation": True}
    if short and len(leader().ngrams) > 1:
        yield {"ngrams": "1-3"}
    if leader().character_ngrams:
        yield {"character_ngrams": "3-5"}
    yield {"keep_case": True}
    if short and not english:
        yield {"character_ngrams": "1-3"}
        yield {"tokens": "characters", "ngrams": "1-4"}
    yield {"min_count": 2}
    yield {"drop_frequent": 30}


def _is_english(texts: Sequence[str]) -> bool:
    """In English, a short stop list covers a third of the words or more; elsewhere, few."""
    common, tokens = set(STOP_WORDS.suggestion.split()), Extractor(Settings()).features
    words = tokens(" ".join(text[:200] for text in sorted(texts)[:: 1 + len(texts) // 500]))
    return sum(map(common.__contains__, words)) > 0.2 * len(words)
