"""Naive Bayes as the lectures write it: count, estimate, score, normalise.

Start reading here. The rest of nbcore gives these same answers faster, and the tests hold it to this file.
A document is a list of words, such as `text.split()`. The examples are the lectures' own. In the second lecture each
letter is a word, so there a string serves as the list:

>>> rows = [("A", "aba"), ("A", "baabaaa"), ("A", "abbaa"), ("B", "bbaabbab"), ("B", "abbb"), ("B", "bbbaab")]
>>> counts = count(rows)
>>> prior, chances = estimate_priors(counts), estimate_multinomial(counts, smoothing=0)
>>> scores = {label: score_multinomial(prior[label], chances[label], "aab") for label in prior}
>>> scores
{'A': Fraction(2, 27), 'B': Fraction(1, 27)}
>>> normalise(scores)
{'A': Fraction(2, 3), 'B': Fraction(1, 3)}
"""

from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from math import prod
from typing import NamedTuple

Chances = dict[str, Fraction]


class Counts(NamedTuple):
    documents: Counter[str]  # class -> how many documents it has
    occurrences: dict[str, Counter[str]]  # class -> word -> how often the word occurs in the class
    containing: dict[str, Counter[str]]  # class -> word -> how many of the class's documents contain it
    vocabulary: set[str]


def count(rows: Iterable[tuple[str, Collection[str]]]) -> Counts:
    """Training is only counting. Each row is a label and a document.

    >>> counts = count([("A", "aba"), ("A", "baabaaa"), ("A", "abbaa")])
    >>> counts.documents["A"], counts.occurrences["A"]["a"], counts.containing["A"]["a"]
    (3, 10, 3)
    """
    counts = Counts(Counter(), {}, {}, set())
    for label, words in rows:
        counts.documents[label] += 1
        counts.occurrences.setdefault(label, Counter()).update(words)
        counts.containing.setdefault(label, Counter()).update(set(words))
        counts.vocabulary.update(words)
    return counts


def estimate_priors(counts: Counts) -> Chances:
    """P(class): each class's share of the documents."""
    return {label: Fraction(size, counts.documents.total()) for label, size in counts.documents.items()}


def estimate_multinomial(counts: Counts, smoothing: Fraction | int = 1) -> dict[str, Chances]:
    """P(word | class): the word's share of all the words in the class.

    >>> estimate_multinomial(count([("A", "a" * 10 + "b" * 5)]), Fraction(1, 10))["A"]["a"]
    Fraction(101, 152)
    """
    size = len(counts.vocabulary)
    return {
        label: {word: smoothed(words[word], words.total(), smoothing, size) for word in counts.vocabulary}
        for label, words in counts.occurrences.items()
    }


def estimate_bernoulli(counts: Counts, smoothing: Fraction | int = 1) -> dict[str, Chances]:
    """P(word is present | class): the share of the class's documents that contain the word."""
    return {
        label: {word: smoothed(words[word], counts.documents[label], smoothing, 2) for word in counts.vocabulary}
        for label, words in counts.containing.items()
    }


def smoothed(hits: int, total: int, smoothing: Fraction | int, outcomes: int) -> Fraction:
    """hits / total, as if every outcome had been seen `smoothing` more times. 0/0 is 0."""
    denominator = total + smoothing * outcomes
    return Fraction(hits + smoothing, denominator) if denominator else Fraction(0)


def score_multinomial(prior: Fraction, chances: Chances, words: Iterable[str]) -> Fraction:
    """P(class and document): draw the class, then each word in turn. A word that training never saw is skipped."""
    return prior * prod(chances[word] for word in words if word in chances)


def score_bernoulli(prior: Fraction, chances: Chances, words: Collection[str]) -> Fraction:
    """P(class and document): draw the class, then for each word of the vocabulary whether it is present.

    >>> sports = {"W1": Fraction("0.8"), "W2": Fraction("0.05"), "W3": Fraction("0.2")}
    >>> float(score_bernoulli(Fraction("0.8"), sports, ["W1", "W2"]))
    0.0256
    """
    return prior * prod(chance if word in words else 1 - chance for word, chance in chances.items())


def normalise(scores: Chances) -> Chances:
    """P(class | document), by Bayes' theorem: each score over their sum. Empty if every score is 0.

    >>> normalise({"sports": Fraction("0.0256"), "finance": Fraction("0.0035")})
    {'sports': Fraction(256, 291), 'finance': Fraction(35, 291)}
    """
    evidence = sum(scores.values())
    return {label: score / evidence for label, score in scores.items()} if evidence else {}
