import math
import statistics
from fractions import Fraction as F

import pytest

import nbcore
from nbcore.teaching.columns import cells_of
from nbcore.teaching.recipes import TABLE_SLIPS, slips_for
from tests.tables.tennis import COOL_DAY, DAYS, NUMERIC_DAY
from tests.teaching.tables import numeric_tennis, tennis, tickets, trained, wide


def categories(a=1, ks=(3, 3, 2, 2), totals=(5, 9), priors=(5, 9), columns=range(4)):
    """P(No | the cool day), by hand."""
    no, yes = (
        prior * math.prod(F(counts[at] + a, total + a * ks[at]) for at in columns)
        for prior, total, counts in zip(priors, totals, [(3, 1, 4, 3), (2, 3, 3, 3)], strict=True)
    )
    return no / (no + yes)


def numbers(deviation):
    joints = []
    for label, joint in [("No", 5 * 4 / 8 * 4 / 7), ("Yes", 9 * 3 / 12 * 4 / 11)]:
        for place, value in [(5, 66), (6, 90)]:
            sample = [day[place] for day in DAYS if day[4] == label]
            joint *= statistics.NormalDist(statistics.mean(sample), deviation(sample)).pdf(value)
        joints.append(joint)
    return f"{joints[0] / sum(joints):.5f}"


CATEGORY_CASES = {
    "k-two": ({}, categories(ks=[2] * 4)),
    "k-classes": ({}, categories(ks=[2] * 4)),
    "k-all": ({}, categories(ks=[10] * 4)),
    "numerator-only": ({}, categories(ks=[0] * 4)),
    "no-smoothing": ({}, "486/611"),
    "add-one": ({"smoothing": 0}, "3025/4201"),
    "all-rows": ({"smoothing": 0}, categories(a=0, totals=(14, 14))),
    "no-prior": ({}, categories(priors=(1, 1))),
    "uniform-prior": ({}, categories(priors=(1, 1))),
    "smoothed-prior": ({}, categories(priors=(6, 10))),
    "documents-prior": ({"prior": "uniform"}, categories()),
    "not-normalised": ({"smoothing": 0}, "0.0206"),
    "likelihood": ({"smoothing": 0}, "0.0576"),
}
NUMBER_CASES = {
    "over-n": ({"variance": "n-1"}, numbers(statistics.pstdev)),
    "over-n-1": ({}, numbers(statistics.stdev)),
    "variance-for-deviation": ({}, numbers(statistics.pvariance)),
    "deviation-for-variance": ({}, numbers(lambda sample: statistics.pstdev(sample) ** 0.5)),
}


def found(model, row, typed, label="No", part="name"):
    explanations = nbcore.find_slips(model, row, label, typed).explanations
    return [" + ".join(getattr(slip, part) for slip in each.slips) for each in explanations]


@pytest.mark.parametrize("name", [*CATEGORY_CASES, *NUMBER_CASES])
def test_each_slip_is_recognised(name):
    model, row = (tennis, COOL_DAY) if name in CATEGORY_CASES else (numeric_tennis, NUMERIC_DAY)
    settings, typed = (CATEGORY_CASES | NUMBER_CASES)[name]
    alike = [["k-classes", "k-two"], ["no-prior", "uniform-prior"], [name]]
    assert found(model(**settings), row, typed) == next(group for group in alike if name in group)


def test_no_slip_goes_untested():
    assert {slip.name for slip in TABLE_SLIPS} <= {*CATEGORY_CASES, *NUMBER_CASES}


def test_a_column_left_out_is_named_alone_and_in_a_pair():
    wind = "The column “Wind” was left out"
    assert found(tennis(), COOL_DAY, categories(columns=range(3)), part="title") == [wind]
    assert f"No smoothing + {wind}" in found(tennis(), COOL_DAY, categories(a=0, columns=range(3)), part="title")


def test_one_of_many_columns_is_found():
    model, row = wide()
    without = model.classify(row | {"p40": None})
    typed = f"{without.posterior[without.label]:.7f}"
    assert found(model, row, typed, without.label, "title") == ["The column “p40” was left out"]


def test_only_slips_that_can_apply_are_tried():
    def tried(model, row):
        return {slip.name for slip in slips_for(model, cells_of(model, row)[0])}

    of_words, of_categories = {"words-prior", "plus-two", "bernoulli", "unknown-counted"}, {"k-two", "all-rows"}
    assert not tried(tennis(), COOL_DAY) & {*of_words, *NUMBER_CASES}
    heights = trained({"x": "number"}, [[1], [2], [4], [7]], list("PPQQ"))
    assert not tried(heights, {"x": 3}) & {*of_words, *of_categories, "no-smoothing", "numerator-only", "over-n"}
    assert tried(tickets(), {"Channel": "chat", "Amount": 3}) >= {*of_words, *of_categories, "over-n-1"}


@pytest.mark.parametrize(
    ("typed", "ways"),
    [("79.2%", "no-smoothing + over-n-1"), ("0.000137", "not-normalised + no-smoothing + over-n-1")],
)
def test_the_books_own_figures_are_explained(typed, ways):
    assert found(numeric_tennis(), NUMERIC_DAY, typed) == [ways]
