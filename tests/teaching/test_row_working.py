import json
import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nbcore
from nbcore.cli import main
from nbcore.views.working import worked
from tests.tables.tennis import COOL_DAY, NUMERIC_DAY, NUMERIC_ROLES, NUMERIC_TENNIS
from tests.teaching.tables import numeric_tennis, tennis, tickets, trained, wide


@pytest.mark.parametrize(("smoothing", "sunny", "no"), [(0, "3 / 5", "486/611"), (1, "(3 + 1) / (5 + 3)", "3025/4201")])
def test_play_tennis(smoothing, sunny, no):
    model = tennis(smoothing=smoothing)
    working = nbcore.explain(model, COOL_DAY)
    assert working.exact == {"No": Fraction(no), "Yes": 1 - Fraction(no)}
    assert re.search(rf"Outlook = Sunny +{re.escape(sunny)}", working.text())
    counts = [("Overcast", ["0", "4"]), ("Rain", ["2", "3"]), ("Sunny", ["3", "2"]), ("total", ["5", "9"])]
    assert working.columns[0][:3] == ("Outlook: k = 3 values", counts, 2)
    assert not re.search("word|Multinomial|vocabulary", working.text())
    assert nbcore.explain(model, "outlook=sunny, Temperature=Cool; Humidity=High; Wind=Strong").text() == working.text()


@pytest.mark.parametrize(
    ("variance", "rows", "no"),
    [("n-1", ["38", "6.16441", "0.0340"], 0.7921), ("n", ["33.7778", "5.81187", "0.0332"], 0.8065)],
)
def test_play_tennis_with_numbers(variance, rows, no):
    working = nbcore.explain(numeric_tennis(smoothing=0, variance=variance), NUMERIC_DAY)
    assert [entries[1] for _, entries in working.columns[1].rows] == ["9", "657", "73", "304", *rows]
    assert float(working.posteriors["No"].decimal) == pytest.approx(no, abs=5e-5)
    assert working.exact == {"No": None, "Yes": None}
    assert f"exp(-(66 - 73)^2 / (2 × ({rows[1]})^2)) / ({rows[1]} × √(2π))" in working.text()
    assert rf"\frac{{1}}{{{rows[1]} \sqrt{{2\pi}}}}" in working.latex()
    assert working.latex().isascii()


def test_skipped_cells_are_named_with_the_reason():
    roles = {"a": "category", "b": "category", "c": "number", "d": "number"}
    model = trained(roles, [("x", "y", 1, 2), ("x", "z", 1, None)], ["P", "Q"])
    working = nbcore.explain(model, {"b": "new", "c": 1, "d": 3})
    assert working.skipped_cells == {"a": "blank", "b": "unseen", "c": "constant", "d": "empty-class"}
    assert "the cell is blank: “a”. Skipped, because no training row has the value: “b”." in working.text()
    assert "nothing in this row" in working.text()
    assert working.exact["P"] == Fraction(1, 2)


def test_words_and_cells_stand_together():
    working = nbcore.explain(tickets(), {"Body": "refund zzz", "Channel": "chat", "Amount": 12})
    assert [line.name for line in working.lines] == ["prior", "“refund”", "Channel = chat", "Amount = 12"]
    assert working.skipped == {"zzz": 1}


def test_many_columns_and_many_values_fold():
    model, row = wide()
    working = nbcore.explain(model, row, words=5)
    assert (len(working.columns), working.lines[-1].name) == (5, "the other 59 columns")
    assert all(
        math.isclose(working.joints[label].log, joint.log)
        for label, joint in nbcore.explain(model, row, words=64).joints.items()
    )
    model = trained({"id": "category"}, [[f"v{n}"] for n in range(40)], ["P", "Q"] * 20)
    (table,) = nbcore.explain(model, {"id": "v9"}).columns
    assert (table.rows[table.marked], table.rows[-2][0]) == (("v9", ["0", "1"]), "the other 30 values")


def test_far_values_and_large_means_stay_readable():
    model = trained({"x": "number"}, [[1e9 + 0.1], [1e9 + 0.4], [-3], [-4]], list("PPQQ"))
    working = nbcore.explain(model, {"x": "1e40"})
    assert re.fullmatch(r"≈ 10\^\(-\d\.\d+e70\)", str(working.joints["P"]))
    assert working.columns[0].curves[1].mean == "(-3.5)"
    assert dict(working.columns[0].rows)["added to the variance"] == ["2.5e8", "2.5e8"]
    assert not re.search(r"\d{20}", working.text())
    model = trained({"x": "number"}, [[1e9 + each] for each in (0.1, 0.4, 1, 2)], list("PPQQ"))
    assert nbcore.explain(model, {"x": 1e9}).columns[0].curves[0].mean == "1000000000.25"


NUMBERS = st.sampled_from([None, 0, 1, 2.5, -7, 1e-100, 1e9, 1e100])
ROW = st.tuples(st.sampled_from([None, "a", "b", "c"]), NUMBERS, NUMBERS, st.text("ab ", max_size=4))


@settings(max_examples=200)
@given(
    rows=st.lists(ROW, min_size=5, max_size=5),
    row=ROW,
    options=st.sampled_from([{}, {"smoothing": 0}, {"variant": "bernoulli"}, {"variant": "complement"}]),
    words=st.sampled_from([0, 12]),
)
def test_the_posterior_is_the_predictions(rows, row, options, words):
    roles = {"c": "category", "x": "number", "y": "number"}
    model = trained(roles, rows, list("PPQQR"), ("t",), **options)
    row = dict(zip("cxyt", row, strict=True))
    working = nbcore.explain(model, row, words=words)
    posteriors = {label: math.exp(each.log) for label, each in working.posteriors.items()}
    assert posteriors == pytest.approx(model.classify(row).posterior, abs=1e-9)
    for label, exact in working.exact.items():
        assert exact is None or exact == pytest.approx(posteriors[label], abs=1e-9)
    assert not re.search(r"\b(nan|inf)\b", json.dumps(worked(working, "2", True), allow_nan=False), re.IGNORECASE)
    assert nbcore.find_slips(model, row, "P", "0.12").summary


def test_the_command(tmp_path, capsys):
    tennis(smoothing=0).save(path := tmp_path / "model.json")
    assert main(["explain", str(path), "--text", "Outlook = Sunny; Wind = Gale", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["exact"]["No"], printed["skipped_cells"]["Wind"]) == ("3/5", "unseen")


def test_the_rows_behind_a_factor(client):
    work = {"training": client.data(NUMERIC_TENNIS, "tennis.csv", **NUMERIC_ROLES), "model": None, "settings": {}}
    work |= {"batch": None, "putAway": []}
    shown = client.ask("working.show", work, text="Outlook = sunny; Humidity = 90")
    assert (shown["title"], shown["second"]["variant"]) == ("Smoothing 1, variance over n", None)
    for line, rows, first in zip(shown["lines"][1:], [3, 5], ["Outlook = Sunny", "Humidity = 85"], strict=True):
        asked = {key: line[key] for key in ("kind", "word", "value")}
        page = client.ask("working.documents", work, label="No", start=0, size=8, **asked)
        assert (page["documents"], page["rows"][0]["parts"][1]) == (rows, first)
