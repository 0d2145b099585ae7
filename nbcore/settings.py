"""The only list of options. Flags, links, the settings drawer, the model file and validation all derive from it."""
# ruff: noqa: RUF009  (`option` returns a dataclass field)

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, Literal, Self

from nbcore.errors import InputError
from nbcore.options import Choice, Kind, Lengths, Number

Stage = Literal["features", "selection", "estimates"]
Tally = Literal["occurrences", "presence"]


@dataclass(frozen=True)
class Option:
    """What people are told about a setting, and the first stage of the work that it changes."""

    title: str
    help: str
    kind: Kind
    stage: Stage


def option(default: object, title: str, help: str, kind: Kind, stage: Stage) -> Any:
    return field(default=kind.parse(default), metadata={"option": Option(title, help, kind, stage)})


VARIANTS = Choice(
    {
        "multinomial": "Multinomial: how often each word occurs",
        "bernoulli": "Bernoulli: which words are present and absent",
        "binary": "Binary: multinomial, each word once",
        "complement": "Complement: unlike the other classes",
    }
)
PRIORS = Choice(
    {
        "documents": "Share of the documents",
        "uniform": "Equal for every class",
        "smoothed": "Share of the documents, plus one each",
    }
)
TOKENS = Choice(
    {
        "words": "Words",
        "words-and-punctuation": "Words and punctuation",
        "spaces": "Whatever lies between spaces",
        "characters": "Single characters",
        "sklearn": "As scikit-learn: words of two or more letters",
    }
)


@dataclass(frozen=True)
class Settings:
    """Each value may be given as people type it; it is checked, and kept in one form.

    >>> Settings.of(smoothing=0.1, ngrams="1-2").changes()
    {'smoothing': '0.1', 'ngrams': '1-2'}
    """

    variant: str = option("multinomial", "Variant", "How a text is modelled.", VARIANTS, "estimates")
    smoothing: Fraction = option(
        1, "Smoothing", "Added to every count, so that no word is impossible.", Number(), "estimates"
    )
    prior: str = option("documents", "Prior", "How likely a class is before any word is read.", PRIORS, "estimates")
    tokens: str = option("words", "Tokens", "How a text is cut into pieces.", TOKENS, "features")
    ngrams: range = option(
        1, "N-grams", "Runs of tokens to count: a length or a range, such as 3 or 1-2.", Lengths(), "features"
    )

    def __post_init__(self) -> None:
        for name, about in OPTIONS.items():
            value = getattr(self, name)
            try:
                object.__setattr__(self, name, about.kind.parse(value))
            except InputError as expected:
                shown = re.sub(r"\s+", " ", str(value))[:40]
                raise InputError(f"{about.title} must be {expected}, not “{shown}”.") from None
        if self.variant == "complement" and not self.smoothing:
            raise InputError("The complement variant divides by its estimates, so it needs smoothing above 0.")
        if self.variant == "complement" and self.prior == "smoothed":
            raise InputError(f"{self.unused()['prior']} Leave the prior out, or choose another variant.")

    @classmethod
    def of(cls, /, **values: Any) -> Self:
        if unknown := sorted(values.keys() - OPTIONS.keys()):
            raise InputError(f"There is no setting called {unknown[0]!r}. The settings are {', '.join(OPTIONS)}.")
        return cls(**values)

    def but(self, /, **values: Any) -> Self:
        return self.of(**{**vars(self), **values})

    def to_json(self) -> dict[str, Any]:
        return {name: about.kind.show(getattr(self, name)) for name, about in OPTIONS.items()}

    def changes(self) -> dict[str, Any]:
        """The values that differ from the defaults."""
        return {name: value for name, value in self.to_json().items() if value != DEFAULTS[name]}

    def of_stage(self, stage: Stage) -> Self:
        """These settings with every other stage at its default: the key under which that stage's work is kept."""
        return self.of(**{name: getattr(self, name) for name, about in OPTIONS.items() if about.stage == stage})

    def unused(self) -> dict[str, str]:
        """The settings that have no effect beside the others, each with the reason."""
        return {"prior": "The complement variant uses no prior."} if self.variant == "complement" else {}

    @property
    def tally(self) -> Tally:
        """What the estimates count: a feature's occurrences, or the documents in which it is present."""
        return "presence" if self.variant in ("bernoulli", "binary") else "occurrences"

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """Every table that training has to count."""
        return (self.tally,)


OPTIONS: Mapping[str, Option] = {setting.name: setting.metadata["option"] for setting in fields(Settings)}
DEFAULTS: Mapping[str, Any] = Settings().to_json()
