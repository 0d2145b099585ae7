"""Sentences about a model and its predictions, for the page and for text alike."""

from nbcore.model import Model, Prediction
from nbcore.numbers import number_text


def rule(model: Model) -> str:
    settings, variant = model.settings, model.settings.formulas
    if "smoothing" in model.unused:
        absent = " An absent word counts too, as 1 minus its probability." if variant.absences else ""
        return " ".join([f"The probabilities are used as they were typed.{absent}", *model.source.notes(settings)])
    vocabulary = "" if variant.absences else f", and the vocabulary {len(model.estimates.vocabulary):,}"
    return f"{variant.rule} Here the smoothing is {number_text(settings.smoothing)}{vocabulary}."


def headline(prediction: Prediction) -> list[str]:
    """What a prediction's status means, in parts. Every second part is the name of a class."""
    match prediction.status:
        case "ok":
            return ["Most likely ", str(prediction.label)]
        case "tie":
            gaps = zip(prediction.labels, prediction.gaps, strict=True)
            first, second, *others = (label for label, gap in gaps if not gap)
            return ["A tie between ", first, " and ", second, ", among others" * bool(others)]
        case "no-known-words":
            return ["The model knows none of these words, so it answers as it would for an empty text."]
        case "ruled-out":
            return ["No answer: every class is ruled out by a zero."]


def remark(prediction: Prediction) -> str:
    """A warning about a tie, a text with no known word, or no label. Empty for an ordinary prediction."""
    text = "" if prediction.status == "ok" else "".join(headline(prediction))
    return f"{text}. The first in sorted order is given." if prediction.status == "tie" else text


def verdict(prediction: Prediction) -> str:
    label = "" if prediction.label is None else f"The prediction is {prediction.label}."
    return f"{remark(prediction)} {label}".strip()
