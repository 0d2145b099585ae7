"""A model as a Bayesian network: the class points to each word, and every node holds a table."""

import math
from fractions import Fraction
from itertools import product

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.teaching.figures.figure import Figure, largest_classes, telling_words

MOST_WORDS = 4


def network(model: Model, ticked: list[str]) -> Figure:
    """A large model shows its most telling words. The others sum to 1 and drop out, so the joint stays true."""
    estimates = model.estimates
    if estimates.variant.from_other_classes:
        raise InputError("The complement variant is not a Bayesian network. Choose another variant to draw one.")
    words = telling_words(model, MOST_WORDS if len(estimates.vocabulary) <= MOST_WORDS else MOST_WORDS - 1)
    priors = [prior.value for prior in estimates.priors]
    shown = largest_classes(model)
    chances = [[estimates.present(c, word).value for word in words] for c in range(len(priors))]
    words = list(map(model.spelt, words))

    def joints(values: tuple[bool, ...]) -> list[Fraction]:
        return [
            prior * math.prod(chance if value else 1 - chance for chance, value in zip(row, values, strict=True))
            for prior, row in zip(priors, chances, strict=True)
        ]

    figure: Figure = {
        "labels": [estimates.labels[c] for c in shown],
        "priors": [priors[c] for c in shown],
        "nodes": [
            {"word": word, "present": [chances[c][w] for c in shown], "absent": [1 - chances[c][w] for c in shown]}
            for w, word in enumerate(words)
        ],
        "more_words": len(estimates.vocabulary) - len(words),
        "more_classes": len(priors) - len(shown),
        "joint": None,
    }
    if not estimates.variant.absences:
        return figure
    table = {values: joints(values) for values in product((True, False), repeat=len(words))}
    observed = table[tuple(word in ticked for word in words)]
    evidence = sum(observed)
    return figure | {
        "joint": {
            "rows": [{"values": values, "cells": [cells[c] for c in shown]} for values, cells in table.items()],
            "total": sum(map(sum, table.values()), Fraction(0)),
            "observed": [observed[c] for c in shown],
            "evidence": evidence,
            "posteriors": [observed[c] / evidence for c in shown] if evidence else None,
        }
    }
