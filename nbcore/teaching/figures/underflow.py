"""The plain product in floating point, beside the sum of logarithms."""

import math
from itertools import accumulate, cycle, islice
from operator import mul

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.teaching.figures.figure import Figure
from nbcore.teaching.quantity import Quantity, in_base, log_sum

LONGEST = 3001
_POINTS = 150


def underflow(model: Model, pattern: str, length: int) -> Figure:
    """Score the first `length` words of a pattern that repeats for ever, both ways. The model is multinomial."""
    estimates = model.estimates
    known = [word for word in model.extractor.features(pattern) if word in estimates.vocabulary]
    if not known:
        raise InputError("The pattern has no word that the model knows. Use words from the training texts.")
    words = list(islice(cycle(known), LONGEST))
    classes = []
    for c, label in enumerate(estimates.labels):
        ratios = {word: estimates.present(c, word) for word in known}
        chances, logs = (
            {word: float(r.value) for word, r in ratios.items()},
            {word: r.log for word, r in ratios.items()},
        )
        products = list(accumulate(map(chances.__getitem__, words), mul, initial=float(estimates.priors[c].value)))
        sums = list(accumulate(map(logs.__getitem__, words), initial=estimates.priors[c].log))
        classes.append((label, products, sums))

    plain_total = sum(products[length] for _, products, _ in classes)
    log_total = log_sum(sums[length] for _, _, sums in classes)
    return {
        "counts": [(word, words[:length].count(word)) for word in dict.fromkeys(known)],
        "floor": math.log10(math.ulp(0.0)),
        "thousandth": math.log10(1 / 1000),
        "classes": [
            {
                "label": label,
                "product": Quantity(math.log(products[length]) if products[length] else -math.inf),
                "plain_posterior": products[length] / plain_total if plain_total else None,
                "log": in_base(sums[length], "10"),
                "posterior": math.exp(sums[length] - log_total) if log_total > -math.inf else None,
                "zero_from": products.index(0) if 0 in products else None,
                "curve": [
                    (n, in_base(sums[n], "10"))
                    for n in range(1, LONGEST + 1, LONGEST // _POINTS)
                    if sums[n] > -math.inf
                ],
            }
            for label, products, sums in classes
        ],
    }
