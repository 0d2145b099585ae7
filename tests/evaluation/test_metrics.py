import random
from collections import Counter

import pytest
from scipy.stats import binomtest
from sklearn import metrics as oracle

import nbcore
from nbcore.evaluation.experiments import as_table
from nbcore.evaluation.metrics import Metrics
from nbcore.writing.csv_file import csv_bytes


def of(truth, guesses):
    return Metrics(Counter(zip(truth, guesses, strict=True)), "X", (), ())


def test_division_by_zero():
    metrics = of("XXY", "XXX")
    y = metrics.classes["Y"]
    assert (y.precision, y.recall, y.f) == (None, 0, 0)
    assert metrics.macro_f == pytest.approx(2 / 5)


@pytest.mark.parametrize("seed", range(10))
def test_metrics_equal_scikit_learns(seed):
    chance = random.Random(seed)
    truth, guesses = chance.choices("VWXY", k=12), chance.choices("WXYZ", k=12)
    metrics = of(truth, guesses)
    macro = oracle.precision_recall_fscore_support(truth, guesses, average="macro", zero_division=0)[:3]
    assert (metrics.macro_precision, metrics.macro_recall, metrics.macro_f) == pytest.approx(macro)
    assert metrics.accuracy == pytest.approx(oracle.accuracy_score(truth, guesses))
    assert metrics.accuracy_interval == pytest.approx(
        binomtest(metrics.correct, 12).proportion_ci(method="wilson"), abs=1e-6
    )


@pytest.mark.parametrize("rows", [60, 600])
def test_intervals_cover_the_truth_about_19_times_in_20(rows):
    weights = {
        ("X", "X"): 50,
        ("X", "Y"): 6,
        ("Y", "Y"): 22,
        ("Y", "X"): 5,
        ("Z", "Z"): 11,
        ("Z", "X"): 5,
        ("Y", "Z"): 1,
    }
    true, chance = Metrics(weights, "X", (), ()), random.Random(0)
    covered = Counter()
    for _ in range(1000):
        drawn = Metrics(Counter(chance.choices(list(weights), list(weights.values()), k=rows)), "X", (), ())
        covered["macro"] += drawn.macro_f_interval.low <= true.macro_f <= drawn.macro_f_interval.high
        low, high = drawn.classes["Y"].f_interval
        covered["class"] += low <= true.classes["Y"].f <= high
    assert all(925 <= times <= 980 for times in covered.values()), covered


def test_a_perfect_score_on_few_rows_has_a_wide_interval():
    metrics = of("XXYY", "XXYY")
    assert metrics.macro_f_interval.low < 0.6
    assert metrics.classes["X"].f_interval.low < 0.6


@pytest.mark.parametrize("method", [{}, {"leave_one_out": True}], ids=str)
def test_a_one_row_class_runs_and_is_named(method):
    result = nbcore.evaluate(["red", "red a", "blue", "blue b", "green"], list("XXYYZ"), **method)
    assert (result.correct, result.rows, result.unseen) == (4, 5, ("Z",))
    assert "Too few to judge by" in result.notes[0]
    assert "Z can't be tested" in result.notes[1]


def test_test_labels_that_training_never_saw_are_errors_and_named():
    result = nbcore.evaluate(["red", "blue"], ["X", "Y"], test=(["red a", "blue a", "green"], ["x", "Y", "Q"]))
    assert (result.correct, result.rows, result.classes["Q"].recall) == (2, 3, 0)
    assert "never saw Q" in result.notes[1]


def test_test_rows_that_repeat_training_rows_are_reported():
    result = nbcore.evaluate(["red", "blue", "pink"], ["X", "Y", None], test=(["red", "pink"], ["X", "X"]))
    assert "1 of the 2 test rows" in result.notes[1]


def test_ruled_out_rows_count_as_errors():
    result = nbcore.evaluate(["red", "blue"], ["X", "Y"], test=(["red blue", "red red"], ["X", "X"]), smoothing=0)
    assert (result.accuracy, result.to_json()["confusion"]) == (0.5, [[1, 1]])
    assert "ruled out for 1 row" in result.notes[1]


@pytest.mark.parametrize("method", [{}, {"leave_one_out": True}, {"test": (["red"], ["X"])}], ids=str)
def test_one_class_is_refused(method):
    with pytest.raises(nbcore.InputError, match="Two classes are needed"):
        nbcore.evaluate(["red", "blue"], ["X", "X"], **method)


def test_the_training_score_is_kept_apart_from_the_held_out_one():
    result = nbcore.evaluate([f"w{row}" for row in range(40)], ["X", "Y"] * 20)
    assert (result.training_accuracy, result.accuracy) == (1, 0.5)


def test_a_saved_or_typed_model_can_be_tested(corpus):
    training, test = corpus(100), corpus(50, seed=1)
    model = nbcore.Model.from_bytes(nbcore.train(*training).to_bytes())
    opened, fresh = nbcore.evaluate(*test, model=model), nbcore.evaluate(*training, test=test)
    assert (opened.confusion, opened.calibration_error) == (fresh.confusion, fresh.calibration_error)
    typed = nbcore.from_tables({"X": 0.2, "Y": 0.8}, {"X": {"a": 0.9, "b": 0.1}, "Y": {"a": 0.1, "b": 0.9}})
    result = nbcore.evaluate(["a", "b", "a a"], ["X", "Y", "Y"], model=typed)
    assert (result.correct, result.majority, result.calibration_error) == (2, "Y", None)


def test_each_curve_point_is_an_ordinary_evaluation(corpus):
    data = corpus(120)
    result = nbcore.evaluate(*data, smoothing=0.5)
    for point in result.curve("smoothing"):
        assert point.accuracy == nbcore.evaluate(*data, smoothing=point.x).accuracy
    *selected, whole = result.curve("vocabulary")
    assert [point.x for point in (*selected, whole)] == [10, 30, 100, 180]
    for point in selected:
        assert point.accuracy == nbcore.evaluate(*data, smoothing=0.5, keep_best=point.x).accuracy
    first, *_, last = result.curve("learning")
    assert (last.x, last.accuracy, whole.accuracy) == (96, result.accuracy, result.accuracy)
    assert first.accuracy < last.accuracy < last.training_accuracy < first.training_accuracy


def test_the_paired_test_is_mcnemars_and_speaks_plainly(corpus):
    data = corpus(300)
    good, poor, close = (nbcore.evaluate(*data, **each) for each in ({}, {"keep_best": 3}, {"variant": "binary"}))
    pairs = zip(good.held_out.truth, good.held_out.predictions, poor.held_out.predictions, strict=True)
    cells = Counter((one.label == truth, other.label == truth) for truth, one, other in pairs)
    found = good.compare(poor)
    assert (found.only_first, found.only_second) == (cells[True, False], cells[False, True])
    assert found.p_value == pytest.approx(binomtest(found.only_first, found.only_first + found.only_second).pvalue)
    assert "real. Where they disagree, “Multinomial, smoothing 1; words” is right on" in poor.compare(good).verdict
    assert "could be luck" in good.compare(close).verdict
    assert good.compare(good).verdict.startswith("No difference")
    with pytest.raises(nbcore.InputError, match="different rows"):
        good.compare(nbcore.evaluate(*data, hold_out=0.2))


def test_copies_of_a_row_add_no_evidence_to_the_paired_test(corpus):
    training, (texts, labels) = corpus(100), corpus(40, seed=1)
    found = [
        nbcore.evaluate(*training, test=test).compare(nbcore.evaluate(*training, test=test, keep_best=9))
        for test in ((texts, labels), (texts * 20, labels * 20))
    ]
    assert found[0] == found[1]


def test_an_experiments_name_stays_text(corpus):
    run = nbcore.evaluate(*corpus(40), stop_words="=a b").experiment("=1+1")
    assert csv_bytes(as_table([run])).splitlines()[1].startswith(b'"\'=1+1","5-fold cross-validation",40,')
