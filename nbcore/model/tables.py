"""A model typed in as a table, with no training text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, Self

from nbcore.errors import InputError
from nbcore.model.estimates import Estimates, estimate
from nbcore.model.ratio import Ratio
from nbcore.numbers import number_text, parse_number
from nbcore.settings import Settings


@dataclass(frozen=True)
class Tables:
    """`classes` holds each class's prior or its number of documents; `words` each word's probability or count in it."""

    kind: Literal["probabilities", "counts"]
    classes: Mapping[str, Fraction]
    words: Mapping[str, Mapping[str, Fraction]]

    @classmethod
    def of(cls, kind: str, classes: Mapping[str, object], words: Mapping[str, Mapping[str, object]]) -> Self:
        """Check values as they were typed: decimals or fractions. `words` goes from label to word to value."""
        if kind not in ("probabilities", "counts"):
            raise InputError(f"A table holds probabilities or counts, not {kind!r}.")
        if classes.keys() != words.keys():
            raise InputError("The table of classes and the table of words must name the same classes.")
        probabilities = kind == "probabilities"
        return cls(
            "probabilities" if probabilities else "counts",
            {label: _cell(value, f"class {label!r}", probabilities) for label, value in classes.items()},
            {
                label: {
                    word: _cell(value, f"{word!r} in class {label!r}", probabilities) for word, value in row.items()
                }
                for label, row in words.items()
            },
        )

    def estimates(self, settings: Settings) -> Estimates:
        if self.kind == "counts":
            if settings.variant == "bernoulli":
                self._check_documents()
            return estimate(settings, self.classes, self.words)
        if settings.variant == "complement":
            raise InputError(
                "The complement variant needs counts. Type the table as counts, or choose another variant."
            )
        # A probability is its own estimate: a count out of 1, with nothing added.
        shape = estimate(settings, self.classes, self.words)
        priors = [Ratio(self.classes[label], 1) for label in shape.labels]
        return replace(shape, priors=priors, totals=[1] * len(priors), smoothing=0)

    def _check_documents(self) -> None:
        for label, row in self.words.items():
            for word, documents in row.items():
                if documents > self.classes[label]:
                    raise InputError(
                        f"{word!r} can't be in {number_text(documents)} documents of class {label!r}, "
                        f"which has {number_text(self.classes[label])}."
                    )


def _cell(value: object, place: str, probability: bool) -> Fraction:
    number = parse_number(value)
    if number is None or (probability and number > 1):
        expected = "a probability from 0 to 1, such as 0.8 or 4/5" if probability else "a count from 0"
        raise InputError(f"The value for {place} must be {expected}, not {str(value)[:40]!r}.")
    return number
