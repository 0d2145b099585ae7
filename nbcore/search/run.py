"""The search from end to end: set rows aside, compare candidates on the others, and judge the winner."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from types import MappingProxyType
from typing import Any, NoReturn

from nbcore.errors import InputError
from nbcore.evaluation.experiments import experiment, paired_test
from nbcore.inputs import require_two_classes
from nbcore.model import Model
from nbcore.progress import Job, part_of
from nbcore.reading.rows import inputs_in
from nbcore.search.greedy import STAGES, GreedySearch
from nbcore.search.result import SearchResult
from nbcore.settings import Settings
from nbcore.training import Learner, learner_for, trained
from nbcore.training.splits import Split, hold_out, labelled_rows, observations, without

FEWEST_TEXTS = 25
JUDGING_SHARE = 0.2
MOST_JUDGING_TEXTS = 3000


def search(
    texts: Sequence[str],
    labels: Sequence[str | None],
    fixed: Mapping[str, Any] = MappingProxyType({}),
    start: Settings | None = None,
) -> Job[SearchResult]:
    """The best settings that have the `fixed` values. They have to beat `start`: by default, the textbook's."""
    start = (start or Settings.of(**fixed)).fitted_to(inputs_in(texts))
    aside = set_aside(texts, labels)
    if not aside:
        return SearchResult(start, start)
    greedy = GreedySearch(texts, labels, labelled_rows(without(labels, set(aside))), fixed)
    winner = yield from greedy.run(start)
    last = greedy.progress("Testing the winner on rows that were set aside", STAGES - 1)
    leaderboard, tried = greedy.leaderboard, list(greedy.tried)
    del greedy  # its counts make room for the winner's
    result = yield from part_of(judge(texts, labels, winner, start), last)
    return replace(result, leaderboard=leaderboard, tried=tried)


def judge(texts: Sequence[str], labels: Sequence[str | None], winner: Settings, start: Settings) -> Job[SearchResult]:
    """Score a search's winner, or the leader of one that was stopped, on the rows that it never saw."""
    aside = set_aside(texts, labels)
    winner, start = (each.fitted_to(inputs_in(texts)) for each in (winner, start))
    runs = {}
    for settings in dict.fromkeys([winner, start]):
        held_out = yield from learner_for(texts, labels, settings).test_on([aside])
        runs[settings] = experiment(held_out, settings, "rows set aside")
    new, old = runs[winner], runs[start]
    return SearchResult(winner, start, len(aside), new["accuracy"], old["accuracy"], paired_test(new, old).real)


def set_aside(texts: Sequence[str], labels: Sequence[str | None]) -> list[int]:
    require_two_classes(set(filter(None, labels)))
    texts = observations(texts, labels)
    distinct = len(set(compress(texts, labels)))
    if distinct < FEWEST_TEXTS:
        return []
    return hold_out(texts, labels, min(JUDGING_SHARE, MOST_JUDGING_TEXTS / distinct), seed=1)


class SearchingLearner(Learner):
    """Tests the search itself: it runs anew for each fold, so no row is scored by settings that it helped to choose."""

    def __init__(
        self, texts: Sequence[str], labels: Sequence[str | None], fixed: Mapping[str, Any], untested: Collection[int]
    ) -> None:
        super().__init__(texts, labels, untested)
        self._fixed = fixed

    def train_without(self, rows: Sequence[int]) -> Job[Model]:
        others = without(self.labels, set(rows))
        if len(set(filter(None, others))) < 2:
            raise InputError("There are too few rows to search on: a fold would leave only one class. Add more rows.")
        found = yield from search(self.texts, others, self._fixed)
        return trained(self.texts, others, found.settings, self.untested)

    def _predict_one_by_one(self, split: Split) -> NoReturn:
        raise InputError(
            "Leave-one-out would need a search for every text. Search with folds, a hold-out or test data."
        )
