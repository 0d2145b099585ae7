"""Each class's most probable words, as the lecture's exercise asks for them."""

import heapq
from operator import neg
from typing import NamedTuple

from nbcore.model import Model, Tables
from nbcore.model.estimates import Complement
from nbcore.model.ratio import Amount


class TopWord(NamedTuple):
    """The complement variant has no P(word | class), so there `probability` is None."""

    word: str
    occurrences: Amount
    probability: float | None


def top_words(model: Model, most: int = 30) -> dict[str, list[TopWord]]:
    """For each class, the words with the highest counts. Equal counts go by spelling.

    >>> from nbcore import train
    >>> top_words(train(["b a b", "c"], ["X", "Y"]), 1)["X"]
    [TopWord(word='b', occurrences=2, probability=0.5)]
    """
    estimates = model.estimates
    spellings = model.source.spellings(model.settings) if isinstance(model.source, Tables) else {}
    return {
        label: [
            TopWord(
                spellings.get(word, word),
                cell[word],
                None if isinstance(estimates, Complement) else float(estimates.present(c, word).value),
            )
            for _, word in heapq.nsmallest(most, zip(map(neg, cell.values()), cell, strict=True))
        ]
        for c, (label, cell) in enumerate(zip(estimates.labels, estimates.cells, strict=True))
    }
