"""What the working says in words, for the page and for text alike."""

from itertools import islice
from typing import TYPE_CHECKING

from nbcore.model import Model, Tables
from nbcore.numbers import number_text
from nbcore.teaching.lines import Line
from nbcore.wording import SHOWN, listed, quoted

if TYPE_CHECKING:
    from nbcore.teaching.working import Working

_RULES = {
    "multinomial": "Each word's estimate is (its count in the class + smoothing) / "
    "(all words in the class + smoothing × vocabulary).",
    "binary": "Each word counts once in a document. Its estimate is (its count in the class + smoothing) / "
    "(all words in the class + smoothing × vocabulary).",
    "bernoulli": "Each word's estimate is (documents of the class with it + smoothing) / "
    "(documents of the class + 2 × smoothing). An absent word counts too, by the documents without it.",
    "complement": "Each word's estimate is (its count in the other classes + smoothing) / "
    "(all words in the other classes + smoothing × vocabulary). The score divides by it, and has no prior.",
}


def rule(model: Model) -> str:
    settings, source = model.settings, model.source
    if isinstance(source, Tables) and source.kind == "probabilities":
        absent = " An absent word counts too, as 1 minus its probability." if settings.variant == "bernoulli" else ""
        return " ".join([f"The probabilities are used as they were typed.{absent}", *source.notes(settings)])
    vocabulary = "" if settings.variant == "bernoulli" else f", and the vocabulary {len(model.estimates.vocabulary):,}"
    return f"{_RULES[settings.variant]} Here the smoothing is {number_text(settings.smoothing)}{vocabulary}."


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


def verdict(working: "Working") -> str:
    label = working.prediction.label
    match working.prediction.status:
        case "ruled-out":
            return "Every class is ruled out, so there is nothing to divide by and no label."
        case "no-known-words":
            return f"The model knows no word of this text. What is left points to {label}."
        case "tie":
            return f"An exact tie. {label} is given because it comes first in sorted order."
        case "ok":
            return f"The prediction is {label}."


def zero_notes(working: "Working") -> list[str]:
    return [
        f"{label} is ruled out by a zero: {listed(list(map(line_name, lines)))}."
        for label, lines in working.zeros.items()
    ]


def skipped_note(working: "Working") -> str:
    first = list(map(quoted, islice(working.skipped, SHOWN)))
    return f"Skipped, because the model doesn't know them: {listed(first, len(working.skipped))}."
