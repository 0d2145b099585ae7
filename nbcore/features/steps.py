"""One text on its way to a vector: its tokens, its features, and what is left out at each step and why."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import TypedDict

from nbcore.features.extractor import Extractor
from nbcore.features.spans import token_spans
from nbcore.settings import RANKINGS, Settings

_SHOWN = 200
_WHOLE_VECTOR = 40
_CHARACTERS_CHECKED = 2000


class TextPiece(TypedDict):
    text: str
    times: int
    kept: bool


class TextPieces(TypedDict):
    shown: list[TextPiece]
    total: int


class LeftOut(TypedDict):
    reason: str
    shown: list[str]
    total: int


class VectorPlace(TypedDict):
    place: int
    word: str
    value: int


class VectorZeros(TypedDict):
    zeros: int


class VectorRest(TypedDict):
    more: int


class TextSteps(TypedDict):
    tokens: TextPieces
    features: TextPieces
    leftOut: list[LeftOut]
    once: bool
    absencesCount: bool
    size: int
    filled: int
    vector: list[VectorPlace | VectorZeros | VectorRest]


def steps_of(
    text: str, extractor: Extractor, settings: Settings, words: Sequence[str], dropped: Mapping[str, Collection[str]]
) -> TextSteps:
    """`words` is the sorted vocabulary. `dropped` has the features that selection left out, by the setting's name."""
    tokens, found = extractor.tokeniser.tokens(text), Counter(extractor.features(text))
    bag = {feature: 1 if settings.once else count for feature, count in found.items() if _holds(words, feature)}

    left_out = {"On the stop list": list(filter(extractor.is_stop_word, dict.fromkeys(tokens)))}
    for feature in found:
        if feature not in bag:
            setting = next((name for name, features in dropped.items() if feature in features), None)
            left_out.setdefault(_reason(setting, settings), []).append(feature)
    left_out["Part of no token"] = _unread(text[:_CHARACTERS_CHECKED], extractor)

    first_tokens = [TextPiece(text=each, times=1, kept=not extractor.is_stop_word(each)) for each in tokens[:_SHOWN]]
    first_features = [TextPiece(text=each, times=found[each], kept=each in bag) for each in list(found)[:_SHOWN]]
    return {
        "tokens": {"shown": first_tokens, "total": len(tokens)},
        "features": {"shown": first_features, "total": len(found)},
        "leftOut": [
            {"reason": why, "shown": each[:_SHOWN], "total": len(each)} for why, each in left_out.items() if each
        ],
        "once": settings.once,
        "absencesCount": settings.formulas.absences,
        "size": len(words),
        "filled": len(bag),
        "vector": _vector(words, bag),
    }


def _holds(words: Sequence[str], word: str) -> bool:
    place = bisect_left(words, word)
    return word in words[place : place + 1]


def _reason(setting: str | None, settings: Settings) -> str:
    match setting:
        case "drop_frequent":
            return f"Among the {settings.drop_frequent:,} most frequent"
        case "min_count":
            return f"Counted fewer than {settings.min_count:,} times"
        case "keep_best":
            return f"Not among the best {settings.keep_best:,} by {RANKINGS.titles[settings.rank_by].lower()}"
    return "Never seen in training"


def _unread(text: str, extractor: Extractor) -> list[str]:
    """The visible stretches of the text that the tokeniser passes over."""
    read = set(chain.from_iterable(token_spans(text, extractor.tokeniser)))
    return list(dict.fromkeys("".join(" " if place in read else each for place, each in enumerate(text)).split()))


def _vector(words: Sequence[str], bag: Mapping[str, int]) -> list[VectorPlace | VectorZeros | VectorRest]:
    """Its places in the vocabulary's order, from 1. In a long vector, each run of zeros is one entry."""
    shown = words if len(words) <= _WHOLE_VECTOR else sorted(bag)[:_SHOWN]
    entries: list[VectorPlace | VectorZeros | VectorRest] = []
    reached = 0
    for word in shown:
        place = bisect_left(words, word)
        if place > reached:
            entries.append({"zeros": place - reached})
        entries.append({"place": place + 1, "word": word, "value": bag.get(word, 0)})
        reached = place + 1
    if rest := len(words) - reached:
        entries.append(VectorRest(more=rest) if len(bag) > _SHOWN else VectorZeros(zeros=rest))
    return entries
