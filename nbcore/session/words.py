"""The vocabulary: each class's leading words, and a table of all of them."""

from collections.abc import Iterable
from typing import Any

from nbcore.errors import InputError
from nbcore.numbers import Amount, number_text
from nbcore.progress import Job, Progress
from nbcore.session.workspace import Workspace
from nbcore.teaching.words import Vocabulary, top_words

_MODEL = "training settings model"


def leading(work: Workspace, label: str | None, most: int) -> Job[dict[str, Any]]:
    """Each word has a `share`: the length of its bar."""
    model, vocabulary = (yield from work.model()), (yield from vocabulary_of(work))
    c = _place(vocabulary, label)

    def all_top_words() -> Job[Any]:
        yield Progress("Finding the leading words", 0, 1)
        return top_words(model, most)

    probable = (yield from work.cached("top words", _MODEL, all_top_words, most))[model.labels[c]]
    distinctive = vocabulary.distinctive(c, most)
    highest = max((each.probability or each.occurrences for each in probable), default=0) or 1
    steepest = max((each.times or 0 for each in distinctive), default=0)
    return {
        "labels": model.labels,
        "label": model.labels[c],
        "complement": model.settings.variant == "complement",
        "probable": [
            {"word": word, "count": _count(count), "value": p, "share": float((p or count) / highest)}
            for word, count, p in probable
        ],
        "distinctive": [
            {"word": word, "count": _count(count), "value": times, "share": times / steepest if times else 1}
            for word, count, times in distinctive
        ],
    }


def table(
    work: Workspace, label: str | None, find: str, sort: str, descending: bool, start: int, size: int
) -> Job[dict[str, Any]]:
    """A page of words with their figures in one class. A word that is spelt as `find` comes first."""
    model, vocabulary = (yield from work.model()), (yield from vocabulary_of(work))
    estimates, c = model.estimates, _place(vocabulary, label)
    words = yield from work.cached(
        "word order", _MODEL, lambda: _sorted(vocabulary, c, sort, descending), c, sort, descending
    )
    if wanted := find.strip():
        # The model may know a word in another form, such as its stem.
        forms = model.extractor.features(wanted)[:1] if wanted.isalnum() else []
        known = filter(vocabulary.totals.__contains__, [wanted, *forms])
        folded = model.extractor.tokeniser.fold(wanted).lower()
        words = list(dict.fromkeys([*known, *(word for word in words if folded in word.lower())]))
    start = start if start < len(words) else 0

    def row(word: str) -> dict[str, Any]:
        estimate, posterior = estimates.present(c, word), vocabulary.class_given_word(word)
        return {
            "word": word,
            "total": _count(vocabulary.totals[word]),
            "count": _count(estimates.cells[c].get(word, 0)),
            "fraction": str(estimate),
            "estimate": float(estimate.value),
            "posterior": posterior and float(posterior[c]),
            "favours": posterior and model.labels[posterior.index(max(posterior))],
        }

    return {
        "label": model.labels[c],
        "complement": model.settings.variant == "complement",
        "documents": model.settings.tally == "presence",
        "vocabulary": len(vocabulary.words),
        "start": start,
        "total": len(words),
        "rows": list(map(row, words[start : start + size])),
    }


def vocabulary_of(work: Workspace) -> Job[Vocabulary]:
    def made() -> Job[Vocabulary]:
        return Vocabulary((yield from work.model()).estimates)

    return work.cached("vocabulary", _MODEL, made)


def _sorted(vocabulary: Vocabulary, c: int, sort: str, descending: bool) -> Job[list[str]]:
    """Equal figures go by spelling."""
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
