"""What an exercise is, and how an answer to one of its steps is marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from nbcore.probability.ratios import Ratio
from nbcore.teaching.answers import Answer
from nbcore.teaching.quantity import Quantity
from nbcore.teaching.slips import Finding

# An answer must also be within 2%: 0.06 rounds to 0.1, but 0.1 could be a guess.
_CLOSE = Fraction(1, 50)
# Where later steps may build on an answer, it must be as close as any three digits are. Otherwise the errors
# would add up to more than a slip's.
_THREE_DIGITS = Fraction(1, 200)
# Room for a calculator's digits, and for π as 3.1416.
_SLACK = Fraction(1, 20_000)


class Step(NamedTuple):
    """`working` is how the answer comes about, as a student would write it."""

    question: str
    symbol: str
    hint: str
    working: str
    answer: Fraction
    find_slips: Callable[[str], Finding] | None = None  # for a posterior
    # The least and the most that follow from accepted answers to earlier steps. None asks for `answer` itself.
    span: tuple[Fraction, Fraction] | None = None
    is_exact: bool = True

    @classmethod
    def of_ratio(cls, question: str, symbol: str, hint: str, ratio: Ratio) -> "Step":
        return cls(question, symbol, hint, str(ratio), ratio.value)

    def following(self, formula: Callable[..., Fraction | float], *earlier: "Step") -> "Step":
        """This step, accepting whatever `formula` makes of accepted answers to the `earlier` ones."""
        results = [self.answer, *(Fraction(formula(*each)) for each in product(*map(_extremes, earlier)))]
        return self._replace(span=(min(results) * (1 - _SLACK), max(results) * (1 + _SLACK)))


def _extremes(step: Step) -> tuple[Fraction, Fraction]:
    """The least and the most that are accepted for a step."""
    assert step.span
    low, high = step.span
    rounded = (
        Fraction(Context(figures, rounding).divide(*end.as_integer_ratio()))
        for end, rounding in ((low, ROUND_HALF_DOWN), (high, ROUND_HALF_UP))
        for figures in range(1, 8)
    )
    accepted = [low, high, *(value for value in rounded if _is_near(value, step.span))]
    return min(accepted), max(accepted)


def _is_near(value: Fraction, span: tuple[Fraction, Fraction]) -> bool:
    return span[0] * (1 - _THREE_DIGITS) <= value <= span[1] * (1 + _THREE_DIGITS)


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
    if answer.matches(step.answer) or _follows(step, answer, typed):
        enough = _is_near(answer.value, step.span) if step.span else close
        return Feedback(enough, "Right." if enough else "That is too rough to tell. Give three digits, or a fraction.")
    if close and answer.is_cut_from(Quantity.of(step.answer)):
        return Feedback(False, "Nearly: round the last digit instead of cutting it off.")
    if step.find_slips and (found := step.find_slips(typed).explanations):
        slips = " ".join(f"{slip.title}. {slip.advice}" for slip in found[0].slips)
        return Feedback(False, f"Not yet. Here is one way to get your number. {slips}")
    if close and not step.span:
        return Feedback(False, "Close, but not the same. If you rounded along the way, keep fractions until the end.")
    return Feedback(False, f"Not yet. {step.hint}")


def _follows(step: Step, answer: Answer, typed: str) -> bool:
    """Whether rounded answers to earlier steps lead to this one. A fraction that a slip gives exactly is that slip."""
    if not step.span or not answer.matches(min(max(answer.value, step.span[0]), step.span[1])):
        return False
    return bool(answer.step) or not (step.find_slips and step.find_slips(typed).explanations)
