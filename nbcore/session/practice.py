"""Exercises, the checking of their steps, and the sheet to print."""

from typing import Any

from nbcore.session.workspace import Workspace
from nbcore.teaching.figures.figure import plain
from nbcore.teaching.practice.checking import check as checked
from nbcore.teaching.practice.kinds import KINDS
from nbcore.teaching.practice.kinds import exercise as made


def kinds(work: Workspace) -> Any:
    return [(name, kind.title) for name, kind in KINDS.items()]


def exercise(work: Workspace, kind: str, seed: int) -> Any:
    found = made(kind, seed)
    steps = [plain(step._replace(case=None)._asdict()) for step in found.steps]
    return found._asdict() | {"kind": kind, "title": KINDS[kind].title, "seed": seed, "steps": steps}


def check(work: Workspace, kind: str, seed: int, step: int, typed: str) -> Any:
    return checked(made(kind, seed).steps[step], typed)._asdict()


def sheet(work: Workspace, chosen: list[str], seed: int, each: int) -> Any:
    """`each` exercises of every kind chosen. Each has its own seed, so that it can be opened and checked alone."""
    order = [kind for kind in KINDS if kind in chosen for _ in range(each)]
    return [exercise(work, kind, seed + number) for number, kind in enumerate(order)]
