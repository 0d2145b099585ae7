"""Exercises that count members of sets: Bayes' theorem on a die, and precision and recall."""

from nbcore.evaluation.metrics import ClassMetrics
from nbcore.probability.ratios import Ratio
from nbcore.teaching.figures.sets import FACES, die
from nbcore.teaching.practice.classifying import THEMES
from nbcore.teaching.practice.exercise import Dice, Exercise, Step


def bayes(dice: Dice) -> Exercise:
    """The events overlap and differ in size, so that the two conditional probabilities differ too."""
    shared, *others = dice.some_of(range(1, FACES + 1), FACES)
    a, b = (sorted([shared, *dice.some_of(others, more)]) for more in dice.some_of([1, 2, 3, 4], 2))
    found = die(a, b)
    share = "Count the event's faces, out of six."
    return Exercise(
        "A fair die is rolled once. Two events are made up of these faces.",
        [["Event", "Faces"], ["A", ", ".join(map(str, a))], ["B", ", ".join(map(str, b))]],
        "Find the probability of A given B, by Bayes' theorem.",
        [
            Step.of_ratio("How probable is A?", "P(A)", share, found["a"]),
            Step.of_ratio("How probable is B?", "P(B)", share, found["b"]),
            Step.of_ratio(
                "How probable is B, given A?",
                "P(B | A)",
                "Of A's faces, count those that are also in B.",
                found["b_given_a"],
            ),
            Step(
                "Turn it round: how probable is A, given B?",
                "P(A | B)",
                "P(B | A) × P(A) ÷ P(B).",
                f"{found['b_given_a'].value} × {found['a'].value} ÷ {found['b'].value}",
                found["by_bayes"],
            ),
        ],
    )


def metrics(dice: Dice) -> Exercise:
    label, other = dice.one_of(THEMES)[0]
    hits, rest = dice.between(4, 30), dice.between(20, 60)
    misses, false_alarms = dice.some_of(range(1, 13), 2)
    scores = ClassMetrics(hits, hits + false_alarms, hits + misses)
    return Exercise(
        "A classifier was tested. The table counts the texts of each true class by what was predicted for them.",
        [
            ["True class", f"Predicted {label}", f"Predicted {other}"],
            [label, str(hits), str(misses)],
            [other, str(false_alarms), str(rest)],
        ],
        f"Measure how well it finds {label}.",
        [
            Step.of_ratio(
                "What is the precision?",
                "P",
                f"Of the texts predicted {label}, the share that are right.",
                Ratio(hits, scores.predicted),
            ),
            Step.of_ratio(
                "What is the recall?",
                "R",
                f"Of the texts that are {label}, the share that were found.",
                Ratio(hits, scores.support),
            ),
            Step.of_ratio(
                "What is F?",
                "F",
                "2 × P × R ÷ (P + R), or twice the hits over the sizes of both sets.",
                Ratio(2 * hits, scores.predicted + scores.support),
            ),
        ],
    )
