"""What the naive assumption costs: a word's twins say nothing new, yet each is counted as fresh evidence."""

from collections.abc import Sequence

from nbcore.errors import InputError
from nbcore.model import Model
from nbcore.model.counts import Counts
from nbcore.teaching.figures.figure import Figure
from nbcore.teaching.working import explain

MOST_COPIES = 8


def copies(model: Model, text: str, word: str | None, twins: bool) -> Figure:
    """The posteriors with 1, 2, 3 ... copies of one of the text's words.

    A copy is a repeat in this text alone, or a twin: a new word that goes wherever the first goes, in training too.
    """
    bag = list(model.bag(text))
    if not bag:
        raise InputError("The text has no word that the model knows. Use words from the training texts.")
    word = word if word in bag else bag[-1]
    steps = []
    for number in range(MOST_COPIES):
        extra = _new_words(model, word, number) if twins else [word] * number
        copied = _with_twins(model, word, extra) if twins else model
        working = explain(copied, " ".join([text, *extra]), include=model.labels)
        steps.append({"extra": extra, "posteriors": list(working.posteriors.values())})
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
