"""The training documents behind a count."""

from nbcore.features import Extractor
from nbcore.features.spans import token_spans
from nbcore.model import Model
from nbcore.progress import Job, Progress, batches
from nbcore.reading import Dataset

_SEARCHED = 20_000
_SHOWN = 240


def documents_behind(model: Model, data: Dataset, label: str, kind: str, word: str) -> Job[list[tuple[int, int]]]:
    """The position of each row that a `prior`, `word` or `absent` line counted, and what the row added."""
    own = not model.settings.formulas.from_other_classes
    rows = [row for row, each in enumerate(data.labels) if each is not None and (each == label) == own]
    if kind == "prior":
        return [(row, 1) for row in rows]
    occurrences: list[int] = []
    for batch in batches([data.texts[row] for row in rows], model.extractor.stride):
        occurrences += [features.count(word) for features in map(model.extractor.features, batch)]
        yield Progress("Finding the documents", len(occurrences), len(rows))
    once = model.settings.once
    return [
        (row, 1 if once else times)
        for row, times in zip(rows, occurrences, strict=True)
        if bool(times) == (kind == "word")
    ]


def excerpt(text: str, feature: str, extractor: Extractor) -> list[str]:
    """The text around a feature's first use, in parts. Every second part is a use of it.

    >>> from nbcore import Settings
    >>> excerpt("Red, or not red?", "red", Extractor(Settings()))
    ['', 'Red', ', or not ', 'red', '?']
    """
    searched = text[:_SEARCHED]
    spans = token_spans(searched, extractor.tokeniser)
    uses = sorted(
        (spans[run[0]].start, spans[run[-1]].stop) for each, run in extractor.traced(searched) if each == feature
    )
    first = max(uses[0][0] - _SHOWN // 3, 0) if uses and len(text) > _SHOWN else 0
    parts, cursor = [], first
    for start, stop in uses:
        if cursor <= start < first + _SHOWN:
            parts += [text[cursor:start], text[start:stop]]
            cursor = stop
    parts.append(text[cursor : first + _SHOWN] + "…" * (len(text) > max(cursor, first + _SHOWN)))
    parts[0] = "…" * bool(first) + parts[0]
    return parts
