"""A text's features under one choice of settings."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nbcore.features.tokenisers import tokeniser
from nbcore.settings import Settings


class Extractor:
    """
    >>> Extractor(Settings.of(ngrams="1-2")).features("Not bad!")
    ['not', 'bad', 'not bad']
    """

    def __init__(self, settings: Settings) -> None:
        self._lengths = settings.ngrams
        self._glue = "" if settings.tokens == "characters" else " "
        self.tokeniser = tokeniser(settings.tokens, gaps=self._lengths[-1] > 1)
        # Where a chunk's features don't depend on its neighbours, counting and scoring can work on whole chunks.
        self.by_chunk = self._lengths[-1] == 1
        # How many characters make about 50 ms of work in a browser.
        self.stride = 200_000 // self._lengths[-1] // (4 if settings.tokens == "characters" else 1)

    def features(self, text: str) -> list[str]:
        tokens = self.tokeniser.tokens(text)
        return tokens if self.by_chunk else [gram for length in self._lengths for gram in self._grams(tokens, length)]

    def traced(self, text: str) -> list[tuple[str, range]]:
        """Each of `features`, with the positions of the tokens that it was made from."""
        tokens = self.tokeniser.tokens(text)
        return [
            (gram, range(start, start + length))
            for length in self._lengths
            for start, gram in enumerate(self._grams(tokens, length))
        ]

    def features_of_chunk(self, chunk: str) -> Sequence[str]:
        return self.tokeniser.cut(chunk)

    def expand(self, tally: Counter[str]) -> None:
        """Turn a count of chunks into a count of features, in place."""
        # All are taken out before any is put back: a two-character Chinese chunk is spelt like its own pair token.
        irregular = self.tokeniser.irregular(tally)
        for chunk, count in zip(irregular, list(map(tally.pop, irregular)), strict=True):
            for feature in self.features_of_chunk(chunk):
                tally[feature] = tally.get(feature, 0) + count

    def _grams(self, tokens: list[str], length: int) -> Iterable[str]:
        if length == 1:
            return tokens
        return map(self._glue.join, zip(*(tokens[start:] for start in range(length)), strict=False))
