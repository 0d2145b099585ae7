"""The vocabulary: each class's leading words, a table of all of them, and one text as a vector over it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Literal, NotRequired, TypedDict

from nbcore.errors import InputError
from nbcore.features.spans import token_spans
from nbcore.model import Model
from nbcore.numbers import Amount, number_text
from nbcore.progress import Job, Progress
from nbcore.settings import RANKINGS, Settings
from nbcore.teaching.words import TopWord, Vocabulary, top_words
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace, cached

_SHOWN = 200
_WHOLE_VECTOR = 40
_CHARACTERS_CHECKED = 2000

WordOrder = Literal["word", "total", "count", "estimate", "posterior"]


class LeadingWord(TypedDict):
    word: str
    count: str
    value: float | None
    share: float  # the length of its bar


class Leading(TypedDict):
    labels: Sequence[str]
    label: str
    complement: bool
    probable: list[LeadingWord]
    distinctive: list[LeadingWord]


def leading(work: Workspace, label: str | None, most: int) -> Job[Leading]:
    model, vocabulary = (yield from model_of(work)), (yield from _vocabulary(work))
    c = _place(vocabulary, label)
    probable = (yield from _top_words(work, most))[model.labels[c]]
    distinctive = vocabulary.distinctive(c, most)
    highest = max((each.probability or each.occurrences for each in probable), default=0) or 1
    steepest = max((each.times or 0 for each in distinctive), default=0)
    return {
        "labels": model.labels,
        "label": model.labels[c],
        "complement": model.settings.formulas.from_other_classes,
        "probable": [
            {"word": word, "count": _count(count), "value": p, "share": float((p or count) / highest)}
            for word, count, p in probable
        ],
        "distinctive": [
            {"word": word, "count": _count(count), "value": times, "share": times / steepest if times else 1}
            for word, count, times in distinctive
        ],
    }


@cached()
def _top_words(work: Workspace, most: int) -> Job[dict[str, list[TopWord]]]:
    model = yield from model_of(work)
    yield Progress("Finding the leading words", 0, 1)
    return top_words(model, most)


class WordRow(TypedDict):
    word: str
    total: str
    count: str
    fraction: str
    estimate: float
    posterior: float | None
    favours: str | None


class WordPage(TypedDict):
    label: str
    complement: bool
    documents: bool
    vocabulary: int
    start: int
    total: int
    rows: list[WordRow]


def table(
    work: Workspace, label: str | None, find: str, sort: WordOrder, descending: bool, start: int, size: int
) -> Job[WordPage]:
    """A page of words with their figures in one class. A word that is spelt as `find` comes first."""
    model, vocabulary = (yield from model_of(work)), (yield from _vocabulary(work))
    estimates, c = model.estimates, _place(vocabulary, label)
    words = yield from _sorted(work, c, sort, descending)
    if wanted := find.strip():
        # The model may know a word in another form, such as its stem.
        forms = model.extractor.features(wanted)[:1] if wanted.isalnum() else []
        known = filter(vocabulary.totals.__contains__, [wanted, *forms])
        folded = model.extractor.tokeniser.fold(wanted).lower()
        words = list(dict.fromkeys([*known, *(word for word in words if folded in word.lower())]))
    start = start if start < len(words) else 0

    def row(word: str) -> WordRow:
        estimate, posterior = estimates.present(c, word), vocabulary.class_given_word(word)
        return {
            "word": word,
            "total": _count(vocabulary.totals[word]),
            "count": _count(estimates.cells[c].get(word, 0)),
            "fraction": str(estimate),
            "estimate": float(estimate.value),
            "posterior": float(posterior[c]) if posterior else None,
            "favours": model.labels[posterior.index(max(posterior))] if posterior else None,
        }

    return {
        "label": model.labels[c],
        "complement": model.settings.formulas.from_other_classes,
        "documents": model.settings.once,
        "vocabulary": len(vocabulary.words),
        "start": start,
        "total": len(words),
        "rows": list(map(row, words[start : start + size])),
    }


@cached()
def _vocabulary(work: Workspace) -> Job[Vocabulary]:
    return Vocabulary((yield from model_of(work)).estimates)


@cached()
def _sorted(work: Workspace, c: int, sort: WordOrder, descending: bool) -> Job[list[str]]:
    """Equal figures go by spelling."""
    vocabulary = yield from _vocabulary(work)
    words = vocabulary.words
    if sort == "word":
        return words[::-1] if descending else words
    values: Iterable[Amount | float]
    match sort:
        case "total":
            values = map(vocabulary.totals.__getitem__, words)
        case "count":
            values = vocabulary.counts(c, words)
        case "estimate":
            values = vocabulary.estimates.counts(c, words)
        case _:
            values = yield from vocabulary.posteriors(c)
    order = sorted(range(len(words)), key=list(values).__getitem__, reverse=descending)
    return list(map(words.__getitem__, order))


def _place(vocabulary: Vocabulary, label: str | None) -> int:
    labels = vocabulary.estimates.labels
    if not labels:
        raise InputError("No row has a label yet, so the model knows no words.")
    return labels.index(label) if label in labels else 0


def _count(amount: Amount) -> str:
    return f"{amount:,}" if isinstance(amount, int) else number_text(amount)


class Token(TypedDict):
    text: str
    kept: bool
    times: NotRequired[int]


class Tokens(TypedDict):
    shown: list[Token]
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


VectorEntry = VectorPlace | VectorZeros | VectorRest


class Steps(TypedDict):
    tokens: Tokens
    features: Tokens
    leftOut: list[LeftOut]
    once: bool
    absencesCount: bool
    size: int
    filled: int
    vector: list[VectorEntry]


def steps(work: Workspace, text: str) -> Job[Steps]:
    """One text as tokens, as features and as a vector, with what was left out on the way."""
    model, words = (yield from model_of(work)), (yield from _vocabulary(work)).words
    extractor, known = model.extractor, model.estimates.vocabulary
    tokens, found = extractor.tokeniser.tokens(text), Counter(extractor.features(text))
    once = model.settings.once
    bag = {feature: 1 if once else count for feature, count in found.items() if feature in known}

    left_out: dict[str, list[str]] = {"On the stop list": list(filter(extractor.is_stop_word, dict.fromkeys(tokens)))}
    for feature in found:
        if feature not in known:
            step = next((name for name, features in model.dropped.items() if feature in features), None)
            left_out.setdefault(_reason(step, model.settings), []).append(feature)
    left_out["Part of no token"] = _unread(model, text[:_CHARACTERS_CHECKED])
    first_tokens = [Token(text=token, kept=not extractor.is_stop_word(token)) for token in tokens[:_SHOWN]]
    first_features = [Token(text=each, times=found[each], kept=each in known) for each in list(found)[:_SHOWN]]
    return {
        "tokens": {"shown": first_tokens, "total": len(tokens)},
        "features": {"shown": first_features, "total": len(found)},
        "leftOut": [
            {"reason": reason, "shown": items[:_SHOWN], "total": len(items)}
            for reason, items in left_out.items()
            if items
        ],
        "once": once,
        "absencesCount": model.settings.formulas.absences,
        "size": len(words),
        "filled": len(bag),
        "vector": _vector(words, bag),
    }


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


def _vector(words: Sequence[str], bag: Mapping[str, int]) -> list[VectorEntry]:
    """Its places in the vocabulary's order, from 1. In a long vector, each run of zeros is one entry."""
    shown = words if len(words) <= _WHOLE_VECTOR else sorted(bag)[:_SHOWN]
    entries: list[VectorEntry] = []
    reached = 0
    for word in shown:
        place = bisect_left(words, word)
        entries += [VectorZeros(zeros=place - reached)] * (place > reached)
        entries.append({"place": place + 1, "word": word, "value": bag.get(word, 0)})
        reached = place + 1
    rest = len(words) - reached
    if rest:
        entries.append(VectorRest(more=rest) if len(bag) > _SHOWN else VectorZeros(zeros=rest))
    return entries
