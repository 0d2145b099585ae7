"""Texts and labels in the forms that programs hold them."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import nbcore
from nbcore import InputError
from nbcore.sklearn import NaiveBayes
from tools.paths import ROOT

TEXTS, LABELS = ["red", "blue", "red rose", "blue sky"], ["X", "Y", "X", "Y"]
COLUMNS = {
    "frame": lambda values: pd.DataFrame({"column": values}, index=[7, 7, 0, 1]),
    "series": lambda values: pd.Series(values, index=[3, 0, 1, 2]),
    "categories": lambda values: pd.DataFrame({0: pd.Categorical(values)}),
    "array": np.array,
    "arrow": pa.array,
    "2-D array": lambda values: np.array(values).reshape(-1, 1),
    "generator": lambda values: (value for value in values),
    "dict values": lambda values: dict(enumerate(values)).values(),
}
NO_COLUMNS = {
    "dict": (dict.fromkeys(TEXTS), "not a dict"),
    "bytes": (b"abcd", "not bytes"),
    "None": (None, "type NoneType"),
    "0-D array": (np.array("red"), "type ndarray"),
}
TAKE_LABELS = {
    "train": nbcore.train,
    "learn": lambda *rows: nbcore.train([], []).learn(*rows),
    "evaluate": nbcore.evaluate,
    "test data": lambda *rows: nbcore.evaluate(TEXTS, LABELS, test=rows),
    "fit": lambda *rows: NaiveBayes().fit(*rows),
    "score": lambda *rows: NaiveBayes().fit(TEXTS, LABELS).score(*rows),
}
GAPS = [None, " ", float("nan"), np.float32("nan"), pd.NA, pd.NaT, np.datetime64("NaT", "D"), Decimal("NaN")]


@pytest.mark.parametrize("form", COLUMNS.values(), ids=COLUMNS)
def test_a_column_in_any_form_means_its_values(form):
    model = nbcore.train(TEXTS, LABELS)
    assert nbcore.train(form(TEXTS), form(LABELS)).to_bytes() == model.to_bytes()
    assert nbcore.train([], []).learn(form(TEXTS), form(LABELS)).counts == model.counts
    assert [each.label for each in model.classify_many(form(TEXTS))] == LABELS
    assert nbcore.evaluate(form(TEXTS), form(LABELS)).correct == 4
    fitted = NaiveBayes().fit(form(TEXTS), form(LABELS))
    assert fitted.predict(form(TEXTS)).tolist() == LABELS
    assert fitted.score(form(TEXTS), form(["X", "Y", "X", "X"])) == 0.75


@pytest.mark.parametrize(("given", "message"), NO_COLUMNS.values(), ids=NO_COLUMNS)
def test_what_is_no_column_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        nbcore.train(TEXTS, LABELS).classify_many(given)
    for call in TAKE_LABELS.values():
        for rows in [(given, LABELS), (TEXTS, given)]:
            with pytest.raises(InputError, match=message):
                call(*rows)


@pytest.mark.parametrize("wide", [pd.DataFrame({"a": TEXTS, "b": TEXTS}), np.array([TEXTS])], ids=["frame", "one row"])
def test_a_table_is_refused_as_labels_and_by_a_model_of_bare_texts(wide):
    with pytest.raises(InputError, match="one column"):
        nbcore.train(TEXTS, LABELS).classify_many(wide)
    for call in TAKE_LABELS.values():
        with pytest.raises(InputError, match="one column"):
            call(TEXTS, wide)


@pytest.mark.parametrize("call", TAKE_LABELS.values(), ids=TAKE_LABELS)
def test_a_set_is_not_paired(call):
    for rows in [(set(TEXTS), LABELS), (TEXTS[:2], {"X", "Y"})]:
        with pytest.raises(InputError, match="no order"):
            call(*rows)


@pytest.mark.parametrize("label", [("X", "Y"), ("X",), ["X"], {"X"}, frozenset("X"), np.eye(2), b"X"], ids=repr)
@pytest.mark.parametrize("call", TAKE_LABELS.values(), ids=TAKE_LABELS)
def test_a_collection_is_no_class(call, label):
    with pytest.raises(InputError, match=r"^Each text takes one label.* position 2 is .*\.$"):
        call(TEXTS, ["X", "Y", label, "Y"])


@pytest.mark.parametrize("gap", GAPS, ids=repr)
@pytest.mark.parametrize("classes", [["X", "nan"], [2, 10], [False, True], [np.int8(1), np.int8(2)]], ids=str)
def test_a_gap_is_no_class_and_no_mistake(classes, gap):
    first, second = classes
    assert nbcore.train(TEXTS, [first, second, gap, second]).sizes == {str(first): 1, str(second): 2}
    fitted = NaiveBayes().fit(TEXTS, [first, second, gap, second])
    assert (fitted.classes_.tolist(), fitted.classes_.dtype) == (classes, np.array(classes).dtype)
    assert fitted.score(TEXTS, [first, gap, second, second]) == pytest.approx(2 / 3)
    assert fitted.score(TEXTS, [first, gap, second, second], sample_weight=[1, 50, 6, 1]) == 0.25


@pytest.mark.parametrize("dtype", ["Int64", "float", "object", "category"])
def test_whole_numbers_beside_a_gap_stay_whole(dtype):
    labels = pd.Series([1, 2, None, 2], dtype=dtype)
    for given in (labels, labels.to_frame()):
        assert nbcore.train(TEXTS, given).sizes == {"1": 1, "2": 2}
        assert NaiveBayes().fit(TEXTS, given).predict(TEXTS).tolist() == [1, 2, 1, 2]


def test_long_ids_beside_a_gap_are_not_rounded():
    labels = pd.Series([2**60 + 1, 2**60, None, 2**60], dtype="Int64")
    assert NaiveBayes().fit(TEXTS, labels).predict(TEXTS[:2]).tolist() == [2**60 + 1, 2**60]


@pytest.mark.parametrize(
    ("labels", "message"),
    [([None] * 4, "No row has a label"), (["X", None, "X", "X"], "Two classes"), ([1, "Y", 1, "Y"], "one type")],
)
def test_the_estimator_refuses_labels_that_it_could_not_give_back(labels, message):
    with pytest.raises(InputError, match=message):
        NaiveBayes().fit(TEXTS, labels)


def test_the_scikit_learn_recipe_takes_a_file_with_an_unlabelled_row(tmp_path, capsys):
    [recipe] = re.findall(r"```python\n(from sklearn.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    rows = "".join(f"red rose {row},X\nblue sky {row},Y\n" for row in range(10))
    (tmp_path / "rows.csv").write_text(f"text,label\ngreen grass,\n{rows}")
    data = nbcore.read(tmp_path / "rows.csv")
    assert data.labels[0] is None
    exec(recipe, {"data": data})
    assert capsys.readouterr().out.startswith("[1. 1. 1. 1. 1.]")
