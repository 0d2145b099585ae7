"""The search from end to end: set rows aside, race on the others, and judge the winner on those set aside."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from nbcore.evaluation.experiments import experiment, paired_test
from nbcore.evaluation.folds import count_folds, other_rows
from nbcore.evaluation.held_out import on_folds
from nbcore.evaluation.search.race import STAGES, Race
from nbcore.evaluation.search.result import SearchResult
from nbcore.evaluation.splits import hold_out
from nbcore.model.model import require_two_classes
from nbcore.progress import Job, part_of
from nbcore.settings import Settings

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
    start = start or Settings.of(**fixed)
    aside = set_aside(texts, labels)
    if not aside:
        return SearchResult(start, start)
    race = Race(texts, labels, other_rows(labels, set(aside)), fixed)
    winner = yield from race.run(start)
    last = race.progress("Testing the winner on rows that were set aside", STAGES - 1)
    leaderboard, tried = race.leaderboard, list(race.tried)
    del race  # its counts make room for the winner's
    result = yield from part_of(judge(texts, labels, winner, start), last)
    return replace(result, leaderboard=leaderboard, tried=tried)


def judge(texts: Sequence[str], labels: Sequence[str | None], winner: Settings, start: Settings) -> Job[SearchResult]:
    """Score a search's winner, or the leader of one that was stopped, on the rows that it never saw."""
    aside = set_aside(texts, labels)
    runs = {}
    for settings in dict.fromkeys([winner, start]):
        held_out = yield from on_folds((yield from count_folds(texts, labels, settings, [aside])), settings)
        runs[settings] = experiment(held_out, settings, "rows set aside")
    new, old = runs[winner], runs[start]
    return SearchResult(winner, start, len(aside), new.accuracy, old.accuracy, paired_test(new, old).real)


def set_aside(texts: Sequence[str], labels: Sequence[str | None]) -> list[int]:
    require_two_classes({label for label in set(labels) if label is not None})
    distinct = len(set(map(texts.__getitem__, other_rows(labels, ()))))
    if distinct < FEWEST_TEXTS:
        return []
    return hold_out(texts, labels, min(JUDGING_SHARE, MOST_JUDGING_TEXTS / distinct), seed=1)
