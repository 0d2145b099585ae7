"""From estimates to a prediction, and what smoothing, long texts and dependent words do to it."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, cycle, islice
from operator import mul
from typing import TypedDict

from nbcore.errors import InputError
from nbcore.model import Counts, Model
from nbcore.probability.prediction import Status
from nbcore.progress import Job
from nbcore.teaching.quantity import Quantity, in_base, log_sum
from nbcore.teaching.words import telling_words
from nbcore.teaching.working import explain
from nbcore.views.numerals import Numeral, Unreduced, numeral, unreduced
from nbcore.work.model import model_of
from nbcore.work.workspace import Workspace

_MOST_WORDS = 12
# Closer together near 0, where the posterior moves fastest.
_SMOOTHINGS = [Fraction(step * step, 800) for step in range(41)]
_LONGEST = 3001
_CURVE_POINTS = 150
_MOST_COPIES = 8


class WordEstimates(TypedDict):
    word: str
    times: int  # in the text
    cells: list[Unreduced]


class Estimated(TypedDict):
    labels: Sequence[str]
    priors: list[Unreduced]
    words: list[WordEstimates]
    more_words: int
    skipped: list[str]
    absences: bool
    joints: list[Numeral]
    evidence: Numeral
    posteriors: list[Numeral]  # empty when every class is ruled out
    label: str | None
    status: Status


def table(work: Workspace, text: str, only_text: bool) -> Job[Estimated]:
    """The leading classes' estimates, for the text's words or for the vocabulary, and the prediction."""
    model = yield from model_of(work)
    working, estimates = explain(model, text), model.estimates
    classes = list(map(model.labels.index, working.labels))
    words = list(working.bag)[:_MOST_WORDS] if only_text else telling_words(model, _MOST_WORDS)
    cells = {word: [unreduced(estimates.present(c, word)) for c in classes] for word in words}
    return {
        "labels": working.labels,
        "priors": [unreduced(estimates.priors[c]) for c in classes],
        "words": [{"word": word, "times": working.bag.get(word, 0), "cells": cells[word]} for word in words],
        "more_words": len(working.bag if only_text else estimates.vocabulary) - len(words),
        "skipped": list(working.skipped)[:_MOST_WORDS],
        "absences": estimates.variant.absences,
        "joints": list(map(numeral, working.joints.values())),
        "evidence": numeral(working.evidence),
        "posteriors": list(map(numeral, working.posteriors.values())),
        "label": working.prediction.label,
        "status": working.prediction.status,
    }


def smoothing(work: Workspace, text: str) -> Job[list[tuple[str, list[tuple[float, float]]]]]:
    """Each class with its posteriors as the smoothing grows from 0. One that rules every class out is left out."""
    model = yield from model_of(work)
    models = {float(amount): Model(model.settings.but(smoothing=amount), model.source) for amount in _SMOOTHINGS}
    posteriors = {amount: each.classify(text).posterior for amount, each in models.items()}
    return [(label, [(amount, p[label]) for amount, p in posteriors.items() if p]) for label in model.labels]


class LongScore(TypedDict):
    label: str
    product: Numeral
    plain_posterior: float | None
    log: float | None
    posterior: float | None
    zero_from: int | None  # the length at which the product underflows
    curve: list[tuple[int, float]]


class LongScores(TypedDict):
    counts: list[tuple[str, int]]
    floor: float  # the log of the smallest float
    thousandth: float  # the log of 1/1000, which a slide gets wrong
    classes: list[LongScore]


def underflow(work: Workspace, pattern: str, length: int) -> Job[LongScores]:
    """Score a multinomial text by multiplying floats, and by adding logs. It repeats a pattern for `length` words."""
    model = yield from model_of(work)
    estimates = model.estimates
    known = [word for word in model.extractor.features(pattern) if word in estimates.vocabulary]
    if not known:
        raise InputError("The pattern has no word that the model knows. Use words from the training texts.")
    words = list(islice(cycle(known), _LONGEST))
    running_products, running_sums = [], []
    for c, prior in enumerate(estimates.priors):
        ratios = [estimates.present(c, word) for word in known[:_LONGEST]]
        chances, logs = [float(ratio.value) for ratio in ratios], [ratio.log for ratio in ratios]
        running_products.append(list(accumulate(islice(cycle(chances), _LONGEST), mul, initial=float(prior.value))))
        running_sums.append(list(accumulate(islice(cycle(logs), _LONGEST), initial=prior.log)))
    plain_total = sum(products[length] for products in running_products)
    log_total = log_sum(sums[length] for sums in running_sums)

    def score(label: str, products: list[float], sums: list[float]) -> LongScore:
        plotted = range(1, _LONGEST + 1, _LONGEST // _CURVE_POINTS)
        return {
            "label": label,
            "product": numeral(Quantity(math.log(products[length]) if products[length] else -math.inf)),
            "plain_posterior": products[length] / plain_total if plain_total else None,
            "log": in_base(sums[length], "10") if sums[length] > -math.inf else None,
            "posterior": math.exp(sums[length] - log_total) if log_total > -math.inf else None,
            "zero_from": products.index(0) if 0 in products else None,
            "curve": [(n, in_base(sums[n], "10")) for n in plotted if sums[n] > -math.inf],
        }

    return {
        "counts": [(word, words[:length].count(word)) for word in dict.fromkeys(known)],
        "floor": math.log10(math.ulp(0.0)),
        "thousandth": math.log10(1 / 1000),
        "classes": list(map(score, model.labels, running_products, running_sums)),
    }


class CopyStep(TypedDict):
    extra: list[str]
    posteriors: list[Numeral]


class Copied(TypedDict):
    word: str
    words: list[str]
    labels: Sequence[str]
    steps: list[CopyStep]


def copies(work: Workspace, text: str, word: str | None, twins: bool) -> Job[Copied]:
    """The posteriors with 1, 2, 3 ... copies of one of the text's words.

    A copy is a repeat in this text alone, or a twin: a new word that occurs wherever that one does, in training too.
    """
    model = yield from model_of(work)
    bag = list(model.bag(text))
    if not bag:
        raise InputError("The text has no word that the model knows. Use words from the training texts.")
    word = word if word in bag else bag[-1]
    steps = []
    for number in range(_MOST_COPIES):
        extra = _new_words(model, word, number) if twins else [word] * number
        copied = _with_twins(model, word, extra) if twins else model
        working = explain(copied, " ".join([text, *extra]), include=model.labels)
        steps.append(CopyStep(extra=extra, posteriors=list(map(numeral, working.posteriors.values()))))
    return {"word": word, "words": bag, "labels": model.labels, "steps": steps}


def _new_words(model: Model, word: str, number: int) -> list[str]:
    stem = word if word.isascii() and word.isalnum() else "twin"
    names = (f"{stem}{n}" for n in range(2, number + len(model.estimates.vocabulary) + 2))
    return [name for name in names if name not in model.estimates.vocabulary][:number]


def _with_twins(model: Model, word: str, twins: Sequence[str]) -> Model:
    tables = {
        tally: {
            label: {**cell, **dict.fromkeys(twins, cell[word])} if word in cell else cell
            for label, cell in table.items()
        }
        for tally, table in model.counts.tables.items()
    }
    return Model(model.settings, Counts(model.counts.documents, tables))
