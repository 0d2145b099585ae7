"""Tables from Python, and in the command."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.datasets import load_digits
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore import InputError
from nbcore.sklearn import NaiveBayes
from tests.tables.shapes import IRIS, IRIS_NAMES, PENGUIN_NAMES, PENGUINS, read, written
from tests.tables.tennis import NUMERIC_TENNIS, TENNIS

DATA = read(NUMERIC_TENNIS)
FRAME = pd.read_csv(io.StringIO(NUMERIC_TENNIS)).drop(columns="Play")
FORMS = {
    "texts": DATA.texts,
    "slice": DATA.texts[:],
    "array of rows": pd.Series(DATA.texts[:], dtype=object),
    "dicts": FRAME.to_dict("records"),
    "frame": FRAME,
    "frame with ids": FRAME.assign(id=range(14)).set_index(FRAME.index[::-1]),
    "arrow": pa.Table.from_pandas(FRAME),
    "array": FRAME.to_numpy(),
    "lists": FRAME.to_numpy().tolist(),
}


def posteriors(model, rows):
    return [each.posterior["No"] for each in model.classify_many(rows)]


@pytest.mark.parametrize("rows", FORMS.values(), ids=FORMS)
def test_rows_in_any_form_give_the_files_model(rows):
    expected = nbcore.train(DATA.texts, DATA.labels)
    model = nbcore.Model.from_bytes(nbcore.train(rows, DATA.labels).to_bytes())
    assert (len(model.columns.category), len(model.columns.number)) == (2, 2)
    assert posteriors(model, rows) == posteriors(expected, rows) == posteriors(expected, DATA.texts)
    assert nbcore.train([], []).learn(rows, DATA.labels).counts == model.counts
    assert nbcore.evaluate(rows, DATA.labels, test=(rows, DATA.labels)).correct == 13
    assert nbcore.evaluate(rows, DATA.labels, model=model).correct == 13
    assert NaiveBayes().fit(rows, DATA.labels).score(rows, DATA.labels) == 13 / 14
    assert model.learn(rows, DATA.labels).sizes == {"No": 10, "Yes": 18}


def test_gaps_in_a_frame_are_blanks():
    content = written(PENGUINS, PENGUIN_NAMES)
    data, frame = read(content), pd.read_csv(io.StringIO(content))
    for each in (frame, frame.convert_dtypes()):
        model = nbcore.train(each.drop(columns="species"), each["species"])
        assert model.counts == nbcore.train(data.texts, data.labels).counts


def test_roles_can_be_given():
    model = nbcore.train(FRAME, DATA.labels, text_columns=["Wind"], category_columns=["Humidity"])
    assert (model.fields.text_names, model.fields.columns) == (("Wind",), (("Humidity", "category"),))
    assert NaiveBayes(number_columns=[1]).fit(FRAME, DATA.labels).model_.fields.names == ["Temperature"]


def test_a_frame_with_text_uses_only_that():
    frame = pd.DataFrame({"size": [1.5, 2.5], "body": ["a red rose petal", "the blue sky above"]})
    model = nbcore.train(frame, ["X", "Y"])
    assert (model.fields, model.columns.text) == (None, ("body",))
    assert [each.label for each in model.classify_many(frame)] == ["X", "Y"]


def test_digits_agree_with_scikit_learn():
    pixels, digits = load_digits(return_X_y=True)
    assert np.array_equal(*(cross_val_score(each, pixels, digits, cv=2) for each in (NaiveBayes(), GaussianNB())))


def test_slips_are_refused():
    model, whole = nbcore.train(FRAME, DATA.labels), FRAME.assign(Play=DATA.labels)
    for message, call in {
        "labels' own column": lambda: nbcore.train(whole, whole["Play"]),
        "no column “Wind”": lambda: model.classify_many(FRAME.drop(columns="Wind")),
        "Row 0 has “x” under “Humidity”": lambda: model.classify_many(FRAME.assign(Humidity="x")),
        "14 texts but 2 labels": lambda: nbcore.train(FRAME, ["a", "b"]),
        "columns to choose from": lambda: nbcore.train(["a", "b"], ["X", "Y"], number_columns=[0]),
        "rows of a table": lambda: nbcore.train(["a", "b"], ["X", "Y"]).classify_many(DATA.texts),
    }.items():
        with pytest.raises(InputError, match=message):
            call()


def test_the_command_needs_no_option(tmp_path):
    def run(*arguments):
        command = [
            sys.executable,
            "-m",
            "nbcore",
            *(str(tmp_path / each) if "." in each else each for each in arguments),
        ]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    (tmp_path / "tennis.csv").write_text(TENNIS)
    (tmp_path / "iris.csv").write_text(written(IRIS, IRIS_NAMES))
    (tmp_path / "new.csv").write_text("Outlook,Temperature,Humidity,Wind\nSunny,Cool,High,Strong\n")
    assert "Category:  Outlook, Temperature, Humidity, Wind\n" in run("inspect", "tennis.csv")
    assert "14 rows: 2 classes, 4 columns." in run("train", "tennis.csv", "-o", "m.json", "--smoothing", "0")
    assert "0.795" in run("classify", "m.json", "--text", "Outlook=Sunny, Temperature=Cool, Humidity=High, Wind=Strong")
    assert "1 predicted" in run("classify", "m.json", "new.csv", "-o", "out.csv")
    assert "of 150" in run("evaluate", "iris.csv")
