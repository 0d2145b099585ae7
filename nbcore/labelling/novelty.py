"""Whether texts are written in words that the model has seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from typing import NamedTuple

from nbcore.features import Extractor
from nbcore.model import Classifier
from nbcore.progress import Job, Progress, batches
from nbcore.wording import listed, quoted

_SAMPLE_ROWS = 2000
_SAMPLE_CHARACTERS = 500
_MANY = 0.25


class Novelty(NamedTuple):
    share: float
    """Of the words in a sample of the texts, those that are in no training row."""
    examples: list[str]

    @property
    def warning(self) -> str | None:
        if self.share < _MANY:
            return None
        return (
            f"{self.share:.0%} of the words in these rows are new to the model, such as "
            f"{listed([*map(quoted, self.examples)])}. It skips new words, so its labels may be less reliable here."
        )


def novelty(model: Classifier, texts: Sequence[str]) -> Job[Novelty]:
    """Only the shortest features count: most pairs of words are new in any text, and few pieces of words are."""
    sample = [text[:_SAMPLE_CHARACTERS] for text in texts[:: len(texts) // _SAMPLE_ROWS + 1]]
    settings = model.settings
    extractor = Extractor(replace(settings, ngrams=settings.ngrams[:1], character_ngrams=settings.character_ngrams[:0]))
    words = Counter[str]()
    for batch in batches(sample, extractor.stride):
        words.update(chain.from_iterable(map(extractor.features, batch)))
        yield Progress("Looking for new words", 0, 1)
    new = Counter({word: words[word] for word in filterfalse(model.has_seen, words)})
    return Novelty(new.total() / max(words.total(), 1), [word for word, _ in new.most_common(3)])
