"""The generative stories, run forwards: draw a class, and then its words.

The only source of chance is `Random.random`, whose sequence Python keeps the same on every platform and version.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress, repeat, starmap
from operator import lt
from random import Random
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.memo import Memo
from nbcore.numbers import Amount
from nbcore.probability.estimates import Estimates


class Sample(NamedTuple):
    """A made-up document. `draws` holds the random numbers behind it: the class's, and then one for each step."""

    label: str
    words: list[str]
    draws: list[float]

    @property
    def text(self) -> str:
        return " ".join(self.words)


class Wheel:
    """The line from 0 to 1, cut into one stretch for each outcome. Weights that don't add up to 1 are scaled."""

    def __init__(self, weights: Sequence[float], name: str) -> None:
        ends = list(accumulate(weights))
        if not ends or not ends[-1]:
            raise InputError(f"Nothing can be drawn, because {name} are all 0. Give at least one a value above 0.")
        self.ends = [end / ends[-1] for end in ends]

    def outcome(self, draw: float) -> int:
        """
        >>> list(map(Wheel([0.8, 0, 0.2], "the priors").outcome, [0, 0.79, 0.8]))
        [0, 0, 2]
        """
        return bisect_right(self.ends, draw)

    def stretch(self, outcome: int) -> tuple[float, float]:
        return self.ends[outcome - 1] if outcome else 0.0, self.ends[outcome]


class Story:
    """Bernoulli tosses a coin for each word of the vocabulary; the multinomial rolls one die for each position."""

    def __init__(self, estimates: Estimates) -> None:
        if estimates.variant.from_other_classes:
            raise InputError("The complement variant tells no story of how texts are made. Choose another variant.")
        self.estimates = estimates
        self.tosses_coins = estimates.variant.absences
        self.vocabulary = sorted(estimates.vocabulary)
        self.classes = Wheel([float(prior.value) for prior in estimates.priors], "the priors")
        self.chances = Memo(self._chances)
        self.dice = Memo(self._die)

    def steps(self, length: int) -> int:
        """How many draws a document takes after its class."""
        return len(self.vocabulary) if self.tosses_coins else length

    def documents(self, length: int, seed: int) -> Iterator[Sample]:
        """Documents without end. `length` is each one's number of words, which Bernoulli leaves to its coins."""
        random: Callable[[], float] = Random(seed).random
        while True:
            draws = list(starmap(random, repeat((), 1 + self.steps(length))))
            c = self.classes.outcome(draws[0])
            if self.tosses_coins:
                words = list(compress(self.vocabulary, map(lt, draws[1:], self.chances[c])))
            else:
                words = [self.vocabulary[self.dice[c].outcome(draw)] for draw in draws[1:]]
            yield Sample(self.estimates.labels[c], words, draws)

    def _chances(self, c: int) -> list[float]:
        by_count = Memo[Amount, float](lambda count: float(self.estimates.for_count(c, count).value))
        return list(map(by_count.__getitem__, self.estimates.counts(c, self.vocabulary)))

    def _die(self, c: int) -> Wheel:
        return Wheel(self.chances[c], f"the word probabilities of {self.estimates.labels[c]!r}")


def sample(estimates: Estimates, documents: int, length: int, seed: int) -> list[Sample]:
    for name, value in (("number of documents", documents), ("length", length), ("seed", seed)):
        if not isinstance(value, int) or value < 0:
            raise InputError(f"The {name} must be a whole number from 0, not {value!r:.40}.")
    made = Story(estimates).documents(length, seed)
    # A large vocabulary's coin tosses would outweigh the documents many times over.
    return [next(made)._replace(draws=[]) for _ in range(documents)]
