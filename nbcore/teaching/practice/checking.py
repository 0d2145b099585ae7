"""Marking one step of an exercise."""

from fractions import Fraction
from typing import NamedTuple

from nbcore.teaching.answers import Answer
from nbcore.teaching.practice.exercise import Step
from nbcore.teaching.quantity import Quantity
from nbcore.teaching.slips import find_slips

# 0.1 agrees with 0.06 to the digit typed, but is no evidence of having worked it out.
_CLOSE = Fraction(1, 50)


class Mark(NamedTuple):
    correct: bool
    message: str


def check(step: Step, typed: str) -> Mark:
    answer = Answer.parse(typed)
    close = abs(answer.value - step.answer) <= step.answer * _CLOSE
    if answer.matches(step.answer):
        return (
            Mark(True, "Right.")
            if close
            else Mark(False, "That is too rough to tell. Give three digits, or a fraction.")
        )
    if close and answer.is_cut_from(Quantity.of(step.answer)):
        return Mark(False, "Nearly: round the last digit instead of cutting it off.")
    if step.case:
        model, text, label, dataset = step.case
        if found := find_slips(model, text, label, typed, dataset).explanations:
            slips = " ".join(f"{slip.title}. {slip.advice}" for slip in found[0].slips)
            return Mark(False, f"Not yet. Here is one way to get your number. {slips}")
    if close:
        return Mark(False, "Close, but not the same. If you rounded along the way, keep fractions until the end.")
    return Mark(False, f"Not yet. {step.hint}")
