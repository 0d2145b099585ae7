"""One text as tokens, as features and as a vector, with what was left out on the way."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence, Sized
from itertools import chain
from typing import Any

from nbcore.features.spans import token_spans
from nbcore.model import Counts, Model
from nbcore.progress import Job
from nbcore.session.words import vocabulary_of
from nbcore.session.workspace import Workspace
from nbcore.settings import RANKINGS, Settings

_SHOWN = 200
_WHOLE_VECTOR = 40
_CHARACTERS_CHECKED = 2000


def steps(work: Workspace, text: str) -> Job[dict[str, Any]]:
    model, words = (yield from work.model()), (yield from vocabulary_of(work)).words
    dropped = yield from work.cached("dropped", "training settings model", lambda: _dropped(work))
    extractor, known = model.extractor, model.estimates.vocabulary
    tokens, found = extractor.tokeniser.tokens(text), Counter(extractor.features(text))
    once = model.settings.tally == "presence"
    bag = {feature: 1 if once else count for feature, count in found.items() if feature in known}

    left_out: dict[str, list[str]] = {"On the stop list": list(filter(extractor.is_stop_word, dict.fromkeys(tokens)))}
    for feature in found:
        if feature not in known:
            step = next((name for name, features in dropped.items() if feature in features), None)
            left_out.setdefault(_reason(step, model.settings), []).append(feature)
    left_out["Part of no token"] = _unread(model, text[:_CHARACTERS_CHECKED])
    first_tokens = [{"text": token, "kept": not extractor.is_stop_word(token)} for token in tokens[:_SHOWN]]
    return {
        "tokens": _some(first_tokens, tokens),
        "features": _some(
            [{"text": each, "times": found[each], "kept": each in known} for each in list(found)[:_SHOWN]], found
        ),
        "leftOut": [{"reason": reason, **_some(items[:_SHOWN], items)} for reason, items in left_out.items() if items],
        "once": once,
        "absencesCount": model.settings.variant == "bernoulli",
        "size": len(words),
        "filled": len(bag),
        "vector": _vector(words, bag),
    }


def _dropped(work: Workspace) -> Job[Mapping[str, set[str]]]:
    model = yield from work.model()
    return model.source.dropped(model.settings) if isinstance(model.source, Counts) else {}


def _reason(step: str | None, settings: Settings) -> str:
    match step:
        case "drop_frequent":
            return f"Among the {settings.drop_frequent:,} most frequent"
        case "min_count":
            return f"Counted fewer than {settings.min_count:,} times"
        case "keep_best":
            return f"Not among the best {settings.keep_best:,} by {RANKINGS.titles[settings.rank_by].lower()}"
    return "Never seen in training"


def _unread(model: Model, text: str) -> list[str]:
    """The visible stretches of the text that the tokeniser passes over."""
    read = set(chain.from_iterable(token_spans(text, model.extractor.tokeniser)))
    return list(dict.fromkeys("".join(" " if place in read else each for place, each in enumerate(text)).split()))


def _vector(words: Sequence[str], bag: Mapping[str, int]) -> list[dict[str, Any]]:
    """Its places in the vocabulary's order, from 1. In a long vector, each run of zeros is one entry."""
    shown = words if len(words) <= _WHOLE_VECTOR else sorted(bag)[:_SHOWN]
    entries: list[dict[str, Any]] = []
    reached = 0
    for word in shown:
        place = bisect_left(words, word)
        entries += [{"zeros": place - reached}] * (place > reached)
        entries.append({"place": place + 1, "word": word, "value": bag.get(word, 0)})
        reached = place + 1
    rest = len(words) - reached
    return entries + [{"more" if len(bag) > _SHOWN else "zeros": rest}] * (rest > 0)


def _some(shown: Sequence[object], everything: Sized) -> dict[str, Any]:
    return {"shown": shown, "total": len(everything)}
