"""Exercises, the checking of their steps, and the sheet to print."""

from collections.abc import Sequence
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.teaching import exercises, practice
from nbcore.teaching.answers import whole_number
from nbcore.teaching.quantity import Quantity
from nbcore.views.numerals import Numeral, numeral


class ExerciseStep(TypedDict):
    question: str
    symbol: str
    hint: str
    working: str
    answer: Numeral


class Exercise(TypedDict):
    kind: str
    title: str
    seed: int
    given: str
    table: Sequence[Sequence[str]]  # the header first
    task: str
    steps: list[ExerciseStep]


def kinds() -> list[tuple[str, str]]:
    return [(kind, title) for kind, (title, _) in exercises.KINDS.items()]


def exercise(kind: str, seed: int) -> Exercise:
    given, table, task, steps = exercises.exercise(kind, seed)
    shown = [
        ExerciseStep(
            question=step.question, symbol=step.symbol, hint=step.hint, working=step.working, answer=_answer(step)
        )
        for step in steps
    ]
    title, _ = exercises.KINDS[kind]
    return Exercise(kind=kind, title=title, seed=seed, given=given, table=table, task=task, steps=shown)


def _answer(step: practice.Step) -> Numeral:
    return numeral(step.answer if step.is_exact else Quantity.of(step.answer).as_decimal())


def check(kind: str, seed: int, step: int, typed: str) -> practice.Feedback:
    return practice.check(exercises.exercise(kind, seed).steps[step], typed)


def sheet(chosen: list[str], seed: int, each: str) -> list[Exercise]:
    """`each` exercises of every kind chosen. Each has its own seed, so that it can be opened and checked alone."""
    if not chosen:
        raise InputError("Tick at least one kind of exercise.")
    times = whole_number(each, "The number of each exercise", 5, least=1)
    order = [kind for kind in dict.fromkeys(chosen) for _ in range(times)]
    return [exercise(kind, seed + number) for number, kind in enumerate(order)]
