"""The usual slips, and other tools' conventions, each as a change to the recipe."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from nbcore.model import Model


@dataclass(frozen=True)
class Slip:
    """`change` sets fields of a Recipe. Two slips that set the same field can't both have been made."""

    name: str
    title: str
    advice: str
    change: Mapping[str, Any]


def slips_for(model: Model) -> Iterator[Slip]:
    """The slips that can be made with this model, the commonest first."""
    settings, trained = model.settings, not model.source.is_typed_in
    counted = "smoothing" not in model.unused
    bernoulli, complement = settings.formulas.absences, settings.formulas.from_other_classes
    smoothed = counted and bool(settings.smoothing)
    repeats = not settings.once
    possible = {
        "no-prior": not complement,
        "uniform-prior": not complement,
        "smoothed-prior": counted,
        "documents-prior": counted,
        "words-prior": counted and not bernoulli and not complement,
        "no-smoothing": smoothed and not complement,
        "add-one": counted and settings.smoothing != 1,
        "numerator-only": smoothed,
        "vocabulary-per-class": smoothed and not bernoulli,
        "plus-two": smoothed and not bernoulli,
        "plus-vocabulary": smoothed and bernoulli,
        "plus-classes": smoothed and bernoulli,
        "unknown-counted": counted,
        "unknown-in-vocabulary": smoothed and not bernoulli,
        "unknown-slot": smoothed and not bernoulli,
        "absent-forgotten": bernoulli,
        "repeats-clipped": repeats,
        "repeats-counted": not repeats,
        "sklearn-tokens": trained and settings.tokens == "words",
        **{variant: trained and variant != settings.variant for variant in _VARIANTS},
    }
    return (slip for slip in SLIPS if possible.get(slip.name, True))


def _slip(name: str, title: str, advice: str, **change: object) -> Slip:
    return Slip(name, title, advice, change)


_VARIANTS = {
    "multinomial": "It counts every occurrence of a word, and ignores absent words.",
    "bernoulli": "It counts documents, not occurrences, and absent words count too.",
    "binary": "It counts a word once in each document, in training as well as in the text.",
}
_UNKNOWN = "A word that is in no training document has no estimate, so it is skipped."
_NORMALISE = "The posterior is the class's product divided by the sum of all the classes' products."

# fmt: off
SLIPS = (
    _slip("not-normalised", "Not normalised", f"This is the product alone. {_NORMALISE}", ending="joint"),
    _slip("no-prior", "The prior was left out", "The product starts with the class's prior.", prior="none"),
    _slip("uniform-prior", "A uniform prior", "Every class was given the same prior, as quanteda does by default.",
          prior="uniform"),
    _slip("smoothed-prior", "A smoothed prior", "One was added to each class's documents, as Weka does.",
          prior="smoothed"),
    _slip("documents-prior", "The prior is each class's share of the documents",
          "That is the usual choice, but this model's settings ask for another.", prior="documents"),
    _slip("words-prior", "The prior counts words", "A prior counts a class's documents, not their words.",
          prior="words"),
    _slip("no-smoothing", "No smoothing", "Add the smoothing to every count, even to those above zero.", smoothing=0),
    _slip("add-one", "Add-one smoothing", "This model's smoothing is not 1.", smoothing=1),
    _slip("numerator-only", "Smoothing above the bar only",
          "What is added to the counts must be added to their total too.", outcomes="none"),
    _slip("vocabulary-per-class", "A vocabulary per class",
          "Below the bar goes the number of different words in all classes together.", outcomes="own-words"),
    _slip("plus-two", "+2 in the multinomial",
          "The 2 belongs to Bernoulli's present and absent. Here the smoothing is multiplied by the vocabulary.",
          outcomes="two"),
    _slip("plus-vocabulary", "The vocabulary below the bar",
          "In the Bernoulli model a word is present or absent, so the smoothing is multiplied by 2.",
          outcomes="vocabulary"),
    _slip("plus-classes", "The number of classes below the bar",
          "The 2 stands for present and absent, however many classes there are.", outcomes="classes"),
    _slip("unknown-counted", "An unknown word was counted", _UNKNOWN, unknown=True),
    _slip("unknown-in-vocabulary", "Unknown words were counted, and added to the vocabulary", _UNKNOWN,
          unknown=True, outcomes="vocabulary+unknown"),
    _slip("unknown-slot", "The vocabulary has one more place, for unknown words", _UNKNOWN,
          unknown=True, outcomes="vocabulary+1"),
    _slip("absent-forgotten", "Absent words were forgotten",
          "Every word of the vocabulary that the text lacks gives a factor too: 1 minus its estimate.", absences=False),
    _slip("repeats-clipped", "Repeats were counted once", "A word gives a factor each time that it occurs.",
          repeats=False),
    _slip("repeats-counted", "Repeats were counted", "In this variant a word counts once, however often it occurs.",
          repeats=True),
    *(_slip(variant, f"The {variant.replace('bern', 'Bern')} variant", advice, settings={"variant": variant})
      for variant, advice in _VARIANTS.items()),
    _slip("sklearn-tokens", "scikit-learn's tokens",
          "Its CountVectorizer drops words of one letter, and splits words at apostrophes.",
          settings={"tokens": "sklearn"}),
    _slip("other-classes", "The probability of not being in this class", "This is 1 minus the posterior.",
          ending="other-classes"),
    _slip("log-e", "The sum of the logs, in base e", f"Undo the log to get the product. {_NORMALISE}", ending="log"),
    *(_slip(f"log-{base}", f"The sum of the logs, in base {base}",
            "Another base gives other sums, but the same winner and the same posterior.", ending="log", base=base)
      for base in ("2", "10")),
    *(_slip(f"exp-of-log-{base}", f"Logs in base {base} were undone with exp",
            f"Raise {base}, not e, to the power of the sum.", ending="posterior", base=base)
      for base in ("2", "10")),
    _slip("log-posterior", "The natural log of the posterior", "scikit-learn's predict_log_proba gives this.",
          ending="log-posterior"),
    _slip("share-of-logs", "The logs were normalised", "Undo the logs first, and then divide by the sum.",
          ending="share-of-logs"),
)
# fmt: on
