"""What to show of a confusion matrix, and how its accuracy stands against the baseline."""

from collections import Counter
from typing import Literal, TypedDict

from nbcore.evaluation.metrics import Metrics
from nbcore.training.held_out import ENOUGH_ROWS

# Up to this many classes fit in a table. Of more, the table shows one class and those most confused with it.
_WHOLE = 12
_NEIGHBOURS = 9
_PAIRS = 8

Standing = Literal["too-few", "better", "level", "worse"]


class Confusion(TypedDict):
    """Classes go by their place in `labels`. A last label of None stands for "every class was ruled out"."""

    labels: list[str | None]
    cells: list[tuple[int, int, int, float]]  # true class, predicted class, rows, and their share of the true class
    pairs: list[tuple[int, int, int, float]]  # the largest cells of mistakes
    shown: list[int]
    centre: int | None


def standing(found: Metrics) -> Standing:
    """How the accuracy compares with always answering the largest class."""
    if found.rows < ENOUGH_ROWS:
        return "too-few"
    low, high = found.accuracy_interval
    return "better" if low > found.baseline else "worse" if high < found.baseline else "level"


def confusion_table(found: Metrics, around: str | None) -> Confusion:
    labels: list[str | None] = [*found.classes, *{guess for _, guess in found.confusion if guess is None}]
    place = {label: at for at, label in enumerate(labels)}
    cells = sorted(
        (
            (place[truth], place[guess], rows, rows / found.classes[truth].support)
            for (truth, guess), rows in found.confusion.items()
        ),
        key=lambda cell: (-cell[2], cell),
    )
    wrong = [cell for cell in cells if cell[0] != cell[1]]
    shown, centre = list(range(len(labels))), None
    if len(found.classes) > _WHOLE:
        centre = place[around] if around in found.classes else (wrong or cells)[0][0]
        near = Counter[int]()
        for truth, guess, rows, _ in wrong:
            if centre in (truth, guess):
                near[guess if truth == centre else truth] += rows
        shown = [centre, *(at for at, _ in near.most_common(_NEIGHBOURS))]
    return {"labels": labels, "cells": cells, "pairs": wrong[:_PAIRS], "shown": shown, "centre": centre}
