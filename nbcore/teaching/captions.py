"""What the working says in words, for the page and for text alike."""

from itertools import islice
from typing import TYPE_CHECKING

from nbcore.model import Model, Prediction
from nbcore.numbers import number_text
from nbcore.teaching.lines import Line
from nbcore.wording import SHOWN, listed, quoted

if TYPE_CHECKING:
    from nbcore.teaching.working import Working


def rule(model: Model) -> str:
    settings, variant = model.settings, model.settings.formulas
    if "smoothing" in model.unused:
        absent = " An absent word counts too, as 1 minus its probability." if variant.absences else ""
        return " ".join([f"The probabilities are used as they were typed.{absent}", *model.source.notes(settings)])
    vocabulary = "" if variant.absences else f", and the vocabulary {len(model.estimates.vocabulary):,}"
    return f"{variant.rule} Here the smoothing is {number_text(settings.smoothing)}{vocabulary}."


def line_name(line: Line) -> str:
    match line.kind:
        case "prior":
            return "prior"
        case "word":
            return quoted(line.word)
        case "absent":
            return f"no {quoted(line.word)}"
        case "rest":
            return f"the other {line.words:,} words" if line.words > 1 else "one other word"
        case "rest-absent":
            return f"the other {line.words:,} absent words" if line.words > 1 else "one other absent word"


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
            return ["The model knows none of these words, so it can only go by what it expected beforehand."]
        case "ruled-out":
            return ["No answer: every class is ruled out by a zero."]


def remark(prediction: Prediction) -> str:
    """What to know before taking the label at its word, if anything."""
    text = "" if prediction.status == "ok" else "".join(headline(prediction))
    return f"{text}. The first in sorted order is given." if prediction.status == "tie" else text


def verdict(prediction: Prediction) -> str:
    label = "" if prediction.label is None else f"The prediction is {prediction.label}."
    return f"{remark(prediction)} {label}".strip()


def zero_notes(working: "Working") -> list[str]:
    return [
        f"{label} is ruled out by a zero: {listed(list(map(line_name, lines)))}."
        for label, lines in working.zeros.items()
    ]


def skipped_note(working: "Working") -> str:
    first = list(map(quoted, islice(working.skipped, SHOWN)))
    return f"Skipped, because the model doesn't know them: {listed(first, len(working.skipped))}."
