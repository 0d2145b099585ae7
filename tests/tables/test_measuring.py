"""Holding out a table's rows, the settings that apply to it, the search and the Quality screen's views."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import nbcore
from nbcore import InputError
from nbcore.progress import finish
from nbcore.reading.rows import inputs_in
from nbcore.search import search
from nbcore.search.cross_validation import CrossValidation
from nbcore.settings import Settings
from nbcore.teaching.words import top_words
from nbcore.training import learner_for
from tests.tables.tennis import NUMERIC_ROLES, NUMERIC_TENNIS, ROLES, TENNIS
from tests.tables.test_estimates import table


def made(roles, size=200, text=False):
    chance = random.Random(0)
    labels = [chance.choice("XXY") for _ in range(size)]

    def cell(role, label):
        return int(chance.random() < (0.8 if label == "X" else 0.3)) if role == "c" else chance.gauss(label == "X", 1)

    texts = [" ".join(f"w{chance.randrange(20 if label == 'X' else 25)}" for _ in range(3)) for label in labels]
    return table(roles, [[cell(role, label) for role in roles] for label in labels], text and texts), labels


def test_identical_rows_are_separate_observations():
    rows, labels = made("cc")
    result = nbcore.evaluate(rows, labels)
    assert list(map(len, result.held_out.folds)) == [40] * 5
    assert result.model.calibration.rows == 200
    assert result.calibration_error < 0.15
    assert nbcore.evaluate(rows, labels, hold_out=0.25).rows == 50
    assert len(nbcore.evaluate(rows, labels, leave_one_out=True).held_out.folds) == 200
    assert nbcore.evaluate(rows, labels, test=(rows, labels)).notes == ()
    other = nbcore.evaluate(rows, labels, smoothing=1000)
    compared = result.compare(other)
    assert compared.only_first - compared.only_second == result.correct - other.correct > 8
    assert " rows and " in compared.verdict


def test_a_test_row_with_a_training_text_is_noted_whatever_its_cells():
    rows = table("c", [["a"], ["b"], ["c"], ["a"]], ["red", "", "red", ""])
    assert nbcore.evaluate(rows[:2], ["X", "Y"], test=(rows[2:], ["X", "Y"])).held_out.repeats == 1


def test_a_run_with_columns_pairs_with_one_on_the_text_alone():
    rows, labels = made("ccnn", text=True)
    compared = nbcore.evaluate(rows, labels).compare(nbcore.evaluate([row.text for row in rows], labels))
    assert compared.real
    assert compared.only_first > compared.only_second


@pytest.mark.parametrize(("roles", "text"), [("cc", False), ("cn", False), ("cn", True)])
def test_the_order_of_the_rows_changes_nothing(roles, text):
    def measured(rows, labels):
        result = nbcore.evaluate(rows, labels)
        folds = [Counter((rows[at], labels[at]) for at in fold) for fold in result.held_out.folds]
        found = finish(search(rows, labels)).to_json()
        return folds, result.to_json(), result.curve("learning"), result.experiment(), result.model.to_bytes(), found

    rows, labels = made(roles, text=text)
    assert measured(rows, labels) == measured(rows[::-1], labels[::-1])


def test_rows_that_only_teach_do_not_take_their_copies_with_them():
    rows, labels = made("c", 20)
    held_out = nbcore.evaluate(rows, labels, leave_one_out=True, untested=range(10)).held_out
    for at, found in zip(held_out.rows, held_out.predictions, strict=True):
        refit = nbcore.train(rows, [*labels[:at], None, *labels[at + 1 :]])
        assert found.posterior == pytest.approx(refit.classify(rows[at]).posterior)


@pytest.mark.parametrize("call", [nbcore.train, nbcore.evaluate])
@pytest.mark.parametrize(
    ("roles", "text", "chosen", "reason"),
    [
        ("c", False, {"variant": "complement"}, "no text column"),
        ("cn", False, {"ngrams": "1-2"}, "no text column"),
        ("c", False, {"keep_best": 3, "auto": True}, "no text column"),
        ("c", True, {"variance": "n-1"}, "Only a column of numbers"),
        ("n", False, {"smoothing": 0}, "only numbers"),
    ],
)
def test_a_setting_that_can_not_apply_is_refused(call, roles, text, chosen, reason):
    with pytest.raises(InputError, match=reason):
        call(*made(roles, text=text), **chosen)


def test_texts_have_no_variance():
    with pytest.raises(InputError, match="Only a column of numbers"):
        nbcore.train(["a", "b"], ["X", "Y"], variance="n-1")


@pytest.mark.parametrize("variant", ["bernoulli", "binary"])
def test_a_table_takes_the_variants_that_come_to_the_same(variant):
    assert nbcore.train(*made("cc"), variant=variant).to_bytes() == nbcore.train(*made("cc")).to_bytes()


def test_a_model_of_a_table_speaks_of_no_words():
    result = nbcore.evaluate(*made("nn"))
    model = result.model
    assert (repr(model), model.settings.describe()) == ("<gaussian model: 2 classes, 2 columns>", "Gaussian")
    assert set(model.settings.to_json()) - set(model.unused) == {"prior", "variance"}
    for refused in (model.sample, lambda: top_words(model), lambda: result.curve("smoothing")):
        with pytest.raises(InputError, match="table"):
            refused()


@pytest.mark.parametrize(("roles", "text"), [("ccc", False), ("n", False), ("cn", True)])
def test_the_search_scores_candidates_as_the_model_does(roles, text):
    rows, labels = made(roles, text=text)
    tried = finish(search(rows, labels)).tried
    assert all(each == each.checked_for(inputs_in(rows)) for each in tried)
    assert {each.variance for each in tried} == ({"n", "n-1"} if "n" in roles else {"n"})
    assert any(len(each.ngrams) > 1 for each in tried) == text
    validation = CrossValidation(rows, labels, range(len(rows)), len(rows))
    some = [*tried[:: 1 + len(tried) // 12], tried[0].but(smoothing=0)]
    for settings, accuracy in zip(some, finish(validation.accuracies(some)), strict=True):
        held_out = finish(learner_for(rows, labels, settings).test_on(validation.split))
        right = sum(each.label == truth for each, truth in zip(held_out.predictions, held_out.truth, strict=True))
        assert accuracy == Fraction(right, len(rows)), settings.describe()


LEFT_OVER = {"variant": "complement", "count_once": True, "keep_best": 2, "stop_words": ["a"], "stem": "english"}


@pytest.mark.parametrize("method", [{}, {"kind": "leave-one-out"}])
@pytest.mark.parametrize(
    ("view", "params"),
    [
        ("quality.summary", {}),
        ("quality.rows", {}),
        ("quality.pin", {}),
        ("quality.reliability", {}),
        ("quality.curve", {"name": "learning"}),
        ("quality.curve", {"name": "smoothing"}),
        ("search.find", {}),
    ],
)
def test_settings_left_over_from_texts_change_nothing(client, view, params, method):
    work = {
        "training": client.data(NUMERIC_TENNIS + NUMERIC_TENNIS.partition("\n")[2] * 2, "t.csv", **NUMERIC_ROLES),
        "method": method,
    }
    assert client.ask(view, work | {"settings": LEFT_OVER}, **params) == client.ask(view, work, **params)


def test_the_drawer_has_only_what_applies(client):
    work = {"training": client.data(NUMERIC_TENNIS, "t.csv", **NUMERIC_ROLES), "settings": LEFT_OVER}
    form = client.ask("settings.form", work, inputs=client.ask("settings.inputs", work))
    assert form["summary"] == "Mixed · smoothing 1"
    assert {each["name"]: each["unused"] for each in form["fields"]} == dict.fromkeys(
        ["smoothing", "prior", "variance"]
    )
    changed = client.ask("settings.change", work, changes={**form["fields"][0]["alongside"], "smoothing": 0})
    assert Settings.of(**changed) == Settings.of(smoothing=0, keep_best=2, stop_words="a", stem="english")
    assert "variance" not in [each["name"] for each in client.ask("settings.form", {})["fields"]]


def test_each_column_shows_its_estimates(client):
    work = {"training": client.data(TENNIS, "t.csv", **ROLES)}
    assert client.ask("estimates.columns", work, start=9)["names"] == ROLES["category_columns"]
    sunny = client.ask("estimates.column", work, name="Outlook", start=0)["lines"][2]
    assert (sunny["title"], sunny["classes"][0]) == ("Sunny", {"figure": "0.5", "working": "(3 + 1) / (5 + 3)"})
    work = {"training": client.data(NUMERIC_TENNIS, "t.csv", **NUMERIC_ROLES), "settings": {"variance": "n-1"}}
    lines = client.ask("estimates.column", work, name="Temperature", start=0)["lines"]
    assert [line["classes"][1]["figure"] for line in lines] == ["73", "6.16"]


def test_a_class_with_no_value_has_no_mean(client):
    rows = "size,age,label\n1,3,X\n2,4,X\n,5,Y\n"
    work = {"training": client.data(rows, "t.csv", number_columns=["size", "age"], label_column="label")}
    shown = client.ask("estimates.column", work, name="size", start=0)
    assert (shown["skipped"], shown["lines"][0]["classes"][1]["figure"]) == ("empty-class", "none")
