import math
import re
import statistics
from random import Random

import pytest
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OrdinalEncoder

from nbcore.teaching.exercises import exercise
from nbcore.teaching.practice import check
from nbcore.views import practice

SEEDS = range(40)


def test_scikit_learn_gets_the_key_from_the_printed_categories():
    for seed in SEEDS:
        made = exercise("categories", seed)
        labels, rows = [row[0] for row in made.table[1:]], [row[1:] for row in made.table[1:]]
        encoder = OrdinalEncoder().fit(rows)
        asked = encoder.transform([re.findall(r"= (\w+)", made.task)])
        posterior = CategoricalNB().fit(encoder.transform(rows), labels).predict_proba(asked)[0][0]
        assert posterior == pytest.approx(made.steps[-1].answer)


def solve(made, hand_in):
    """Works an exercise from its printed question. `hand_in` takes each result, and gives what is carried on."""
    _, *rows = made.table
    asked = re.findall(r"= (\w+)", made.task)
    classes = [[row[1:] for row in rows if row[0] == label] for label in sorted({row[0] for row in rows})]
    joints = [hand_in(len(members) / len(rows)) for members in classes]
    for c, members in enumerate(classes):
        for at, value in enumerate(asked):
            cells = [row[at] for row in members]
            if value.isdigit():
                sample = list(map(int, cells))
                spread = statistics.stdev if "n − 1" in made.given else statistics.pstdev
                curve = statistics.NormalDist(hand_in(statistics.mean(sample)), hand_in(spread(sample)))
                joints[c] *= hand_in(curve.pdf(int(value)))
            else:
                joints[c] *= hand_in((cells.count(value) + 1) / (len(cells) + len({row[at + 1] for row in rows})))
    first, second = map(hand_in, joints)
    hand_in(first / (first + second))


@pytest.mark.parametrize("kind", ["categories", "numbers"])
def test_what_follows_from_accepted_answers_is_accepted(kind):
    random = Random(0)
    for seed in [*SEEDS] * 5:
        made = exercise(kind, seed)
        steps = iter(made.steps)

        def hand_in(value, steps=steps):
            step, typed = next(steps), f"{value:.{random.choice([0, 1, 1, 2, 3, 5])}e}"
            if len(typed) < len("1.23e+00") and "too rough" in check(step, typed).message:
                typed = f"{value:.2e}"
            assert check(step, typed).correct, (step, typed)
            assert not check(step, f"{value * 1.06:.3e}").correct
            return float(typed)

        solve(made, hand_in)
        assert next(steps, None) is None


def test_the_working_of_a_number_leads_to_its_answer():
    signs = {"×": "*", "÷": "/", "−": "-", "²": "**2", "√": "sqrt", "π": "*pi"}
    for seed in SEEDS:
        for step in practice.exercise("numbers", seed)["steps"]:
            value = eval(step["working"].translate(str.maketrans(signs)), dict(vars(math)))
            assert value == pytest.approx(float(step["answer"]["decimal"]), rel=1e-4)


@pytest.mark.parametrize("kind", ["categories", "numbers"])
def test_a_slip_in_the_posterior_is_named(kind):
    *_, joint, _, posterior = exercise(kind, 1).steps
    assert "Not normalised" in check(posterior, f"{float(joint.answer):.4g}").message
