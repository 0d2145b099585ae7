"""The kinds of exercise. A kind and a seed give the same exercise on every machine."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from nbcore.errors import InputError
from nbcore.model import Model, TypedTable, count
from nbcore.numbers import number_text
from nbcore.probability.ratios import Ratio, whole_powers
from nbcore.progress import finish
from nbcore.reading import Dataset
from nbcore.settings import Settings
from nbcore.teaching.dice import Dice
from nbcore.teaching.practice import Exercise, Step
from nbcore.teaching.quantity import multiplied
from nbcore.teaching.row_exercises import categories, numbers
from nbcore.teaching.slips import find_slips

# Two classes, and words that run from typical of the first to typical of the second.
THEMES = (
    (("spam", "work"), ("prize", "free", "today", "meeting")),
    (("finance", "sports"), ("bank", "price", "record", "goal")),
    (("negative", "positive"), ("dull", "slow", "funny", "great")),
    (("actor", "politician"), ("film", "stage", "speech", "vote")),
    (("cooking", "travel"), ("oven", "salt", "market", "train")),
)


def multinomial(dice: Dice) -> Exercise:
    labels, words = dice.one_of(THEMES)
    model, dataset = _trained(dice, labels, words, Settings.of(smoothing=dice.one_of(["1", "1", "0.1", "0.5"])))
    first, second = dice.some_of(sorted(model.estimates.vocabulary), 2)
    text = " ".join(dice.some_of([first, first, second, *dice.one_of([[], ["hello"]])], 4))
    smoothing = number_text(model.settings.smoothing)
    hint = f"(its count in the class + {smoothing}) / (all words in the class + {smoothing} × the vocabulary's size)."
    size = Step(
        "How many words has the vocabulary?",
        "|V|",
        "Count the different words in all the training texts together.",
        f"|{{{', '.join(sorted(model.estimates.vocabulary))}}}|",
        Fraction(len(model.estimates.vocabulary)),
    )
    estimates = _estimates(model, [first, second], hint)
    return Exercise(
        f"Train a multinomial model on these texts, with smoothing {smoothing}. Skip any word that it has never seen.",
        _table(dataset),
        f"Classify “{text}”.",
        [_prior(model), size, *estimates, *_prediction(model, text, dataset, [first, second])],
    )


def bernoulli(dice: Dice) -> Exercise:
    labels, words = dice.one_of(THEMES)
    model, dataset = _trained(dice, labels, dice.some_of(words, 3), Settings.of(variant="bernoulli"))
    vocabulary = sorted(model.estimates.vocabulary)
    text = " ".join(dice.some_of(vocabulary, dice.between(1, len(vocabulary) - 1)))
    hint = "(the class's texts that have the word + 1) / (the class's texts + 2)."
    return Exercise(
        "Train a Bernoulli model on these texts, with Laplace smoothing: add 1 for present and 1 for absent.",
        _table(dataset),
        f"Classify “{text}”.",
        [_prior(model), *_estimates(model, vocabulary, hint), *_prediction(model, text, dataset, vocabulary)],
    )


def tables(dice: Dice) -> Exercise:
    labels, theme = dice.one_of(THEMES)
    words = (*theme[:2], theme[3])
    prior = Fraction(dice.between(1, 9), 10)
    priors = dict(zip(labels, (prior, 1 - prior), strict=True))
    chances = {
        label: {
            word: Fraction(dice.between(*((4, 9) if (w < 2) == (c == 0) else (1, 4))), 10)
            for w, word in enumerate(words)
        }
        for c, label in enumerate(labels)
    }
    model = Model(Settings.of(variant="bernoulli"), TypedTable.of("probabilities", priors, chances))
    present = dice.some_of(words, dice.between(1, 2))
    absent = [word for word in words if word not in present]
    return Exercise(
        "A Bernoulli model has these tables. Each word's column is the probability that a text of the class has it.",
        [
            ["Class", "Prior", *words],
            *([label, *map(number_text, [priors[label], *chances[label].values()])] for label in labels),
        ],
        f"Classify a text that has {_listed(present)} but lacks {_listed(absent)}.",
        _prediction(model, " ".join(present), None, words),
    )


def bayes(dice: Dice) -> Exercise:
    """The events overlap and differ in size, so that the two conditional probabilities differ too."""
    shared, *others = dice.some_of(range(1, 7), 6)
    a, b = (sorted([shared, *dice.some_of(others, more)]) for more in dice.some_of([1, 2, 3, 4], 2))
    p_a, p_b, b_given_a = Ratio(len(a), 6), Ratio(len(b), 6), Ratio(len(set(a) & set(b)), len(a))
    share, overlap = "Count the event's faces, out of six.", "Of A's faces, count those that are also in B."
    return Exercise(
        "A fair die is rolled once. Two events are made up of these faces.",
        [["Event", "Faces"], ["A", ", ".join(map(str, a))], ["B", ", ".join(map(str, b))]],
        "Find the probability of A given B, by Bayes' theorem.",
        [
            Step.of_ratio("How probable is A?", "P(A)", share, p_a),
            Step.of_ratio("How probable is B?", "P(B)", share, p_b),
            Step.of_ratio("How probable is B, given A?", "P(B | A)", overlap, b_given_a),
            Step(
                "Turn it round: how probable is A, given B?",
                "P(A | B)",
                "P(B | A) × P(A) ÷ P(B).",
                f"{b_given_a.value} × {p_a.value} ÷ {p_b.value}",
                b_given_a.value * p_a.value / p_b.value,
            ),
        ],
    )


def metrics(dice: Dice) -> Exercise:
    label, other = dice.one_of(THEMES)[0]
    hits, rest = dice.between(4, 30), dice.between(20, 60)
    misses, false_alarms = dice.some_of(range(1, 13), 2)
    predicted, members = hits + false_alarms, hits + misses
    precision_hint = f"Of the texts predicted {label}, the share that are right."
    recall_hint = f"Of the texts that are {label}, the share that were found."
    f_hint = "2 × P × R ÷ (P + R), or twice the hits over the sizes of both sets."
    return Exercise(
        "A classifier was tested. The table counts the texts of each true class by what was predicted for them.",
        [
            ["True class", f"Predicted {label}", f"Predicted {other}"],
            [label, str(hits), str(misses)],
            [other, str(false_alarms), str(rest)],
        ],
        f"Measure how well it finds {label}.",
        [
            Step.of_ratio("What is the precision?", "P", precision_hint, Ratio(hits, predicted)),
            Step.of_ratio("What is the recall?", "R", recall_hint, Ratio(hits, members)),
            Step.of_ratio("What is F?", "F", f_hint, Ratio(2 * hits, predicted + members)),
        ],
    )


# Each kind's title, and the function that makes it.
KINDS = {
    "multinomial": ("Multinomial model", multinomial),
    "bernoulli": ("Bernoulli model", bernoulli),
    "tables": ("Inference from tables", tables),
    "categories": ("Categories", categories),
    "numbers": ("Numbers", numbers),
    "bayes": ("Bayes' theorem", bayes),
    "metrics": ("Precision, recall and F", metrics),
}


def exercise(kind: str, seed: int) -> Exercise:
    if kind not in KINDS:
        raise InputError(f"There is no exercise called {kind!r:.40}. The kinds are {', '.join(KINDS)}.")
    _, make = KINDS[kind]
    return make(Dice(seed))


def _trained(dice: Dice, labels: Sequence[str], words: Sequence[str], settings: Settings) -> tuple[Model, Dataset]:
    """The classes differ in size, so that the prior matters. One favours the first words, and the other the last."""
    rows = []
    for label, order, size in zip(labels, (words, words[::-1]), dice.some_of([2, 3], 2), strict=True):
        urn = [word for rank, word in enumerate(order) for _ in range(len(order) - rank)]
        texts = [[dice.one_of(urn) for _ in range(dice.between(2, 3))] for _ in range(size)]
        texts[0][0] = order[0]
        rows += [(" ".join(text), label) for text in texts]
    dataset = Dataset.of([text for text, _ in rows], [label for _, label in rows])
    return Model(settings, finish(count(dataset.texts, dataset.labels, settings))), dataset


def _table(dataset: Dataset) -> list[list[str]]:
    return [["Class", "Text"], *([str(label), text] for label, text in zip(dataset.labels, dataset.texts, strict=True))]


def _prior(model: Model) -> Step:
    label = model.labels[0]
    hint = "The class's share of the training texts. The prior is not smoothed."
    return Step.of_ratio(f"What is the prior of {label}?", f"P({label})", hint, model.estimates.priors[0])


def _estimates(model: Model, words: Sequence[str], hint: str) -> list[Step]:
    estimate = model.estimates.word_given_class
    return [
        Step.of_ratio(f"Estimate “{word}” in {label}.", f"P({word} | {label})", hint, estimate(word, label))
        for label in model.labels
        for word in words
    ]


def _prediction(model: Model, text: str, dataset: Dataset | None, words: Sequence[str]) -> list[Step]:
    """Each class's joint, with its factors in the order of `words`, and then the first class's posterior."""
    write = str if dataset else number_text
    estimates, bag = model.estimates, model.bag(text)
    absences = model.settings.formulas.absences
    hint = (
        "The prior, times p for each word that is present, times 1 − p for each word that is absent."
        if absences
        else "The prior, times one estimate for each known word of the text. A repeated word counts each time."
    )
    steps = []
    for c, label in enumerate(model.labels):
        factors = [estimates.priors[c].value]
        for word in words:
            chance = estimates.present(c, word).value
            factors += [1 - chance] if absences and word not in bag else [chance] * bag[word]
        joint = multiplied(whole_powers(estimates.factors(c, bag)))
        working = " × ".join(map(write, factors))
        steps.append(Step(f"Multiply out the joint for {label}.", f"P({label}, text)", hint, working, joint))
    (first, second), label = (step.answer for step in steps), model.labels[0]
    posterior = Step(
        f"Normalise: how probable is {label}?",
        f"P({label} | text)",
        "Divide this class's joint by the sum of both joints.",
        f"{write(first)} ÷ ({write(first)} + {write(second)})",
        first / (first + second),
        partial(find_slips, model, text, label, dataset=dataset),
    )
    return [*steps, posterior]


def _listed(words: Sequence[str]) -> str:
    return " and ".join(f"“{word}”" for word in words)
