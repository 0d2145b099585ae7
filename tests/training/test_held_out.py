"""Held-out predictions equal those of a model that was really trained without the rows."""

import random
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nbcore
from nbcore.progress import finish
from nbcore.training import learner_for
from nbcore.training.counting import MOST_REFITS
from nbcore.training.splits import PLENTY, Method, sample, without

ROWS = st.lists(
    st.tuples(st.lists(st.sampled_from("aabbcdefg"), max_size=5).map(" ".join), st.sampled_from([*"XXYYZ", None])),
    min_size=2,
    max_size=14,
).filter(lambda rows: len({label for _, label in rows} - {None}) > 1)
VARIANTS = [
    *({"variant": variant, "smoothing": a} for variant in ("multinomial", "binary", "bernoulli") for a in (0, 0.3, 1)),
    {"variant": "complement", "smoothing": 0.5},
    {"variant": "complement", "count_once": True},
    {"prior": "uniform"},
    {"prior": "smoothed", "variant": "bernoulli", "ngrams": "1-2"},
    {"keep_best": 2},
    {"min_count": 2, "drop_frequent": 1},
]


def assert_equals_refits(held_out, texts, labels, chosen):
    predicted = dict(zip(held_out.rows, held_out.predictions, strict=True))
    for fold in held_out.folds:
        absent = {texts[row] for row in fold}
        kept = [None if text in absent else label for text, label in zip(texts, labels, strict=True)]
        refit = nbcore.train(texts, kept, **chosen)
        for row in fold:
            ours, real = predicted[row], finish(refit.predict([texts[row]]))[0]
            assert (ours.label, ours.status, ours.known) == (real.label, real.status, real.known)
            assert ours.posterior == pytest.approx(real.posterior, abs=1e-9)


@pytest.mark.parametrize("chosen", VARIANTS, ids=str)
@settings(max_examples=40)
@given(ROWS)
def test_every_method_equals_real_refits(chosen, rows):
    texts, labels = zip(*rows, strict=True)
    for method in ({"leave_one_out": True}, {"folds": 3, "seed": 7}, {"hold_out": 0.4}):
        held_out = nbcore.evaluate(texts, labels, **method, **chosen).held_out
        assert_equals_refits(held_out, texts, labels, chosen)
        if "hold_out" not in method:
            assert sorted(held_out.rows) == [row for row, label in enumerate(labels) if label]


@settings(max_examples=40)
@given(ROWS, st.sets(st.integers(0, 13), max_size=4))
def test_untested_rows_teach_but_leave_with_their_twins(rows, untested):
    texts, labels = zip(*rows, strict=True)
    chosen = nbcore.Settings()
    assume(any(without(labels, untested)))
    for method in (Method(folds=3), Method("leave-one-out")):
        held_out = finish(learner_for(texts, labels, chosen, untested).test(method))
        assert not untested & set(held_out.rows)
        assert_equals_refits(held_out, texts, labels, {})


@pytest.mark.parametrize("method", [{}, {"leave_one_out": True}, {"hold_out": 0.3}], ids=str)
def test_the_model_that_tested_a_row_can_be_had_again(corpus, method):
    texts, labels = corpus(40)
    held_out = nbcore.evaluate(texts, labels, **method).held_out
    learner = learner_for(texts, labels, nbcore.Settings())
    for row, prediction in zip(held_out.rows, held_out.predictions, strict=True):
        model = finish(learner.train_without(next(fold for fold in held_out.folds if row in fold)))
        assert model.classify(texts[row]).posterior == pytest.approx(prediction.posterior, abs=1e-9)


def test_leave_one_out_builds_one_set_of_estimates(corpus, monkeypatch):
    built, estimates = [], nbcore.model.Counts.estimates
    monkeypatch.setattr(nbcore.model.Counts, "estimates", lambda *given: built.append(1) or estimates(*given))
    assert nbcore.evaluate(*corpus(300), leave_one_out=True).rows == 300
    assert len(built) == 1


def test_refits_past_their_limit_are_refused(corpus):
    with pytest.raises(nbcore.InputError, match=f"at most {MOST_REFITS} texts"):
        nbcore.evaluate(*corpus(MOST_REFITS + 50), leave_one_out=True, keep_best=10)


def test_a_file_sorted_by_class_is_split_evenly_and_by_seed():
    texts, labels = [f"text {number}" for number in range(100)], ["X"] * 80 + ["Y"] * 20
    for method in (Method(), Method("hold-out")):
        for fold in method.split(texts, labels):
            assert Counter(labels[row] for row in fold) == {"X": 16, "Y": 4}
            assert fold[:16] != list(range(fold[0], fold[0] + 16))
    assert Method(seed=1).split(texts, labels) != Method().split(texts, labels)
    assert Method("hold-out", seed=1).split(texts, labels) != Method("hold-out").split(texts, labels)


@pytest.mark.parametrize("method", [{}, {"leave_one_out": True}, {"hold_out": 0.3}], ids=str)
def test_row_order_changes_no_figure(corpus, method):
    rows = list(zip(*corpus(150), strict=True))
    rows += [(text, "X") for text, _ in rows[:20]]
    mixed = random.Random(1).sample(rows, len(rows))
    first, second = (nbcore.evaluate(*zip(*each, strict=True), **method) for each in (rows, mixed))
    assert first.to_json() == second.to_json()
    assert first.experiment() == second.experiment()
    assert first.curve("learning") == second.curve("learning")


def test_work_on_big_data_is_bounded():
    texts = [f"text {number}" for number in range(6 * PLENTY)]
    [fold] = Method().bounded_split(texts, ["X", "Y"] * (3 * PLENTY))
    assert len(fold) == PLENTY
    assert {texts[row] for row in sample(texts, range(1000), 10)} == {
        texts[999::-1][row] for row in sample(texts[999::-1], range(1000), 10)
    }


def test_the_vocabulary_comes_from_training_rows_only():
    result = nbcore.evaluate(["red red red", "blue", "red blue zz"], ["X", "Y", "X"], leave_one_out=True).held_out
    assert result.predictions[result.rows.index(2)].posterior["X"] == pytest.approx(18 / 43, abs=1e-9)
    result = nbcore.evaluate(["red red red", "blue"], ["X", "Y"], test=(["red blue zz"], ["X"])).held_out
    assert result.predictions[0].posterior["X"] == pytest.approx(18 / 43, abs=1e-9)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"folds": 1}, "from 2"),
        ({"folds": 2.5}, "whole number"),
        ({"folds": 101}, "at most 100 folds"),
        ({"hold_out": 20}, "between 0 and 1"),
        ({"hold_out": float("nan")}, "between 0 and 1"),
        ({"seed": "x"}, "seed"),
        ({"folds": 3, "leave_one_out": True}, "one way"),
        ({"test": (["a"], [None])}, "no labels"),
    ],
)
def test_bad_methods_are_refused(corpus, given, message):
    with pytest.raises(nbcore.InputError, match=message):
        nbcore.evaluate(*corpus(120), **given)
