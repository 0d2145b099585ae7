"""A greedy search: variants first, then one change of features at a time, then the leader on more rows."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from operator import itemgetter
from typing import Any

from nbcore.errors import InputError
from nbcore.features import Extractor
from nbcore.progress import Job, Progress, part_of
from nbcore.reading.rows import inputs_in
from nbcore.search import plan
from nbcore.search.cross_validation import LONGEST_TEXT, CrossValidation
from nbcore.search.result import Entry, standings
from nbcore.settings import Settings
from nbcore.variants import VARIANTS

# Work is measured in characters, or in steps of the extractor; never by the clock, so that results repeat.
SAMPLE_CHARACTERS = 1_500_000
SAMPLE_ROWS = 2500  # long texts get this many rows, up to the next limit
MOST_SAMPLE_CHARACTERS = 5_000_000
FINAL_STEPS = 130
MOST_TRAINING_STEPS = 400
# A variant this far behind on plain words does not catch up.
HOPELESS = Fraction(4, 100)
# Runs of words and characters repeat within a text, so counting once tends to gain as they are added.
ONCE_ALLOWANCE = Fraction(1, 100)
SHOWN = 8
STAGES = plan.MOST_MOVES + len(plan.FINAL_MOVES) + 4


class GreedySearch:
    def __init__(
        self, texts: Sequence[str], labels: Sequence[str | None], rows: Sequence[int], fixed: Mapping[str, Any]
    ) -> None:
        self._data, self._fixed = (texts, labels, rows), fixed
        self._base = Settings.of(**fixed).fitted_to(inputs_in(texts))
        self._characters = sum(min(len(texts[row]), LONGEST_TEXT) + 10 for row in rows)
        enough = max(self._rows_in(SAMPLE_CHARACTERS), min(SAMPLE_ROWS, self._rows_in(MOST_SAMPLE_CHARACTERS)))
        self._validation = CrossValidation(*self._data, enough)
        self._scores: dict[Settings, Fraction] = {}
        self._stage = 0
        self.tried: dict[Settings, Settings] = {}  # each with its family, of which the leaderboard shows the best
        self.leaderboard: list[Entry] = []

    def run(self, start: Settings) -> Job[Settings]:
        """The best settings found. Of equal ones the first tried wins, so `start` stays unless it is beaten."""
        if "text" not in self._base.inputs:
            return (yield from self._run_without_text(start))
        yield from self._try("Trying each variant", [start, *self._varied(self._base, plan.VARIANTS)])
        variants = self._contenders()
        for move in plan.moves(self._validation.texts, len(set(self._validation.labels)), lambda: self._leader):
            yield from self._try_features(self._leader, move, variants)

        self._stage = plan.MOST_MOVES + 1
        finalist = self._leader
        rows = self._rows_in(FINAL_STEPS * Extractor(finalist.but(ngrams="1-2")).stride)
        if min(rows, len(self._data[2])) > 1.5 * len(self._validation.texts):
            self._validation, self._scores = CrossValidation(*self._data, rows), {}
            yield from self._try("Trying the leader on more rows", self._varied(finalist, variants))
            for move in plan.FINAL_MOVES if finalist.tokens != "characters" else ():
                yield from self._try_features(finalist, move, variants)
        uniform = [
            {**each, "prior": "uniform"} for each in variants if not VARIANTS[each["variant"]].from_other_classes
        ]
        yield from self._try("Trying equal priors", self._varied(self._leader, uniform))
        if "number" in self._base.inputs:
            yield from self._try("Trying each variance", self._changed(self._leader, plan.VARIANCES))
        return self._leader

    def _run_without_text(self, start: Settings) -> Job[Settings]:
        for step, move in enumerate(plan.TABLE_MOVES):
            self._stage = step * STAGES // len(plan.TABLE_MOVES)
            yield from self._try("Trying each setting", [start, *self._varied(self._base, [move])])
        return self._leader

    @property
    def _leader(self) -> Settings:
        return self.leaderboard[0].settings

    def progress(self, stage: str, done: int) -> Progress:
        return Progress(stage, done, STAGES, standings(self.leaderboard, self.tried))

    def _try_features(self, settings: Settings, move: plan.Move, variants: Sequence[plan.Move]) -> Job[None]:
        for family in filter(self._affordable, self._changed(settings, [move])):
            yield from self._try(f"Trying {family.describe_features()}", self._varied(family, variants))

    def _try(self, stage: str, candidates: Iterable[Settings]) -> Job[None]:
        new = [each for each in dict.fromkeys(candidates) if each not in self._scores]
        accuracies = yield from part_of(
            self._validation.accuracies(new), self.progress(stage, min(self._stage, STAGES - 1))
        )
        self._scores.update(zip(new, accuracies, strict=True))
        self.tried.update((each, each.family if "text" in each.inputs else each) for each in new)
        self._stage += 1
        best: dict[Settings, Entry] = {}
        for settings, score in sorted(self._scores.items(), key=itemgetter(1), reverse=True):
            best.setdefault(self.tried[settings], Entry(settings, float(score), self._validation.tested))
        self.leaderboard = list(best.values())[:SHOWN]

    def _contenders(self) -> list[plan.Move]:
        """The variants worth trying on other features: those near the best that can share its counts and lanes."""
        best: dict[Settings, Fraction] = {}
        for settings, score in self._scores.items():
            variant = Settings.of(variant=settings.variant, count_once=settings.count_once)
            best[variant] = max(best.get(variant, score), score)
        top = max(best, key=lambda each: best[each] + ONCE_ALLOWANCE * (each.once and not each.formulas.absences))
        return [
            {"variant": each.variant, "count_once": each.count_once}
            for each, score in best.items()
            if each == top or (each.once == top.once and not each.formulas.absences and score > best[top] - HOPELESS)
        ]

    def _varied(self, settings: Settings, moves: Iterable[plan.Move]) -> list[Settings]:
        return self._changed(settings, [{**move, "smoothing": each} for move in moves for each in plan.SMOOTHINGS])

    def _changed(self, settings: Settings, moves: Iterable[plan.Move]) -> list[Settings]:
        """Each move's result, unless it is impossible or takes the effect from a fixed setting."""
        wanted = self._fixed.keys() - self._base.unused().keys()
        results = []
        for move in moves:
            with suppress(InputError):
                result = settings.changed(**{**move, **self._fixed}).fitted_to(settings.inputs)
                results += [result] if wanted.isdisjoint(result.unused()) else []
        return results

    def _affordable(self, settings: Settings) -> bool:
        """The winner has to be trained on all the rows, and cross-validated, perhaps in a browser."""
        extractor = Extractor(settings)
        return (extractor.by_chunk and not settings.character_ngrams) or (
            self._characters < MOST_TRAINING_STEPS * extractor.stride
        )

    def _rows_in(self, characters: int) -> int:
        return characters * len(self._data[2]) // self._characters
