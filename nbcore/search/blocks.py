"""Features in blocks: single words, pairs, runs of four characters and so on.

Naive Bayes adds up its features' weights, so a block is counted and scored once for all the candidates that have it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import Literal, NamedTuple

from nbcore.fast.candidates import STEP
from nbcore.features import Extractor
from nbcore.model.counts import Counts, total
from nbcore.progress import Job, batches
from nbcore.settings import Settings


class Block(NamedTuple):
    kind: Literal["all", "edges", "skips", "pieces"]
    settings: Settings

    def reader(self, extractor: Extractor) -> Callable[[str], Iterable[str]]:
        if self.kind == "edges":
            return lambda text: extractor.features(text)[-2:]
        return {"all": extractor.features, "skips": extractor.skip_pairs, "pieces": extractor.pieces}[self.kind]


class Part(NamedTuple):
    """The rows of one fold."""

    texts: Sequence[str]
    labels: Sequence[str]


class CountedPart(NamedTuple):
    """Singletons, the features that occur just once, are most of the vocabulary, yet never score a held-out row."""

    bags: Sequence[Sequence[str]]
    counts: Counts
    singletons: Counter[str]
    """How many each class has. They are left out of `bags` and `counts`."""


def blocks(settings: Settings) -> Iterator[Block]:
    """The blocks that together hold the features of these settings, each feature in one of them."""
    family = settings.family.but(variant="binary" if settings.once else "multinomial")
    # Characters have gaps between them only where the longest n-gram needs them.
    if _ranks(family) or family.tokens == "characters":
        yield Block("all", family)
        return
    words = family.but(ngrams=1, skip_pairs=False, character_ngrams="", positions="none")
    for length in family.ngrams:
        yield Block("all", words.but(ngrams=length, positions="thirds" if family.positions == "thirds" else "none"))
        if family.positions == "edges":
            yield Block("edges", words.but(ngrams=length, positions="edges"))
    if family.skip_pairs:
        yield Block("skips", words.but(skip_pairs=True))
    unmarked = words.but(stem="none", negation=False, part_of_speech=False)
    for length in family.character_ngrams:
        yield Block("pieces", unmarked.but(character_ngrams=length))


def count_block(block: Block, parts: Sequence[Part], extractor: Extractor) -> Job[tuple[list[CountedPart], Counts]]:
    """Each part's counts, and their total."""
    settings = block.settings
    read, everywhere = block.reader(extractor), Counter[str]()
    found: list[list[Collection[str]]] = [[] for _ in parts]
    for part, bags in zip(parts, found, strict=True):
        for batch in batches(part.texts, extractor.stride // 2):
            features = map(read, batch)
            new = list(map(tuple, map(set, features) if settings.once else features))
            everywhere.update(chain.from_iterable(new))
            bags += new
            yield STEP
    shared = list(everywhere if _ranks(settings) else compress(everywhere, map((1).__lt__, everywhere.values())))
    # One string for each feature: equal strings are then found by identity, and the copies are freed.
    spelling = dict(zip(shared, shared, strict=True))
    del everywhere
    counted = []
    for part in parts:
        counted.append((yield from _count_part(part, found.pop(0), spelling, settings)))
    return counted, total([part.counts for part in counted])


def _count_part(
    part: Part, found: Sequence[Collection[str]], spelling: dict[str, str], settings: Settings
) -> Job[CountedPart]:
    bags, singletons, work = [], Counter[str](), 0
    members: dict[str, list[tuple[str, ...]]] = {label: [] for label in part.labels}
    for features, label in zip(found, part.labels, strict=True):
        bags.append(bag := tuple(filter(None, map(spelling.get, features))))
        members[label].append(bag)
        singletons[label] += len(features) - len(bag)
        if (work := work + len(features) + 10) > 50_000:
            work = 0
            yield STEP
    tables = {
        tally: {
            label: Counter(chain.from_iterable(own if tally == settings.tally else map(set, own)))
            for label, own in members.items()
        }
        for tally in settings.tallies
    }
    return CountedPart(bags, Counts(Counter(part.labels), tables), singletons if settings.min_count < 2 else Counter())


def _ranks(settings: Settings) -> bool:
    """Whether selection weighs each feature against all the others."""
    return bool(settings.drop_frequent or settings.keep_best)
