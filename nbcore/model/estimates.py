"""Each variant's estimates, stated once. The scorer takes their logs and the worked calculation their fractions."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from operator import sub
from typing import ClassVar, NamedTuple

from nbcore.model.ratio import Amount, Ratio
from nbcore.model.tallies import add_up
from nbcore.settings import Settings


class Factor(NamedTuple):
    """One term of a class's product: `ratio` to the `power`."""

    ratio: Ratio
    power: int


@dataclass(frozen=True, eq=False)
class Estimates:
    """The multinomial model, which the other variants alter. Classes go by their position `c` in `labels`."""

    labels: tuple[str, ...]
    priors: Sequence[Ratio]
    cells: Sequence[Mapping[str, Amount]]
    totals: Sequence[Amount]
    vocabulary: Collection[str]
    smoothing: Amount

    # Whether a word's estimate multiplies the class's score, or divides it.
    sign: ClassVar[int] = 1

    def word_given_class(self, word: str, label: str) -> Ratio:
        """P(word | class), as if every word had been seen `smoothing` more times in every class.

        >>> table = {"A": {"a": 10, "b": 5}, "B": {"a": 6, "b": 12}}
        >>> print(estimate(Settings(), {"A": 3, "B": 3}, table).word_given_class("a", "A"))
        (10 + 1) / (15 + 2)
        """
        return self.present(self.labels.index(label), word)

    def present(self, c: int, feature: str) -> Ratio:
        return self.for_count(c, *self.counts(c, [feature]))

    def counts(self, c: int, features: Collection[str]) -> Iterable[Amount]:
        """The count that each feature's estimate in this class rests on."""
        return map(self.cells[c].get, features, repeat(0))

    def for_count(self, c: int, count: Amount) -> Ratio:
        return Ratio(count, self.totals[c], self.smoothing, len(self.vocabulary))

    def absences(self, c: int, present: Collection[str] = ()) -> list[Factor]:
        """What the words that a text lacks say. In a multinomial model, nothing."""
        return []

    def factors(self, c: int, bag: Mapping[str, int]) -> list[Factor]:
        """Everything that is multiplied to score a bag of known features: the prior, each feature, the absences."""
        words = [Factor(self.present(c, feature), self.sign * times) for feature, times in bag.items()]
        return [Factor(self.priors[c], 1), *words, *self.absences(c, bag)]

    def merged_factors(self, c: int, bag: Mapping[str, int]) -> list[Factor]:
        """The same product with equal factors merged, so that a long text costs little Python."""
        alike = Counter(zip(self.counts(c, bag), bag.values(), strict=True)).items()
        words = [Factor(self.for_count(c, count), self.sign * times * words) for (count, times), words in alike]
        return [Factor(self.priors[c], 1), *words, *self.absences(c, bag)]


class Bernoulli(Estimates):
    """Each word of the vocabulary is present or absent; `totals` and `cells` count documents."""

    def for_count(self, c: int, count: Amount) -> Ratio:
        return Ratio(count, self.totals[c], self.smoothing, 2)

    def absent_for_count(self, c: int, count: Amount) -> Ratio:
        return self.for_count(c, self.totals[c] - count)

    def absences(self, c: int, present: Collection[str] = ()) -> list[Factor]:
        """Words with equal counts make one factor, so the cost follows the text and not the vocabulary."""
        absent = self.histograms[c] - Counter(self.counts(c, present))
        return [Factor(self.absent_for_count(c, count), words) for count, words in sorted(absent.items())]

    @cached_property
    def histograms(self) -> list[Counter[Amount]]:
        """For each class, how many words of the vocabulary have each count."""
        return [Counter(cell.values()) + Counter({0: len(self.vocabulary) - len(cell)}) for cell in self.cells]


class Complement(Estimates):
    """Estimates come from all the other classes, and a class wins where they fit worst; `totals` are theirs."""

    sign = -1

    def counts(self, c: int, features: Collection[str]) -> Iterable[Amount]:
        return map(sub, map(self.everywhere.get, features, repeat(0)), super().counts(c, features))

    @cached_property
    def everywhere(self) -> Mapping[str, Amount]:
        """Each feature's count in all the classes together."""
        return add_up(self.cells)


def estimate(
    settings: Settings, documents: Mapping[str, Amount], table: Mapping[str, Mapping[str, Amount]]
) -> Estimates:
    """The estimates that follow from each class's documents and its table of counts."""
    labels = tuple(sorted(documents))
    sizes = [documents[label] for label in labels]
    cells = [table[label] for label in labels]
    vocabulary = set[str]().union(*cells)
    priors = class_priors(settings, sizes)
    # A whole number does its arithmetic many times faster than a Fraction.
    smoothing = int(settings.smoothing) if settings.smoothing.denominator == 1 else settings.smoothing
    if settings.variant == "bernoulli":
        return Bernoulli(labels, priors, cells, sizes, vocabulary, smoothing)
    totals: list[Amount] = [sum(cell.values()) for cell in cells]
    if settings.variant == "complement":
        everything = sum(totals)
        return Complement(labels, priors, cells, [everything - own for own in totals], vocabulary, smoothing)
    return Estimates(labels, priors, cells, totals, vocabulary, smoothing)


def class_priors(settings: Settings, sizes: Sequence[Amount]) -> list[Ratio]:
    if settings.variant == "complement":
        return [Ratio(1, 1)] * len(sizes)
    if settings.prior == "uniform":
        return [Ratio(1, len(sizes))] * len(sizes)
    everything = sum(sizes)
    return [Ratio(size, everything, int(settings.prior == "smoothed"), len(sizes)) for size in sizes]
