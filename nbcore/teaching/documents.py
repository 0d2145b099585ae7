"""The training documents behind a count."""

from nbcore.errors import InputError
from nbcore.features import Extractor
from nbcore.features.spans import token_spans
from nbcore.model import Model
from nbcore.progress import Job, Progress, batches
from nbcore.reading import Dataset, Fields
from nbcore.wording import quoted

_SEARCHED = 20_000
_SHOWN = 240
_NEIGHBOURS = 4


def documents_behind(
    model: Model, data: Dataset, label: str, kind: str, word: str, value: str = ""
) -> Job[list[tuple[int, int]]]:
    """The position of each row that a line counted, and what the row added. The arguments are as in a `Line`."""
    if model.fields and kind in ("category", "number"):
        place = _place(model.fields, word)
        members = [row for row, each in enumerate(data.labels) if each == label]
        cells = (row.cells[place] for row in model.fields.rows(map(data.texts.__getitem__, members)))
        return [
            (row, 1) for row, cell in zip(members, cells, strict=True) if cell and (kind == "number" or cell == value)
        ]
    own = not model.settings.formulas.from_other_classes
    rows = [row for row, each in enumerate(data.labels) if each is not None and (each == label) == own]
    if kind == "prior":
        return [(row, 1) for row in rows]
    occurrences: list[int] = []
    for batch in batches([model.text_in(data.texts[row]) for row in rows], model.extractor.stride):
        occurrences += [features.count(word) for features in map(model.extractor.features, batch)]
        yield Progress("Finding the documents", len(occurrences), len(rows))
    once = model.settings.once
    return [
        (row, 1 if once else times)
        for row, times in zip(rows, occurrences, strict=True)
        if bool(times) == (kind == "word")
    ]


def shown_row(model: Model, row: str, kind: str, word: str) -> list[str]:
    """A training row in parts. Every second part is what a line counted in it."""
    if not model.fields or kind not in ("category", "number"):
        return excerpt(row if kind == "prior" else model.text_in(row), word, model.extractor)
    cells = [f"{name} = {cell}" for name, cell in zip(model.fields.names, model.fields.row(row).cells, strict=True)]
    place = _place(model.fields, word)
    first, stop = max(place - _NEIGHBOURS, 0), place + 1 + _NEIGHBOURS
    before, after = "; ".join([*cells[first:place], ""]), "; ".join(["", *cells[place + 1 : stop]])
    return ["…" * bool(first) + before, cells[place], after + "…" * (stop < len(cells))]


def _place(fields: Fields, name: str) -> int:
    if name not in fields.names:
        raise InputError(f"There is no column {quoted(name)} in this model.")
    return fields.names.index(name)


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
