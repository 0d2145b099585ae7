"""Leave-one-out in linear time: each text is scored as if it had never been counted, with no model rebuilt."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from operator import sub
from typing import cast

from nbcore.errors import InputError
from nbcore.evaluation.folds import other_rows
from nbcore.evaluation.held_out import HeldOut
from nbcore.features import Extractor
from nbcore.memo import Memo
from nbcore.model import Counts, Prediction, exact
from nbcore.model.estimates import Bernoulli, Estimates, class_priors
from nbcore.model.lanes import Lanes
from nbcore.model.prediction import Key, Status
from nbcore.model.selection import totals
from nbcore.progress import Job, Progress
from nbcore.settings import Settings

MOST_REFITS = 500
_CACHED_WEIGHTS = 3_000_000
# A zero has no log, so zero factors are counted in the imaginary part of a sum of logs, where they can cancel.
_ZERO = 1j


def needs_refits(settings: Settings, texts: int) -> bool:
    """Without one text, other features may be selected, and that can't be worked out from its own counts."""
    selects = bool(settings.drop_frequent or settings.min_count > 1 or settings.keep_best)
    if selects and texts > MOST_REFITS:
        raise InputError(
            f"With feature selection, leave-one-out trains once for each text, so it takes at most {MOST_REFITS} "
            f"texts, not {texts:,}. Use folds, or turn selection off."
        )
    return selects


def leave_one_out(
    texts: Sequence[str],
    labels: Sequence[str | None],
    settings: Settings,
    split: Sequence[Sequence[int]],
    counts: Counts,
) -> Job[HeldOut]:
    """`split` has the rows of one text in each part, and `counts` are those of all the rows."""
    forgetter, extractor = _Forgetter(counts, settings), Extractor(settings)
    copies: dict[str, list[str]] = {}
    for row in other_rows(labels, ()):
        copies.setdefault(texts[row], []).append(cast(str, labels[row]))
    predictions: list[Prediction] = []
    unseen = set[str]()
    work = 0
    for done, rows in enumerate(split):
        text = texts[rows[0]]
        features, gone = extractor.features(text), Counter(copies[text])
        bag = Counter(set(features) if settings.tally == "presence" else features)
        predictions += [forgetter.predict(bag, gone)] * len(rows)
        unseen.update(label for label in gone if gone[label] == counts.documents[label])
        if (work := work + (10 + len(features)) * (10 + len(counts.documents))) > 50_000:
            work = 0
            yield Progress("Leaving out each text in turn", done, len(split))
    tested = [row for rows in split for row in rows]
    truth = cast(list[str], [labels[row] for row in tested])
    return HeldOut(texts, tested, truth, predictions, counts.documents, split, frozenset(unseen))


class _Forgetter:
    """Numerators and denominators are summed apart. A text changes few of the former, and the latter all alike."""

    def __init__(self, counts: Counts, settings: Settings) -> None:
        self._settings = settings
        self._whole = whole = counts.estimates(settings)
        table = counts.tables[settings.tally]
        self._cells = [table[label] for label in whole.labels]
        self._sizes = [counts.documents[label] for label in whole.labels]
        self._words = [sum(cell.values()) for cell in self._cells]
        self._everywhere = totals(table)
        self._extra, self._scale = settings.smoothing.as_integer_ratio()
        self._log: Callable[[int], complex] = Memo(self._numerator).__getitem__
        self._rows = Memo(self._row, _CACHED_WEIGHTS // len(self._cells))
        self._all_absent = Memo(self._absences)
        self._priors = Memo(self._classes_left, 1000)

    def predict(self, bag: Mapping[str, int], gone: Mapping[str, int]) -> Prediction:
        """For a text with these features, of which `gone` copies were counted in each class."""
        copies = sum(gone.values())
        removed = tuple(map(gone.get, self._whole.labels, repeat(0)))
        known = {word: times for word, times in sorted(bag.items()) if self._everywhere[word] > copies * times}
        vocabulary = len(self._everywhere) - len(bag) + len(known)
        length, size = sum(known.values()), sum(bag.values())
        classes, priors, key = self._priors[removed]

        rows = [self._rows[word, times, copies] for word, times in known.items()]
        sums: list[complex] = list(map(sum, zip(*rows, strict=True))) or [0.0] * len(removed)
        for c in classes:
            if removed[c]:
                sums[c] = sum(self._own_weight(c, removed[c], word, times, copies) for word, times in known.items())
        totals_left = self._totals_left(removed, size)
        if isinstance(self._whole, Bernoulli):
            outcomes, draws = 2, vocabulary
            for c in classes:  # the words that left the vocabulary are no longer absent
                lost = len(bag) - len(known)
                sums[c] += self._all_absent[c, removed[c]] - lost * self._log(totals_left[c] - removed[c])
        else:
            outcomes, draws = vocabulary, self._whole.sign * length
        below = [draws * math.log(totals_left[c] * self._scale + self._extra * outcomes or 1) for c in classes]
        logs = [
            -math.inf if sums[c].imag else prior + sums[c].real - denominators
            for c, prior, denominators in zip(classes, priors, below, strict=True)
        ]

        top = max(logs, default=-math.inf)
        if top == -math.inf:
            return Prediction(None, "ruled-out", length, key.lanes.from_logs(logs) if logs else 0, key)
        rounding = 1e-9 + 1e-12 * max(map(abs, below))
        winners = [at for at, log in enumerate(logs) if top - log <= rounding]
        if len(winners) > 1:
            left = self._estimates_left(bag, known, removed, vocabulary)
            close, winners = winners, exact.largest({at: left.factors(at, known) for at in winners})
            for at in close:
                logs[at] = top if at in winners else min(logs[at], top - 1e-12)
        status: Status = "no-known-words" if not known else "tie" if len(winners) > 1 else "ok"
        return Prediction(key.labels[winners[0]], status, length, key.lanes.from_logs(logs), key)

    def _numerator(self, count: int) -> complex:
        smoothed = max(count, 0) * self._scale + self._extra
        return math.log(smoothed) if smoothed else _ZERO

    def _row(self, entry: tuple[str, int, int]) -> list[complex]:
        """A word's weight in every class, were the text in none of them. `_own_weight` is for those that it is in."""
        word, times, copies = entry
        counts: list[int] = list(map(dict.get, self._cells, repeat(word), repeat(0)))  # type: ignore[arg-type]
        weights: Iterable[complex]
        if self._settings.variant == "complement":
            weights = map(self._log, map(sub, repeat(self._everywhere[word] - copies * times), counts))
            times = -times
        elif self._settings.variant == "bernoulli":
            weights = map(sub, map(self._log, counts), map(self._log, map(sub, self._sizes, counts)))
        else:
            weights = map(self._log, counts)
        return list(weights) if times == 1 else [times * weight for weight in weights]

    def _own_weight(self, c: int, removed: int, word: str, times: int, copies: int) -> complex:
        before = self._cells[c][word]
        after = before - removed * times
        if self._settings.variant == "complement":
            return -times * self._log(self._everywhere[word] - copies * times - after)
        if self._settings.variant == "bernoulli":  # being present undoes the absence that `_absences` assumed
            return self._log(after) - self._log(self._sizes[c] - removed - before)
        return times * self._log(after)

    def _absences(self, entry: tuple[int, int]) -> complex:
        c, removed = entry
        histogram = sorted(cast(Bernoulli, self._whole).histograms[c].items())
        return sum(words * self._log(self._sizes[c] - removed - int(count)) for count, words in histogram)

    def _totals_left(self, removed: Sequence[int], size: int) -> list[int]:
        if self._settings.variant == "bernoulli":
            return list(map(sub, self._sizes, removed))
        words = list(map(sub, self._words, map(size.__mul__, removed)))
        return list(map(sub, repeat(sum(words)), words)) if self._settings.variant == "complement" else words

    def _classes_left(self, removed: tuple[int, ...]) -> tuple[list[int], list[float], Key]:
        classes = [c for c, size in enumerate(self._sizes) if size > removed[c]]
        priors = class_priors(self._settings, [self._sizes[c] - removed[c] for c in classes])
        key = Key(tuple(self._whole.labels[c] for c in classes), Lanes(len(classes), zeros=True), lambda: None)
        return classes, [prior.log for prior in priors], key

    def _estimates_left(
        self, bag: Mapping[str, int], known: Mapping[str, int], removed: tuple[int, ...], vocabulary: int
    ) -> Estimates:
        """As much of the refitted model as this text's factors need, to settle a near-tie exactly."""
        classes, _, key = self._priors[removed]
        totals_left = self._totals_left(removed, sum(bag.values()))
        left = replace(
            self._whole,
            labels=key.labels,
            priors=class_priors(self._settings, [self._sizes[c] - removed[c] for c in classes]),
            cells=[{word: self._cells[c].get(word, 0) - removed[c] * known[word] for word in known} for c in classes],
            totals=[totals_left[c] for c in classes],
            vocabulary=range(vocabulary),  # type: ignore[arg-type]  # only its length is read
        )
        if isinstance(self._whole, Bernoulli):
            vars(left)["histograms"] = [
                self._whole.histograms[c]
                - Counter(self._cells[c].get(word, 0) for word in bag)
                + Counter(cell.values())
                for c, cell in zip(classes, left.cells, strict=True)
            ]
        return left
