"""One text's prediction, ready to show."""

import math
from collections.abc import Sequence
from typing import TypedDict

from nbcore.model import Model
from nbcore.probability.prediction import Status
from nbcore.progress import Job
from nbcore.teaching.captions import headline
from nbcore.teaching.highlights import Mark, Side, marks, rival_of, zero_words
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace

# `verdict` is no view itself, but a part of several.
__all__ = ["text"]

_CHARACTERS_SHOWN = 3000
_ZEROS_NAMED = 8


class ClassPosterior(TypedDict):
    label: str
    p: float | None
    ruledOut: bool


class Zero(TypedDict):
    label: str
    words: list[str]


class MarkedText(TypedDict):
    text: str
    side: Side | None
    factor: float | None  # how many times likelier it makes its side, or None if it rules the other out
    strength: float


class Verdict(TypedDict):
    labels: Sequence[str]
    label: str | None
    rival: str | None
    status: Status
    headline: list[str]  # every second part is the name of a class
    blank: bool
    posterior: list[ClassPosterior]
    zeros: list[Zero]
    marks: list[MarkedText]
    cut: bool
    offerLetters: bool


def text(work: Workspace, text: str) -> Job[Verdict]:
    return verdict((yield from model_of(work)), text)


def verdict(model: Model, text: str) -> Verdict:
    """The posterior from the likeliest class down, and the text's words marked for or against the winner."""
    prediction = model.classify(text)
    posterior, gaps = prediction.posterior, dict(zip(model.labels, prediction.gaps, strict=True))
    ranked = sorted(gaps, key=gaps.__getitem__, reverse=True)
    impossible = [label for label in ranked if gaps[label] == -math.inf]
    rival = rival_of(prediction)
    marked = [Mark(text[:_CHARACTERS_SHOWN])]
    if prediction.label is not None and rival is not None:
        marked = marks(model, text, prediction.label, rival, _CHARACTERS_SHOWN)
    return {
        "labels": model.labels,
        "label": prediction.label,
        "rival": rival,
        "status": prediction.status,
        "headline": headline(prediction),
        "blank": not text.strip(),
        "posterior": [{"label": label, "p": posterior.get(label), "ruledOut": label in impossible} for label in ranked],
        "zeros": [
            {"label": label, "words": zero_words(model, text, label)[:_ZEROS_NAMED]}
            for label in impossible[:_ZEROS_NAMED]
        ],
        "marks": list(map(_shown, marked)),
        "cut": len(text) > _CHARACTERS_SHOWN,
        "offerLetters": prediction.status == "no-known-words" and _is_letter_string(model, text),
    }


def _shown(mark: Mark) -> MarkedText:
    size = abs(mark.weight)
    return {
        "text": mark.text,
        "side": mark.side,
        "factor": math.exp(size) if size < 700 else None,
        "strength": 1 - math.exp(-size / 2),
    }


def _is_letter_string(model: Model, text: str) -> bool:
    """Whether this looks like an exercise in which each letter is a word: one string from a tiny alphabet."""
    vocabulary = model.estimates.vocabulary
    if model.settings.tokens == "characters" or len(text.split()) != 1 or len(vocabulary) > 1000:
        return False
    alphabet = set("".join(vocabulary))
    return len(alphabet) <= 10 and set(text.strip().lower()) <= alphabet
