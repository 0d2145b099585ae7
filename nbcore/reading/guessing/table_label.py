"""Which column is the label, in a table where most of them could be: by its name, or else by its place."""

from collections.abc import Sequence

from nbcore.reading.guessing.column_roles import Candidate
from nbcore.reading.headings import Hint, hint_of, words_of

_OUTCOMES = """species variety cultivar survived outcome diagnosis result decision play churn churned exited attrition
    fraud spam approved digit"""
_OUTCOME_WORDS = frozenset(_OUTCOMES.split())
_MOST_NUMBERED_CLASSES = 30


def likely_labels(columns: Sequence[Candidate]) -> list[Candidate]:
    """The likeliest, and then any that would have been taken without it for its name or as the first column."""
    used = [column for column in columns if not column.why_unused]
    possible = [column for column in columns if _makes_classes(column)]
    # The sort is stable, so of equals the later comes first.
    if named := sorted(filter(name_rank, reversed(possible)), key=name_rank, reverse=True):
        return named
    if not possible:
        return []
    first, last = (end if end in possible else None for end in (used[0], used[-1]))
    if first and last and first is not last:
        return [first, last] if _comes_first(first, used[1:-1], last) else [last, first]
    groupings = [column for column in possible if hint_of(column.heading) is Hint.GROUPING]
    in_words = [column for column in possible if not column.figures]
    return [last or next(reversed(groupings), first) or (in_words or possible)[-1]]


def name_rank(column: Candidate) -> int:
    """How surely its name makes it the label. On the Titanic, `class` is the cabin's and `survived` the label."""
    words = words_of(column.heading)
    if words in (["label"], ["target"]):
        return 4
    if _OUTCOME_WORDS.intersection(words[-1:]) or words[:1] == ["play"]:
        return 3 if len(words) == 1 else 1
    if hint_of(column.heading) is not Hint.LABEL or (words == ["y"] and column.is_number):
        return 0
    return 2 if len(words) == 1 else 1


def _makes_classes(column: Candidate) -> bool:
    if column.declared:
        return column.declared == "category" and (bool(name_rank(column)) or not column.why_unused)
    if name_rank(column):  # it may wait to be filled in, or have a few rows that all differ
        return not column.is_number or (bool(column.wholes) and (column.variety <= 0.5 or len(column.values) <= 5))
    if column.why_unused or len(column.values) < 2:
        return False
    are_numbered = 0 < len(column.wholes) <= _MOST_NUMBERED_CLASSES and column.variety < 0.1
    return not column.is_number or are_numbered


def _comes_first(first: Candidate, between: Sequence[Candidate], last: Candidate) -> bool:
    """The label is last, unless that column is only one more of the kind before it."""
    are_letters = not last.heading and all(len(value) == 1 and value.isalpha() for value in first.values | last.values)
    if first.declared or len(between) < (1 if are_letters else 3):
        return False
    if last.is_number and not first.is_number:
        return True
    shared = set().union(*(column.profile.values for column in between))
    are_alike = all(column.values & last.values for column in between) and shared.issuperset(last.profile.values)
    if are_alike and shared.isdisjoint(first.profile.values):
        return True
    is_lopsided = len(last.values) > 2 and _commonest_share(last) > 0.7 and _commonest_share(first) < 0.3
    return (are_alike and is_lopsided) or (are_letters and len(last.values) > 2 * len(first.values))


def _commonest_share(column: Candidate) -> float:
    return max(column.profile.counts.values()) / len(column.profile.values)
