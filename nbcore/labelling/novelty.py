"""Whether texts are written in words that the model has seen, and rows in its columns and values."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from typing import NamedTuple

from nbcore.features import Extractor
from nbcore.model import Classifier, Model
from nbcore.probability.cells import CategoryColumn
from nbcore.progress import Job, Progress, batches
from nbcore.reading import Dataset
from nbcore.reading.table import spelling_key
from nbcore.wording import listed, quoted

_SAMPLE_ROWS = 2000
_SAMPLE_CHARACTERS = 500
_MANY = 0.25


class Novelty(NamedTuple):
    share: float
    """Of the words in a sample of the texts, those that are in no training row."""
    examples: list[str]
    column: str | None = None
    """The category that this is about, with values in place of words."""

    @property
    def warning(self) -> str | None:
        if self.share < _MANY:
            return None
        noun, place = ("values", f"under {quoted(self.column)}") if self.column else ("words", "in these rows")
        return (
            f"{self.share:.0%} of the {noun} {place} are new to the model, such as "
            f"{listed([*map(quoted, self.examples)])}. It skips new {noun}, so its labels may be less reliable here."
        )


def novelty(model: Classifier, texts: Sequence[str]) -> Job[Novelty]:
    """For a table, that of the text or of a category, whichever is newest."""
    sample = texts[:: len(texts) // _SAMPLE_ROWS + 1]
    if not (isinstance(model, Model) and model.fields):
        return (yield from _new_words(model, sample))
    rows = model.fields.rows(sample)
    found = [(yield from _new_words(model, [row.text for row in rows]))]
    for at, column in enumerate(model.cell_columns):
        if isinstance(column, CategoryColumn):
            values = Counter(row.cells[at] for row in rows if row.cells[at])
            found.append(_unknown(values, column.known)._replace(column=column.name))
    return max(found, key=lambda each: each.share)


def unread_columns(model: Model, rows: Dataset) -> list[str]:
    """A warning, if the rows were read without some of the model's categories and numbers."""
    read = set(map(spelling_key, rows.fields.names if rows.fields else ()))
    unread = [quoted(name) for name in (model.fields.names if model.fields else ()) if spelling_key(name) not in read]
    return [f"The model also uses {listed(unread)}, which these rows were read without."] if unread else []


def _new_words(model: Classifier, texts: Sequence[str]) -> Job[Novelty]:
    """Only the shortest features count: most pairs of words are new in any text, and few pieces of words are."""
    sample = [text[:_SAMPLE_CHARACTERS] for text in texts]
    settings = model.settings
    extractor = Extractor(replace(settings, ngrams=settings.ngrams[:1], character_ngrams=settings.character_ngrams[:0]))
    words = Counter[str]()
    for batch in batches(sample, extractor.stride):
        words.update(chain.from_iterable(map(extractor.features, batch)))
        yield Progress("Looking for new words", 0, 1)
    return _unknown(words, model.has_seen)


def _unknown(counts: Counter[str], is_known: Callable[[str], object]) -> Novelty:
    new = Counter({each: counts[each] for each in filterfalse(is_known, counts)})
    return Novelty(new.total() / max(counts.total(), 1), [each for each, _ in new.most_common(3)])
