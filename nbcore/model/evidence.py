"""Which words of a text speak for the chosen class, and which for its closest rival."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from nbcore.features.spans import token_spans
from nbcore.model.estimates import Estimates
from nbcore.model.model import Model
from nbcore.model.prediction import Prediction

Side = Literal["for", "against", "neutral", "unknown"]


@dataclass(frozen=True)
class Mark:
    """A stretch of the text. `weight` is the log of the factor by which it favours the chosen class over the rival."""

    text: str
    side: Side | None = None
    weight: float = 0.0


def rival_of(model: Model, prediction: Prediction) -> str | None:
    """The runner-up."""
    gaps = dict(zip(model.labels, prediction.gaps, strict=True))
    others = [label for label in gaps if label != prediction.label]
    return None if prediction.label is None else max(others, key=gaps.__getitem__)


def marks(model: Model, text: str, chosen: str, rival: str, shown: int | None = None) -> list[Mark]:
    """The text, or its first `shown` characters, in stretches. A feature shares its weight among its words."""
    head = text[:shown]
    spans = token_spans(head, model.extractor.tokeniser)
    words: list[range] = []
    for span in spans:
        if span and (not words or span.start >= words[-1].stop):
            words.append(span)
    starts = [word.start for word in words]

    estimates, once = model.estimates, model.settings.tally == "presence"
    first, second = model.labels.index(chosen), model.labels.index(rival)
    weights: dict[int, float] = {}
    seen: dict[str, float] = {}
    for feature, tokens in model.extractor.traced(text):
        if tokens.stop > len(spans) or feature not in estimates.vocabulary:
            continue
        repeated = feature in seen
        if not repeated:
            seen[feature] = _log_odds(estimates, feature, first, second)
        covered = {
            word
            for token in tokens
            for word in range(bisect_left(starts, spans[token].start), bisect_left(starts, spans[token].stop))
        }
        for word in covered:
            weights[word] = weights.get(word, 0.0) + (0.0 if repeated and once else seen[feature] / len(covered))

    found, cursor = [], 0
    for number, span in enumerate(words):
        word_mark = Mark(head[span.start : span.stop], _side(weights.get(number)), weights.get(number, 0.0))
        found += [Mark(head[cursor : span.start]), word_mark]
        cursor = span.stop
    return [mark for mark in [*found, Mark(head[cursor:])] if mark.text]


def zero_words(model: Model, text: str, label: str) -> list[str]:
    """The text's features that rule a class out, because their estimate in it is 0."""
    c = model.labels.index(label)
    return [feature for feature in model.scorer.bag(text) if model.estimates.present(c, feature).log == -math.inf]


def _log_odds(estimates: Estimates, feature: str, first: int, second: int) -> float:
    above, below = estimates.present(first, feature).log, estimates.present(second, feature).log
    return 0.0 if above == below else estimates.sign * (above - below)


def _side(weight: float | None) -> Side:
    if weight is None:
        return "unknown"
    return "for" if weight > 1e-9 else "against" if weight < -1e-9 else "neutral"
