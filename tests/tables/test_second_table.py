"""A file to test on, add or label follows the roles of the training data."""

import json

import pytest

import nbcore
from nbcore import InputError
from nbcore.progress import finish
from nbcore.reading import Source, combine, read_for_labelling, read_like, reader_of
from tests.stored.test_project_file import opened
from tests.tables.shapes import ADULT, DIGITS, FLAGS, IRIS, IRIS_NAMES, WINE, read, written
from tests.tables.tennis import DAYS, NUMERIC_TENNIS, TENNIS
from tools.paths import ROOT

TEXTS = "text,label\nred rose petal,Yes\nblue sky above,No\n"


def like(content, training):
    return finish(read_like(reader_of([Source("b", content.encode())]), {}, training.columns, set(training.labels)))[0]


def to_label(content, training):
    reader = reader_of([Source("b", content.encode())])
    return finish(read_for_labelling(reader, {}, set(training.labels), training.columns))


@pytest.mark.parametrize("second", [like, to_label])
def test_roles_are_followed_in_any_order_and_whatever_a_guess_would_say(second):
    training = read(NUMERIC_TENNIS, category_columns=["Outlook", "Temperature"], number_columns=["Humidity"])
    rows = [["No", 1, heat, "Rain", "x"] for heat in (61.5, 72.5, "hot", 64.5, 80.5)]
    data = second(written(rows, ["play", "HUMIDITY", "temperature", "outlook", "Wind"]), training)
    assert training.fields.row(data.texts[2]) == "Outlook = Rain; Temperature = hot; Humidity = 1"
    assert (data.labels, data.lacking) == (["No"] * 5, [])


def test_a_missing_column_is_named_and_left_blank():
    training = read(TENNIS)
    data = like("Wind,Outlook,Play\nweak,Fog,no\n", training)
    assert "has no column “Temperature” or “Humidity”" in data.lacking[0]
    both = combine([training, data])
    assert (both.texts[-1].cells, both.labels[-1]) == (("Fog", "", "", "Weak"), "No")
    assert both.texts[-1].fields == training.fields


@pytest.mark.parametrize("size", [1, 3, 14])
@pytest.mark.parametrize(
    ("rows", "label", "separator"),
    [(WINE, 0, ","), (FLAGS, 4, ","), (ADULT, 8, ", "), ([day[:5] for day in DAYS], 4, " ")],
    ids=["wine", "flags", "adult", "tennis"],
)
def test_a_file_with_no_header_may_lack_the_label(rows, label, separator, size):
    training = read(written(rows, None, separator))
    data = to_label(written([[*row[:label], *row[label + 1 :]] for row in rows[:size]], None, separator), training)
    assert (data.texts, data.labels, data.lacking) == (training.texts[:size], [None] * size, [])
    for second in (like, to_label):
        data = second(written(rows[:size], None, separator), training)
        assert (data.texts, data.labels) == (training.texts[:size], training.labels[:size])


def test_the_last_feature_is_not_taken_for_the_label():
    training = read(written(FLAGS, "abcdy"))
    data = to_label(written([row[:4] for row in FLAGS], "abcd"), training)
    assert (data.texts, set(data.labels)) == (training.texts, {None})


@pytest.mark.parametrize("second", [like, to_label])
@pytest.mark.parametrize(
    ("first", "other", "message"),
    [
        (TENNIS, TEXTS, "none of the training data's columns"),
        (TENNIS, written(IRIS, IRIS_NAMES), "none of the training data's columns"),
        (written(IRIS), written(WINE), "not laid out like"),
        (TEXTS, TENNIS, "is a table"),
        ("Yes\tred rose\nNo\tblue sky\n", TENNIS, "is a table"),
    ],
    ids=range(5),
)
def test_a_file_with_none_of_the_columns_is_refused(second, first, other, message):
    with pytest.raises(InputError, match=message):
        second(other, read(first))


@pytest.mark.parametrize("contents", [(TENNIS, TEXTS), (TEXTS, TENNIS), (TENNIS, written(IRIS))], ids=range(3))
def test_other_kinds_of_rows_are_not_added(contents):
    with pytest.raises(InputError, match="can't be added"):
        combine(list(map(read, contents)))


def test_a_labelled_export_is_read_with_the_same_columns(tmp_path):
    (path := tmp_path / "iris.csv").write_text(written(IRIS, IRIS_NAMES))
    data = nbcore.read(path)
    model = nbcore.train(data.texts, data.labels)
    nbcore.classify_file(model, path, out := tmp_path / "out.csv", posteriors=True)
    for again in (nbcore.read(out), nbcore.read(out, like=model)):
        assert (again.texts, again.labels) == (data.texts, data.labels)


@pytest.mark.parametrize(
    ("content", "columns", "first"),
    [(TENNIS, (["Temperature"], "Play"), "Hot"), (written(DIGITS), ([1], 64), "0")],
    ids=["tennis", "digits"],
)
def test_a_project_of_version_1_keeps_its_text(client, content, columns, first):
    """The columns are those that version 1 guessed."""
    old = opened(client, (ROOT / "tests/stored/frozen/taught-1.nbproject").read_bytes()) | {"version": 1, "model": None}
    old |= {slot: client.data(content + "\n" * at) for at, slot in enumerate(("training", "test", "batch"))}
    project = client.ask("save.upgrade", {}, project=old, ids={})
    model = json.loads(client.ask("save.model", project))
    assert (model["columns"]["text"], model["columns"]["label"]) == columns
    for slot in ("training", "test", "batch"):
        assert client.ask("data.rows", project, slot=slot)["rows"][0]["excerpt"] == first
