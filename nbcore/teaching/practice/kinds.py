"""The kinds of exercise. A kind and a seed give the same exercise on every machine."""

from collections.abc import Callable
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.teaching.practice import classifying, counting
from nbcore.teaching.practice.exercise import Dice, Exercise


class Kind(NamedTuple):
    title: str
    make: Callable[[Dice], Exercise]


KINDS = {
    "multinomial": Kind("Multinomial model", classifying.multinomial),
    "bernoulli": Kind("Bernoulli model", classifying.bernoulli),
    "tables": Kind("Inference from tables", classifying.tables),
    "bayes": Kind("Bayes' theorem", counting.bayes),
    "metrics": Kind("Precision, recall and F", counting.metrics),
}


def exercise(kind: str, seed: int) -> Exercise:
    if kind not in KINDS:
        raise InputError(f"There is no exercise called {kind!r:.40}. The kinds are {', '.join(KINDS)}.")
    return KINDS[kind].make(Dice(seed))
