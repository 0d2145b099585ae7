"""The calculation of a posterior, with any of its steps done another way."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from nbcore.model import Model
from nbcore.probability.estimates import class_priors
from nbcore.probability.ratios import Factor, Ratio, log_product
from nbcore.teaching.quantity import Quantity, in_base, log_sum
from nbcore.variants import Variant


@dataclass(frozen=True)
class Recipe:
    """How the number is reached. Every default means "as the model does it"."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    prior: str | None = None
    smoothing: int | None = None
    # What the smoothing is multiplied by below the bar.
    outcomes: str | None = None
    unknown: bool = False
    absences: bool = True
    repeats: bool | None = None
    ending: str = "posterior"
    base: str = "e"

    def products(self, model: Model, features: Mapping[str, int]) -> list[list[Factor]]:
        """Each class's factors, for a model with `settings` applied and the count of each feature in the text."""
        estimates = model.estimates
        repeats = not model.settings.once if self.repeats is None else self.repeats
        counted = features if repeats else dict.fromkeys(features, 1)
        bag = {feature: times for feature, times in counted.items() if feature in estimates.vocabulary}
        strangers = [times for feature, times in counted.items() if feature not in bag]
        products = []
        for c, prior in enumerate(self._priors(model)):
            factors = estimates.factors(c, bag)[1 : None if self.absences else 1 + len(bag)]
            if self.unknown and strangers:
                factors.append(Factor(estimates.for_count(c, 0), estimates.variant.sign * sum(strangers)))
            changes = self._ratio_changes(model, c, len(strangers))
            merged = Counter(factors).items()
            products.append([Factor(prior, 1), *(Factor(r._replace(**changes), power * n) for (r, power), n in merged)])
        return products

    def result(self, products: Sequence[Sequence[Factor]], c: int) -> Quantity | float | None:
        """What is handed in for class `c`: a probability, a logarithm, or nothing if it would be 0/0."""
        logs = list(map(log_product, products))
        if self.ending == "joint":
            return Quantity(logs[c])
        if max(logs) == -math.inf:
            return None
        match self.ending:
            case "log":
                return in_base(logs[c], self.base)
            case "log-posterior":
                return logs[c] - log_sum(logs)
            case "share-of-logs":
                return logs[c] / sum(logs) if -math.inf < sum(logs) < 0 else None
            case "other-classes":
                return Quantity(log_sum(logs[:c] + logs[c + 1 :]) - log_sum(logs))
        logs = [in_base(log, self.base) for log in logs]
        return Quantity(logs[c] - log_sum(logs))

    def exact(self, products: Sequence[Sequence[Factor]], c: int) -> Fraction | None:
        """The result as a fraction, if it is one and can be afforded."""
        if self.ending == "joint":
            return Quantity.product(products[c]).exact
        if self.base != "e" or self.ending not in ("posterior", "other-classes"):
            return None
        joints = [exact for product in products if (exact := Quantity.product(product).exact) is not None]
        if len(joints) < len(products):
            return None
        share = joints[c] / sum(joints)
        return share if self.ending == "posterior" else 1 - share

    def _priors(self, model: Model) -> Sequence[Ratio]:
        estimates = model.estimates
        match self.prior:
            case None:
                return estimates.priors
            case "none":
                return [Ratio(1, 1)] * len(estimates.labels)
            case "words":
                return [Ratio(total, sum(estimates.totals)) for total in estimates.totals]
        return class_priors(Variant(), self.prior, [model.sizes[label] for label in estimates.labels])

    def _ratio_changes(self, model: Model, c: int, strangers: int) -> dict[str, Any]:
        estimates = model.estimates
        vocabulary = len(estimates.vocabulary)
        outcomes = {
            "none": 0,
            "two": 2,
            "classes": len(estimates.labels),
            "vocabulary": vocabulary,
            "vocabulary+1": vocabulary + 1,
            "vocabulary+unknown": vocabulary + strangers,
        }
        if self.outcomes == "own-words":
            outcomes["own-words"] = sum(map(bool, estimates.cells[c].values()))
        changes = {"smoothing": self.smoothing, "outcomes": outcomes.get(self.outcomes or "")}
        return {name: value for name, value in changes.items() if value is not None}
