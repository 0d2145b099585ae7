"""From counts to estimates to a prediction, and what smoothing does to each."""

from fractions import Fraction

from nbcore.model import Model
from nbcore.teaching.figures.figure import Figure, telling_words
from nbcore.teaching.working import explain

_MOST_WORDS = 12
# Closer together near 0, where the posterior moves fastest.
_SMOOTHINGS = [Fraction(step * step, 800) for step in range(41)]


def table(model: Model, text: str, only_text: bool) -> Figure:
    """The leading classes' counts and estimates, for the text's words or for the vocabulary, and what follows."""
    working, estimates = explain(model, text), model.estimates
    classes = [estimates.labels.index(label) for label in working.labels]
    words = list(working.bag)[:_MOST_WORDS] if only_text else telling_words(model, _MOST_WORDS)
    return {
        "labels": working.labels,
        "priors": [estimates.priors[c] for c in classes],
        "words": [
            {
                "word": word,
                "times": working.bag.get(word, 0),
                "cells": [estimates.present(c, word) for c in classes],
            }
            for word in words
        ],
        "more_words": len(working.bag if only_text else estimates.vocabulary) - len(words),
        "skipped": list(working.skipped)[:_MOST_WORDS],
        "joints": list(working.joints.values()),
        "evidence": working.evidence,
        "posteriors": list(working.posteriors.values()),
        "label": working.prediction.label,
        "status": working.prediction.status,
    }


def smoothing_curves(model: Model, text: str) -> list[Figure]:
    """Each class's posterior as the smoothing grows from 0. Where every class is ruled out there is no point."""
    posteriors = [
        (float(smoothing), Model(model.settings.but(smoothing=smoothing), model.source).classify(text).posterior)
        for smoothing in _SMOOTHINGS
    ]
    return [
        {"label": label, "points": [(smoothing, posterior[label]) for smoothing, posterior in posteriors if posterior]}
        for label in model.labels
    ]
