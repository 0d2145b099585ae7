import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from nbcore import Settings
from nbcore.settings import OPTIONS
from nbcore.sklearn import NaiveBayes

LABELS = [2, 10, 7] * 20
TEXTS = [f"w{label * (row % 4 > 0)} v{row % 7} v{row % 5} u{row % 11}" for row, label in enumerate(LABELS)]


@pytest.mark.parametrize("scoring", ["accuracy", "neg_log_loss", "roc_auc_ovr"])
def test_cross_validation_agrees_with_scikit_learn(scoring):
    theirs = make_pipeline(CountVectorizer(), MultinomialNB(alpha=0.3))
    scores = cross_val_score(NaiveBayes(smoothing=0.3, tokens="sklearn"), TEXTS, LABELS, scoring=scoring)
    assert scores == pytest.approx(cross_val_score(theirs, TEXTS, LABELS, scoring=scoring))


def test_a_grid_search_over_a_pipeline_finds_that_order_matters():
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame[["text"]]), NaiveBayes())
    grid = {"naivebayes__ngrams": [1, (1, 2)], "naivebayes__smoothing": np.logspace(-1, 0, 2)}
    frame = pd.DataFrame({"text": ["dog bites man", "man bites dog"] * 5, "id": range(10)})
    search = GridSearchCV(pipeline, grid, error_score="raise").fit(frame, [False, True] * 5)
    assert (search.best_params_["naivebayes__ngrams"], search.best_score_) == ((1, 2), 1)


def test_it_can_be_wrapped_and_pickled():
    fitted = CalibratedClassifierCV(NaiveBayes(), cv=3).fit(TEXTS, LABELS)
    assert fitted.predict(["w10"]).tolist() == [10]
    assert pickle.loads(pickle.dumps(fitted)).predict(["w7"]).tolist() == [7]


def test_the_parameters_are_the_settings():
    assert NaiveBayes().get_params().keys() == {*OPTIONS, "text_columns", "category_columns", "number_columns"}
    assert Settings.of(**{name: NaiveBayes().get_params()[name] for name in OPTIONS}) == Settings()
    copy = clone(NaiveBayes(stop_words=["a"]).set_params(variant="binary").fit(TEXTS, LABELS))
    assert repr(copy) == "NaiveBayes(stop_words=['a'], variant='binary')"
    assert is_classifier(copy)
    with pytest.raises(NotFittedError):
        copy.predict(["a"])


@pytest.mark.parametrize("labels", [[2, 10], [False, True], [1.0, 2.0], ["1.0", "b"], np.array([3, 20], np.int8)])
def test_labels_come_back_as_given_and_a_tie_goes_to_the_first(labels):
    fitted = NaiveBayes().fit(["red", "blue"], labels)
    predicted = fitted.predict(["red", "blue", "red blue", "unknown"])
    assert predicted.tolist() == [labels[0], labels[1], labels[0], labels[0]]
    assert predicted.dtype == np.asarray(labels).dtype
    assert fitted.predict_proba(["red"]) == pytest.approx(np.array([[2 / 3, 1 / 3]]))


@pytest.mark.parametrize("labels", [["a", None, "b"], [1, np.nan, 2], pd.Series(["a", None, "b"], dtype="category")])
def test_rows_with_no_label_are_skipped(labels):
    assert NaiveBayes().fit(["red", "green", "blue"], labels).classes_.tolist() == [labels[0], labels[2]]


def test_a_text_that_rules_out_every_class_is_not_passed_over_in_silence():
    fitted = NaiveBayes(smoothing=0).fit(["red", "blue"], ["X", "Y"])
    with pytest.warns(UserWarning, match="ruled out"):
        assert fitted.predict_proba(["red blue"]).tolist() == [[0.5, 0.5]]
