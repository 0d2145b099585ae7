import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

import nbcore
from nbcore.model.selection import chi_square, mutual_information
from nbcore.progress import finish
from nbcore.settings import Settings
from nbcore.training import Method, learner_for

TEXTS = ["the the red red", "the red pink", "the blue", "the blue navy"]
LABELS = ["X", "X", "Y", "Y"]


def test_the_figures_of_manning_raghavan_and_schuetze():
    documents = {"poultry": 49 + 141, "other": 27_652 + 774_106}
    presence = {"poultry": {"export": 49}, "other": {"export": 27_652}}
    assert mutual_information(documents, presence)["export"] == pytest.approx(0.000110536, abs=5e-10)
    assert chi_square(documents, presence)["export"] == pytest.approx(284.2863, abs=5e-5)


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30)), min_size=2, max_size=5).filter(lambda t: t[0][0]))
def test_scores_match_scipy_and_scikit_learn_for_any_number_of_classes(table):
    documents = {str(c): present + absent for c, (present, absent) in enumerate(table)}
    presence = {str(c): {"w": present} if present else {} for c, (present, _) in enumerate(table)}
    nats = mutual_info_score(None, None, contingency=table)
    assert mutual_information(documents, presence)["w"] == pytest.approx(nats / 0.6931471805599453, abs=1e-9)
    assert chi_square(documents, presence)["w"] == pytest.approx(chi2_contingency(table, False).statistic, abs=1e-9)


@pytest.mark.parametrize(
    ("chosen", "kept"),
    [
        ({"drop_frequent": 1}, "blue navy pink red"),
        ({"min_count": 3}, "red the"),
        ({"min_count": 3, "variant": "binary"}, "the"),
        ({"keep_best": 2}, "blue red"),
        ({"keep_best": 3, "rank_by": "chi-square"}, "blue navy red"),
        ({"keep_best": 1, "drop_frequent": 3}, "navy"),
        ({"keep_best": 99}, "blue navy pink red the"),
        ({"drop_frequent": 99}, ""),
    ],
)
def test_what_is_kept(chosen, kept):
    for order in (1, -1):
        model = nbcore.train(TEXTS[::order], LABELS[::order], **chosen)
        assert sorted(model.estimates.vocabulary) == kept.split()


def test_estimates_count_only_what_is_kept():
    model = nbcore.train(TEXTS, LABELS, keep_best=2)
    assert str(model.estimates.word_given_class("red", "X")) == "(3 + 1) / (3 + 2)"


def test_complement_can_count_once():
    once = nbcore.train(TEXTS, LABELS, variant="complement", count_once=True)
    plain = nbcore.train(["the red", *TEXTS[1:]], LABELS, variant="complement")
    assert once.classify("red red blue").posterior == pytest.approx(plain.classify("red blue").posterior)


@settings(max_examples=30)
@given(st.lists(st.text("abcde ", max_size=12), min_size=8, max_size=8, unique=True))
def test_selection_is_redone_in_each_fold(texts):
    labels, chosen = ["X", "Y"] * 4, {"keep_best": 2, "drop_frequent": 1}
    held_out = finish(learner_for(texts, labels, Settings.of(**chosen)).test(Method(folds=2)))
    predicted = dict(zip(held_out.rows, held_out.predictions, strict=True))
    for fold in held_out.folds:
        refit = nbcore.train(texts, [None if row in fold else label for row, label in enumerate(labels)], **chosen)
        for row in fold:
            assert predicted[row].posterior == pytest.approx(refit.classify(texts[row]).posterior)
