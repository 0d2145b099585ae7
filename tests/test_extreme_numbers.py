"""Smoothing is chosen within a range, and any number that saved work holds still gives its answers."""

import json
from fractions import Fraction

import pytest

import nbcore
from nbcore import InputError, Model, Settings
from nbcore.cli import main
from nbcore.settings import OPTIONS
from nbcore.sklearn import NaiveBayes

TEXTS, LABELS = [f"{word} w{n}" for n in range(20) for word in ("red", "blue")], ["X", "Y"] * 20
TRAINING = {"parts": [{"rows": list(zip(LABELS, TEXTS, strict=True))}]}
RANGE = "Smoothing must be a number from 0 to 1,000,000"
OUTSIDE = ["1000001", "1e30", "1e400", "1e999999999", "1e-999999999", "0.1e-999", f"1/{'3' * 5000}"]
HUGE = {"whole": 10**5000, "tiny": Fraction(1, 10**5000), "near 1": Fraction(10**400 + 1, 10**400)}
VIEWS = {
    "classify.text": {"text": "red"},
    "quality.summary": {},
    "quality.curve": {"name": "smoothing"},
    "quality.reliability": {},
    "report.html": {},
    "save.model": {},
    "search.find": {},
    "settings.form": {},
    "words.leading": {"label": "X", "most": 5},
    "words.table": {"label": "X", "find": "", "sort": "posterior", "descending": True, "start": 0, "size": 9},
    "working.show": {"text": "red blue red"},
    "working.slips": {"text": "red", "label": "X", "answer": "0.123"},
}


@pytest.mark.parametrize("smoothing", [*OUTSIDE, *HUGE.values()], ids=[*(each[:12] for each in OUTSIDE), *HUGE])
def test_a_program_is_told_the_range(smoothing):
    for call in (
        lambda: nbcore.train(TEXTS, LABELS, smoothing=smoothing),
        lambda: nbcore.train(TEXTS, LABELS, smoothing=smoothing, auto=True),
        lambda: nbcore.evaluate(TEXTS, LABELS, smoothing=smoothing),
        lambda: nbcore.from_tables({"X": 1, "Y": 1}, {"X": {"a": 1}, "Y": {"a": 2}}, "counts", smoothing=smoothing),
        lambda: NaiveBayes(smoothing=smoothing).fit(TEXTS, LABELS),
    ):
        with pytest.raises(InputError, match=RANGE):
            call()


@pytest.mark.parametrize("smoothing", OUTSIDE, ids=lambda typed: typed[:12])
def test_the_command_and_the_page_tell_the_range(client, capsys, smoothing):
    assert main(["train", "unread.csv", "-o", "m.json", "--auto", "--smoothing", smoothing]) == 2
    assert RANGE in capsys.readouterr().err
    work, changes = {"training": TRAINING}, {"smoothing": smoothing}
    assert RANGE in str(client.reply("settings.change", work, changes=changes)["error"])
    assert RANGE in str(client.reply("working.show", work, text="red", changes=changes)["error"])


@pytest.mark.parametrize("smoothing", ["1e-999", "1000000", f"{'1' * 40}/{'3' * 39}1"])
def test_the_ends_of_the_range_are_saved_exactly(smoothing):
    saved = nbcore.train(TEXTS, LABELS, smoothing=smoothing).to_bytes()
    assert Model.from_bytes(saved).settings.smoothing == Fraction(smoothing)


@pytest.mark.parametrize("name", OPTIONS)
def test_no_setting_takes_a_number_too_long_to_print(name):
    with pytest.raises(InputError, match="over 1,000 digits"):
        Settings.of(**{name: 10**5000})


@pytest.mark.parametrize("smoothing", ["1e+30", "9.9e+999"])
def test_a_model_file_with_more_smoothing_still_answers(smoothing):
    saved = json.loads(nbcore.train(TEXTS, LABELS).to_bytes())
    saved["settings"]["smoothing"] = smoothing
    model = Model.from_bytes(json.dumps(saved).encode())
    assert [each.label for each in model.classify_many(TEXTS)] == LABELS


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli", "complement"])
@pytest.mark.parametrize("smoothing", ["1e+30", "1e+400", "1e-400"])
def test_the_page_shows_saved_work_with_any_smoothing(client, smoothing, variant):
    work = {"training": TRAINING, "settings": {"smoothing": smoothing, "variant": variant}}
    for view, params in VIEWS.items():
        client.ask(view, work, **params)
    assert client.ask("settings.change", work, changes={"ngrams": "2"})["smoothing"] == smoothing


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli", "complement"])
@pytest.mark.parametrize("count", ["1e400", "1e-400"])
def test_a_typed_count_need_not_fit_a_float(client, count, variant):
    tables = {
        "kind": "counts",
        "classes": [["X", "1e400"], ["Y", "1e400"]],
        "words": [["red", [count, "0"]], ["blue", ["0", count]]],
    }
    work = {"model": {"tables": tables}, "settings": {"variant": variant}}
    for view, params in VIEWS.items():
        if not view.startswith(("quality", "search")):
            client.ask(view, work, **params)
    assert Model.from_bytes(client.ask("save.model", work)).classify("blue").label == "Y"


@pytest.mark.parametrize("value", [*HUGE.values(), "1e999999999"], ids=[*HUGE, "typed"])
def test_a_table_refuses_a_number_that_could_not_be_saved(value):
    with pytest.raises(InputError, match="“a” in class “X” must be a count"):
        nbcore.from_tables({"X": 1, "Y": 1}, {"X": {"a": value}, "Y": {"a": 1}}, "counts")


def test_complement_with_next_to_no_smoothing_and_a_class_with_no_words():
    model = nbcore.train(["red", ""], ["X", "Y"], variant="complement", smoothing="1e-400")
    assert model.classify("red").posterior == {"X": 0.5, "Y": 0.5}
