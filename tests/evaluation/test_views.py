"""The page's views give the API's figures."""

import pytest

import nbcore


def as_file(texts, labels):
    return "".join(f"{label or ''}\t{text}\n" for text, label in zip(texts, labels, strict=True))


@pytest.fixture
def work(client, corpus):
    return {"training": client.data(as_file(*corpus(150))), "settings": {"smoothing": "0.5"}}


@pytest.mark.parametrize(
    ("method", "given"),
    [
        ({}, {}),
        ({"kind": "test", "folds": 3, "seed": 4}, {"folds": 3, "seed": 4}),
        ({"kind": "leave-one-out"}, {"leave_one_out": True}),
        ({"kind": "hold-out", "share": 0.4}, {"hold_out": 0.4}),
        ({}, {"test": True}),
    ],
    ids=str,
)
def test_every_method(client, work, corpus, method, given):
    work["method"] = method
    if "test" in given:
        given = {"test": corpus(70, seed=1)}
        work["test"] = client.data(as_file(*given["test"]).lower(), "test.tsv")
    expected = nbcore.evaluate(*corpus(150), smoothing=0.5, **given)
    summary = client.ask("quality.summary", work)
    assert (summary["correct"], summary["macro"]["f"], summary["standing"]) == (
        expected.correct,
        expected.macro_f,
        "better",
    )
    assert client.ask("quality.reliability", work) == expected.to_json()["reliability"]
    assert client.ask("quality.training", work)["accuracy"] == expected.training_accuracy
    assert client.ask("quality.confidence", work, text="a1")["confidence"] == expected.model.classify("a1").confidence
    points = client.ask("quality.curve", work, name="smoothing")["points"]
    assert [point["accuracy"] for point in points] == [point.accuracy for point in expected.curve("smoothing")]

    mistakes = client.ask("quality.rows", work)
    confidences = [row["confidence"] for row in mistakes["rows"]]
    assert mistakes["total"] == expected.rows - expected.correct
    assert confidences == sorted(confidences, reverse=True)
    for row in mistakes["rows"][:3]:
        winner = client.ask("quality.explain", work, row=row["row"])["verdict"]["posterior"][0]
        assert (winner["label"], winner["p"]) == (row["guess"], pytest.approx(row["posterior"], abs=1e-9))
    matrix = client.ask("quality.confusion", work)
    for each in matrix["cells"]:
        cell = [matrix["labels"][each["truth"]], matrix["labels"][each["guess"]]]
        assert client.ask("quality.rows", work, cell=cell)["total"] == each["rows"] == expected.confusion[*cell]


def test_the_calibration_is_the_apis_when_it_uses_only_some_folds(client, corpus):
    work = {"training": client.data(as_file(*corpus(7000)))}
    expected = nbcore.train(*corpus(7000)).classify("a1 b2").confidence
    assert client.ask("quality.confidence", work, text="a1 b2")["confidence"] == expected


def test_an_opened_model_needs_test_data(client, corpus):
    model = nbcore.train(*corpus(100))
    client.session.put_file("model", model.to_bytes())
    work = {"model": {"file": "model"}, "method": {"kind": "leave-one-out"}}
    assert "Add labelled test data" in client.reply("quality.summary", work)["error"]
    work["test"] = client.data(as_file(*corpus(50, seed=1)))
    expected = nbcore.evaluate(*corpus(50, seed=1), model=model)
    assert client.ask("quality.summary", work)["accuracy"] == expected.accuracy
    assert client.ask("quality.reliability", work)["confidence"]["error"] == expected.calibration_error


@pytest.mark.parametrize(
    ("labelled", "tested", "note"), [(100, 100, "stay out"), (0, 150, "include"), (20, 150, "include")]
)
def test_reviewed_rows_teach_and_are_tested_only_for_want_of_others(client, corpus, labelled, tested, note):
    texts, labels = corpus(150)
    rows = [
        [label if row < labelled else None, text] for row, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]
    edits = [{"kind": "label", "row": row + 1, "label": labels[row], "reviewed": True} for row in range(labelled, 150)]
    work = {"training": {"parts": [{"rows": rows}], "edits": edits}}
    summary = client.ask("quality.summary", work)
    expected = nbcore.evaluate(texts, labels, untested=range(tested, 150))
    assert (summary["rows"], summary["correct"]) == (tested, expected.correct)
    assert note in summary["notes"][0]
    assert expected.model.calibration.rows == tested
    assert client.ask("quality.confidence", work, text="a1")["confidence"] == expected.model.classify("a1").confidence


def test_with_many_classes_the_table_shows_one_and_its_neighbours(client, corpus):
    work = {"training": client.data(as_file(*corpus(600, classes="ABCDEFGHIJKLMNOPQRST")))}
    matrix = client.ask("quality.confusion", work, around="C")
    assert (matrix["shown"][0], len(matrix["shown"]), len(matrix["labels"])) == (2, 10, 20)
    assert sum(cell["rows"] for cell in matrix["cells"]) == 600


def test_ruled_out_rows_have_a_column_of_their_own(client):
    work = {"training": client.data("X\tred\nY\tblue\n"), "test": client.data("X\tred blue\nY\tblue\n")}
    work["settings"] = {"smoothing": 0}
    assert client.ask("quality.confusion", work)["labels"] == ["X", "Y", None]
    [row] = client.ask("quality.rows", work, cell=["X", None])["rows"]
    assert client.ask("quality.explain", work, row=row["row"])["verdict"]["status"] == "ruled-out"


@pytest.mark.parametrize("kind", ["folds", "leave-one-out", "hold-out"])
@pytest.mark.parametrize("rows", ["X\tred\nY\tblue\n", "X\tred\nY\tred\n", "X\tred\nX\tred rose\nY\tblue\n"])
def test_a_handful_of_rows_breaks_no_view(client, kind, rows):
    work = {"training": client.data(rows), "method": {"kind": kind}}
    assert client.ask("quality.summary", work)["standing"] == "too-few"
    assert client.ask("quality.confidence", work, text="red")["confidence"] is None
    assert client.ask("quality.reliability", work)["confidence"] is None
    for name in ("learning", "smoothing", "vocabulary"):
        assert client.ask("quality.curve", work, name=name)["points"]
    for row in client.ask("quality.rows", work)["rows"]:
        reply = client.reply("quality.explain", work, row=row["row"])
        assert "result" in reply or "fewer than two classes" in reply["error"]


def test_other_data_leaves_nothing_behind(client, work):
    client.ask("quality.summary", work)
    summary = client.ask("quality.summary", {**work, "training": client.data("P\tred\nP\tred a\nQ\tblue\nQ\tblue b\n")})
    assert ([each["label"] for each in summary["classes"]], summary["rows"]) == (["P", "Q"], 4)


def test_pinned_runs_compare_after_their_data_has_gone(client, work):
    runs = [client.ask("quality.pin", {**work, "settings": each}) for each in ({}, {"keep_best": 2})]
    assert client.ask("quality.compare", {}, first=runs[0], second=runs[1])["real"]
    assert len(client.ask("quality.export", {}, runs=runs).splitlines()) == 3
