"""Each fold is counted once, and the model that is tested on it is all the counts minus its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

from nbcore.evaluation.splits import without
from nbcore.features import Extractor
from nbcore.model import Counts, count
from nbcore.model.counts import total
from nbcore.progress import Job, Progress, part_of
from nbcore.settings import Settings


@dataclass(frozen=True)
class Fold:
    rows: Sequence[int]
    """The rows to test."""
    counts: Counts
    """Of those rows, and of any others with the same texts."""


@dataclass(frozen=True)
class Folded:
    """All that held-out predictions need and that smoothing, prior and selection leave unchanged."""

    texts: Sequence[str]
    labels: Sequence[str | None]
    folds: Sequence[Fold]
    everything: Counts
    extractor: Extractor


def count_folds(
    texts: Sequence[str],
    labels: Sequence[str | None],
    settings: Settings,
    split: Sequence[Sequence[int]],
    everything: Counts | None = None,
) -> Job[Folded]:
    """Pass the counts of all the rows if they are at hand; otherwise they are the sum of the parts."""
    extractor = Extractor(settings)
    outside = other_rows(labels, set(chain.from_iterable(split)))
    folds = []
    for number, rows in enumerate(split):
        own = set(map(texts.__getitem__, rows)) if outside else set()
        twins = [row for row in outside if texts[row] in own]
        outside = [row for row in outside if texts[row] not in own] if twins else outside
        job = count_rows(texts, labels, [*rows, *twins], settings, extractor)
        folds.append(Fold(rows, (yield from part_of(job, Progress("Counting the folds", number, len(split))))))
    if everything is None:
        rest = yield from count_rows(texts, labels, outside, settings, extractor)
        everything = total([*(fold.counts for fold in folds), rest])
    return Folded(texts, labels, folds, everything, extractor)


def count_rows(
    texts: Sequence[str], labels: Sequence[str | None], rows: Sequence[int], settings: Settings, extractor: Extractor
) -> Job[Counts]:
    return count(list(map(texts.__getitem__, rows)), list(map(labels.__getitem__, rows)), settings, extractor)


def other_rows(labels: Sequence[str | None], rows: Collection[int]) -> list[int]:
    """The labelled rows other than these."""
    if len(rows) == len(labels):
        return []
    return [row for row, label in enumerate(without(labels, rows)) if label is not None]
