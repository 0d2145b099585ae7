"""A table's model, held to scikit-learn, to exact fractions and to a refit."""

import math
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import nbcore
from nbcore import InputError
from nbcore.reading.rows import Field, Fields

LABELS = st.sampled_from("XYZ")
VALUES = st.sampled_from(["a", "b", "c", "A", ""])
NUMBERS = st.sampled_from(["0", "1", "2", "-1", "2.5", ""])
AWKWARD = st.sampled_from(["", "0", "1", "1e100", "-1e100", "1e-100", "2e-100", "1000000000.1", "1000000000.2"])
TEXTS = st.lists(st.sampled_from("pqr"), max_size=3).map(" ".join)
VARIANTS = st.sampled_from(["multinomial", "bernoulli", "binary"])


def table(roles, cells, texts=None):
    """`roles` has a c for each category and an n for each number."""
    columns = tuple(Field(f"x{at}", "category" if role == "c" else "number") for at, role in enumerate(roles))
    fields = Fields(columns, ("text",) if texts else ())
    return [fields.of(tuple(map(Field.cell, columns, row)), texts[at] if texts else "") for at, row in enumerate(cells)]


@st.composite
def problems(draw, roles=("c", "cc", "n", "nn", "cn", "cnc")):
    roles, numbers = draw(st.sampled_from(roles)), draw(st.sampled_from([NUMBERS, AWKWARD]))
    labels = ["X", "Y", *draw(st.lists(LABELS, max_size=9))]
    cells = [[draw(VALUES if role == "c" else numbers) for role in roles] for _ in labels]
    texts = [draw(TEXTS) for _ in labels] if draw(st.booleans()) else None
    chosen = {"prior": draw(st.sampled_from(["documents", "uniform"]))}
    if texts or "c" in roles:
        chosen["smoothing"] = draw(st.sampled_from([0, 1, Fraction(1, 3)]))
    if texts:
        chosen["variant"] = draw(VARIANTS)
    if "n" in roles:
        chosen["variance"] = draw(st.sampled_from(["n", "n-1"]))
    return table(roles, cells, texts), labels, chosen


def assert_alike(found, expected):
    assert (found.label, found.status, found.known) == (expected.label, expected.status, expected.known)
    assert found.posterior == pytest.approx(expected.posterior, abs=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_against_scikit_learn(seed):
    chance = random.Random(seed)
    labels = [row % 3 for row in range(60)]
    values = [[row if row < 4 else chance.randrange(2 + label) for _ in range(3)] for row, label in enumerate(labels)]
    numbers = [[chance.gauss(label, 1 + label) * 10**power for power in (-4, 0, 2)] + [7] for label in labels]
    smoothing = chance.choice([0.1, 1, 2])
    for roles, cells, peer, chosen in [
        ("ccc", values, CategoricalNB(alpha=smoothing), {"smoothing": smoothing}),
        ("nnnn", numbers, GaussianNB(), {}),
    ]:
        rows = table(roles, cells)
        found = nbcore.train(rows[:45], labels[:45], **chosen).classify_many(rows)
        for ours, theirs in zip(found, peer.fit(cells[:45], labels[:45]).predict_proba(cells), strict=True):
            assert list(ours.posterior.values()) == pytest.approx(list(theirs), abs=1e-9)


def by_the_book(rows, labels, chosen, row):
    """Each class's score as (a fraction, a product of variances, a sum of z²), from nothing but the rows."""
    classes, a = sorted(set(labels)), chosen.get("smoothing", 1)
    words = nbcore.train([each.text for each in rows], labels, **{k: v for k, v in chosen.items() if k != "variance"})
    estimates, bag = words.estimates, words.bag(row.text)
    products = [math.prod(r.value**power for r, power in estimates.factors(c, bag)) for c in range(len(classes))]
    variances, misfits = [1] * len(classes), [0] * len(classes)

    def column(at, label=None):
        return [
            each.cells[at] for each, own in zip(rows, labels, strict=True) if each.cells[at] and label in (None, own)
        ]

    def variance(cells, less=0):
        values = list(map(Fraction, cells))
        return sum((x - sum(values) / len(values)) ** 2 for x in values) / Fraction(max(1, len(values) - less))

    numbers = [at for at, field in enumerate(row.fields.columns) if field.role == "number"]
    for at, cell in enumerate(row.cells):
        own, seen = [column(at, label) for label in classes], set(column(at))
        if at in numbers and cell and all(own) and variance(seen):
            extra = max(variance(column(each)) for each in numbers) / 10**9
            for c, cells in enumerate(own):
                spread = variance(cells, chosen["variance"] == "n-1") + extra
                variances[c] *= spread
                misfits[c] += (Fraction(cell) - sum(map(Fraction, cells)) / len(cells)) ** 2 / spread
        elif at not in numbers and (a or all(own)) and (cell := cell if cell in seen else cell.swapcase()) in seen:
            for c, cells in enumerate(own):
                products[c] *= Fraction(cells.count(cell) + a) / (len(cells) + a * len(seen))
    return {label: each for label, *each in zip(classes, products, variances, misfits, strict=True) if each[0]}


@settings(max_examples=400)
@given(problems())
def test_against_exact_fractions(problem):
    (*rows, new), labels, chosen = problem
    if len(set(labels := labels[:-1])) < 2:
        return
    model = nbcore.train(rows, labels, **chosen)
    for row, found in zip([*rows, new], model.classify_many([*rows, new]), strict=True):
        assert found == model.classify(str(row))
        if not (scores := by_the_book(rows, labels, chosen, row)):
            assert found.status == "ruled-out"
            continue
        least = min(misfit for _, _, misfit in scores.values())
        with localcontext(prec=50):
            logs = {
                label: (Decimal((square := product**2 / variance).numerator) / square.denominator).ln()
                - Decimal((misfit - least).numerator) / (misfit - least).denominator
                for label, (product, variance, misfit) in scores.items()
            }
            shares = {label: math.exp((logs[label] - max(logs.values())) / 2) for label in logs}
        expected = {label: shares.get(label, 0) / sum(shares.values()) for label in model.labels}
        assert found.posterior == pytest.approx(expected, abs=1e-8)
        exact = {label: (product**2 / variance, misfit) for label, (product, variance, misfit) in scores.items()}
        tied = [label for label in exact if exact[label] == exact[found.label]]
        assert found.label == tied[0]
        assert not found.known or (found.status == "tie") == (len(tied) > 1)


@settings(max_examples=400)
@given(problems(), st.sampled_from([{"leave_one_out": True}, {"leave_one_out": True}, {"folds": 3}, {"hold_out": 0.3}]))
def test_a_held_out_prediction_is_that_of_a_refit(problem, method):
    rows, labels, chosen = problem
    held_out = nbcore.evaluate(rows, labels, **method, **chosen).held_out
    found = dict(zip(held_out.rows, held_out.predictions, strict=True))
    for fold in held_out.folds:
        if "leave_one_out" in method:
            text = rows[fold[0]].text
            assert list(fold) == ([at for at, row in enumerate(rows) if row.text == text] if text else fold[:1])
        others = [None if at in fold else label for at, label in enumerate(labels)]
        if len(set(others) - {None}) > 1:
            refit = nbcore.train(rows, others, **chosen)
            for at in fold:
                assert_alike(found[at], refit.classify(rows[at]))


@pytest.mark.parametrize("offset", [10**9, 10**20, -(10**35)])
def test_moving_a_column_changes_nothing(offset):
    def posteriors(offset):
        rows = table("n", [[f"{offset * 10 + tenths}e-1"] for tenths in (1, 2, 4, 3, 6, 8)])
        return [each.posterior["X"] for each in nbcore.train(rows, list("XXXYYY")).classify_many(rows)]

    assert posteriors(offset) == pytest.approx(posteriors(0), abs=1e-10)


def test_a_value_far_from_every_mean_goes_to_the_nearer_of_two_equal_curves():
    model = nbcore.train(table("n", [["1e-100"], ["2e-100"], ["3e-100"], ["4e-100"]]), list("XXYY"))
    assert [model.classify([far]).posterior["Y"] for far in (1e100, -1e100)] == [1, 0]


@pytest.mark.parametrize("odd", ["1e100", "1e-100", "1000000000.1", "", "5"])
def test_awkward_columns_are_calibrated(odd):
    chance = random.Random(0)
    labels = [*("XY" * 40), "lonely"]
    cells = [
        [chance.gauss(label == "X", 1), 5, odd if at % 40 == 0 else 0, "" if label == "Y" else at]
        for at, label in enumerate(labels)
    ]
    rows = table("nnnn", cells)
    result = nbcore.evaluate(rows, labels)
    assert 0 <= result.calibration_error <= 1
    model = nbcore.Model.from_bytes(result.model.to_bytes())
    for each in model.classify_many([*rows, [1e100, -1e100, 1e100, 1], ["", "", "", ""]]):
        assert 0 < each.confidence <= 1
        assert sum(each.posterior.values()) == pytest.approx(1)


def test_columns_in_another_order_merge_and_other_roles_do_not():
    rows, labels = table("cn", [["a", 1], ["b", 2], ["a", 4], ["c", 8]]), list("XYXY")
    first = nbcore.train(rows[:2], labels[:2])
    turned = Fields(rows[0].fields.columns[::-1]).rows(rows[2:])
    assert nbcore.merge([first, nbcore.train(turned, labels[2:])]).to_bytes() == nbcore.train(rows, labels).to_bytes()
    with pytest.raises(InputError, match="“x1” as category and “x1” as number"):
        nbcore.merge([first, nbcore.train(table("cc", [["a", 1]]), ["X"])])


@given(st.lists(st.text("a;, =x1", max_size=6), min_size=2, max_size=2), st.sampled_from([None, ["x0 = b\nc"]]))
def test_a_written_row_reads_back(cells, texts):
    (row,) = table("cc", [cells], texts)
    read = row.fields.row(str(row))
    assert (read.cells, read.text) == (row.cells, row.text) or "; x1 =" in cells[0]
