"""What an exercise is, and how an answer to one of its steps is marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from nbcore.probability.ratios import Ratio
from nbcore.teaching.answers import Answer
from nbcore.teaching.quantity import Quantity
from nbcore.teaching.slips import Finding

# An answer must also be within 2%: 0.06 rounds to 0.1, but 0.1 could be a guess.
_CLOSE = Fraction(1, 50)


class Step(NamedTuple):
    """`working` is how the answer comes about, as a student would write it."""

    question: str
    symbol: str
    hint: str
    working: str
    answer: Fraction
    find_slips: Callable[[str], Finding] | None = None  # for a posterior

    @classmethod
    def of_ratio(cls, question: str, symbol: str, hint: str, ratio: Ratio) -> "Step":
        return cls(question, symbol, hint, str(ratio), ratio.value)


class Exercise(NamedTuple):
    """The first row of `table` is its header."""

    given: str
    table: Sequence[Sequence[str]]
    task: str
    steps: Sequence[Step]


@dataclass(frozen=True)
class Feedback:
    correct: bool
    message: str


def check(step: Step, typed: str) -> Feedback:
    answer = Answer.parse(typed)
    close = abs(answer.value - step.answer) <= step.answer * _CLOSE
    if answer.matches(step.answer):
        return Feedback(close, "Right." if close else "That is too rough to tell. Give three digits, or a fraction.")
    if close and answer.is_cut_from(Quantity.of(step.answer)):
        return Feedback(False, "Nearly: round the last digit instead of cutting it off.")
    if step.find_slips and (found := step.find_slips(typed).explanations):
        slips = " ".join(f"{slip.title}. {slip.advice}" for slip in found[0].slips)
        return Feedback(False, f"Not yet. Here is one way to get your number. {slips}")
    if close:
        return Feedback(False, "Close, but not the same. If you rounded along the way, keep fractions until the end.")
    return Feedback(False, f"Not yet. {step.hint}")
