"""Exercises on a table's rows: one with categories, and one with a number."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from nbcore.model import Model, count
from nbcore.probability.cells import CategoryColumn, Density, Moments
from nbcore.probability.ratios import Ratio
from nbcore.progress import finish
from nbcore.reading.rows import Field, Fields, Role
from nbcore.settings import Settings
from nbcore.teaching.dice import Dice
from nbcore.teaching.practice import Exercise, Step
from nbcore.teaching.quantity import decimal_text
from nbcore.teaching.slips import find_slips

# Two classes, and columns whose values run from typical of the first to typical of the second.
CATEGORIES = (
    (("late", "punctual"), {"Weather": ("snow", "rain", "dry"), "Hour": ("rush", "quiet")}),
    (("edible", "poisonous"), {"Cap": ("brown", "white", "red"), "Smell": ("mild", "sharp")}),
    (("leaves", "stays"), {"Plan": ("monthly", "yearly", "lifetime"), "Use": ("rare", "daily")}),
)
# Two classes, a column, and a value that is typical of the first.
NUMBERS = (
    (("cat", "fox"), "Length", 48),
    (("lemon", "orange"), "Width", 60),
    (("spring", "summer"), "Temperature", 16),
)


def categories(dice: Dice) -> Exercise:
    labels, columns = dice.one_of(CATEGORIES)
    rows = []
    for label, order, size in zip(labels, (1, -1), dice.some_of([3, 4, 5, 6], 2), strict=True):
        urns = [values[::order] for values in columns.values()]
        # Each class starts with its two likeliest values, so that every value is in the table.
        rows += [(label, [urn[0] for urn in urns]), (label, [urn[len(urn) - 2] for urn in urns])]
        rows += [(label, [dice.one_of([urn[0], *urn]) for urn in urns]) for _ in range(size - 2)]
    model, table = _trained(list(columns), "category", dice.some_of(rows, len(rows)), Settings())
    asked = {name: dice.one_of(values) for name, values in columns.items()}
    hint = "(the class's rows with the value + 1) / (the class's rows + k), where k is the column's number of values."
    estimates = [
        [
            _counted(f"Estimate {name} = {value} in {label}.", f"P({value} | {label})", hint, column.estimate(c, value))
            for column, (name, value) in zip(model.cell_columns, asked.items(), strict=True)
            if isinstance(column, CategoryColumn)
        ]
        for c, label in enumerate(labels)
    ]
    priors = _priors(model)
    return Exercise(
        "Train a model on these rows, with Laplace smoothing: add 1 for each value of a column.",
        table,
        _task(asked),
        [*priors, *estimates[0], *estimates[1], *_prediction(model, asked, priors, estimates)],
    )


def numbers(dice: Dice) -> Exercise:
    labels, name, typical = dice.one_of(NUMBERS)
    first = typical + dice.between(0, 6)
    means = (first, first + dice.between(4, 6))
    samples = []
    for mean, size in zip(means, dice.some_of([3, 4, 5], 2), strict=True):
        # The differences add up to 0, so that the mean is a whole number.
        differences = [-dice.between(3, 5), *dice.some_of(range(-2, 5), size - 2)]
        samples.append(sorted(mean + each for each in [*differences, -sum(differences)]))
    variance = dice.one_of(["n", "n-1"])
    rows = [(label, [str(value)]) for label, sample in zip(labels, samples, strict=True) for value in sample]
    model, table = _trained([name], "number", rows, Settings.of(variance=variance))
    value = dice.between(means[0] + 1, means[1] - 1)
    curves = [_curve(label, sample, value, variance) for label, sample in zip(labels, samples, strict=True)]
    priors, asked = _priors(model), {name: str(value)}
    return Exercise(
        f"Fit a normal curve to each class of these rows. Take the variance over {variance.replace('-', ' − ')}.",
        table,
        _task(asked),
        [*priors, *curves[0], *curves[1], *_prediction(model, asked, priors, [steps[-1:] for steps in curves])],
    )


def _curve(label: str, sample: Sequence[int], value: int, variance: str) -> list[Step]:
    """A class's mean, its deviation, and the density at `value`."""
    moments, unbiased = Moments.of(map(str, sample)), variance == "n-1"
    mean, deviation = moments.mean, math.sqrt(moments.variance(unbiased))

    def height(deviation: Fraction | float) -> float:
        return math.exp(Density(value, float(mean), float(deviation)).log)

    mean_step = Step(
        f"What is the mean in {label}?",
        f"μ({label})",
        "Add up the class's values, and divide by their number.",
        f"({' + '.join(map(str, sample))}) ÷ {len(sample)}",
        mean,
    ).following(lambda: mean)
    deviation_step = Step(
        f"What is the deviation in {label}?",
        f"σ({label})",
        f"Add up the squared differences from the mean, divide by {variance.replace('-', ' − ')}, and take the root.",
        f"√(({' + '.join(str((each - mean) ** 2) for each in sample)}) ÷ {len(sample) - unbiased})",
        Fraction(deviation),
        is_exact=False,
    ).following(lambda: deviation)
    written = decimal_text(deviation)
    density_step = Step(
        f"What is the density at {value} in {label}?",
        f"f({value} | {label})",
        "exp(−(x − μ)² ÷ (2 × σ²)) ÷ (σ × √(2π)), where x is the value.",
        f"exp(−({value} − {mean})² ÷ (2 × {written}²)) ÷ ({written} × √(2π))",
        Fraction(height(deviation)),
        is_exact=False,
    ).following(height, deviation_step)
    return [mean_step, deviation_step, density_step]


def _trained(
    names: Sequence[str], role: Role, rows: Sequence[tuple[str, Sequence[str]]], settings: Settings
) -> tuple[Model, list[list[str]]]:
    """The model, and the table that the student is given."""
    fields = Fields(tuple(Field(name, role) for name in names))
    counts = finish(count(fields.rows(cells for _, cells in rows), [label for label, _ in rows], settings))
    return Model(settings, counts), [["Class", *names], *([label, *cells] for label, cells in rows)]


def _task(asked: Mapping[str, str]) -> str:
    return f"Classify a row with {' and '.join(f'{name} = {value}' for name, value in asked.items())}."


def _counted(question: str, symbol: str, hint: str, ratio: Ratio) -> Step:
    return Step.of_ratio(question, symbol, hint, ratio).following(lambda: ratio.value)


def _priors(model: Model) -> list[Step]:
    hint = "The class's share of the rows. The prior is not smoothed."
    return [
        _counted(f"What is the prior of {label}?", f"P({label})", hint, prior)
        for label, prior in zip(model.labels, model.estimates.priors, strict=True)
    ]


def _prediction(
    model: Model, asked: Mapping[str, str], priors: Sequence[Step], cells: Sequence[Sequence[Step]]
) -> list[Step]:
    """Each class's joint, from its prior and its `cells`, and then the first class's posterior."""
    joints = [
        Step(
            f"Multiply out the joint for {label}.",
            f"P({label}, row)",
            "The prior, times the class's factor for each column.",
            " × ".join(map(_written, [prior, *factors])),
            math.prod((step.answer for step in factors), start=prior.answer),
            is_exact=all(step.is_exact for step in factors),
        ).following(lambda *each: math.prod(each), prior, *factors)
        for label, prior, factors in zip(model.labels, priors, cells, strict=True)
    ]
    (first, second), label = joints, model.labels[0]
    posterior = Step(
        f"Normalise: how probable is {label}?",
        f"P({label} | row)",
        "Divide this class's joint by the sum of both joints.",
        f"{_written(first)} ÷ ({_written(first)} + {_written(second)})",
        first.answer / (first.answer + second.answer),
        partial(find_slips, model, asked, label),
        is_exact=first.is_exact,
    ).following(lambda own, other: own / (own + other), first, second)
    return [*joints, posterior]


def _written(step: Step) -> str:
    return str(step.answer) if step.is_exact else decimal_text(step.answer)
