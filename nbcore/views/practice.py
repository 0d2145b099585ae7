"""Exercises, the checking of their steps, and the sheet to print."""

from typing import Any

from nbcore.errors import InputError
from nbcore.teaching.figures.figure import plain, whole_number
from nbcore.teaching.practice.checking import check as checked
from nbcore.teaching.practice.kinds import KINDS
from nbcore.teaching.practice.kinds import exercise as made


def kinds() -> Any:
    return [(name, kind.title) for name, kind in KINDS.items()]


def exercise(kind: str, seed: int) -> Any:
    found = made(kind, seed)
    steps = [plain(step._replace(case=None)._asdict()) for step in found.steps]
    return found._asdict() | {"kind": kind, "title": KINDS[kind].title, "seed": seed, "steps": steps}


def check(kind: str, seed: int, step: int, typed: str) -> Any:
    return checked(made(kind, seed).steps[step], typed)._asdict()


def sheet(chosen: list[str], seed: int, each: str) -> Any:
    """`each` exercises of every kind chosen. Each has its own seed, so that it can be opened and checked alone."""
    if not chosen:
        raise InputError("Tick at least one kind of exercise.")
    times = whole_number(each, "The number of each exercise", 5, least=1)
    order = [kind for kind in dict.fromkeys(chosen) for _ in range(times)]
    return [exercise(kind, seed + number) for number, kind in enumerate(order)]
