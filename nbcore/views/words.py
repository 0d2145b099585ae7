"""The vocabulary: each class's leading words, a table of all of them, and one text as a vector over it."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from nbcore.errors import InputError
from nbcore.features.steps import TextSteps, steps_of
from nbcore.numbers import Amount, number_text
from nbcore.progress import Job, Progress
from nbcore.teaching.words import TopWord, Vocabulary, top_words
from nbcore.unicode_text import caseless
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace, cached

WordOrder = Literal["word", "total", "count", "estimate", "posterior"]


class LeadingWord(TypedDict):
    word: str
    count: str
    value: float | None
    share: float  # the length of its bar


class Leading(TypedDict):
    labels: Sequence[str]
    label: str
    fromOtherClasses: bool  # whether a word's estimate describes the other classes, and not this one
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
        "fromOtherClasses": model.settings.formulas.from_other_classes,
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
    fromOtherClasses: bool
    countsDocuments: bool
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
        folded = caseless(model.extractor.tokeniser.fold(wanted))
        words = list(dict.fromkeys([*known, *(word for word in words if folded in caseless(word))]))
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
        "fromOtherClasses": model.settings.formulas.from_other_classes,
        "countsDocuments": model.settings.once,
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


def steps(work: Workspace, text: str) -> Job[TextSteps]:
    model, words = (yield from model_of(work)), (yield from _vocabulary(work)).words
    return steps_of(model.text_in(text), model.extractor, model.settings, words, model.dropped)
