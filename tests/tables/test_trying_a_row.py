"""The form for a row, and what each of its values says."""

import math

import pytest

from nbcore import Model
from nbcore.teaching.highlights import cell_marks, marks
from tests.tables.tennis import NUMERIC_ROLES, NUMERIC_TENNIS, ROLES, TENNIS
from tests.tables.tickets import TICKET_ROLES, TICKETS


@pytest.fixture
def table(client):
    def table(content=NUMERIC_TENNIS, roles=NUMERIC_ROLES, **settings):
        return {"training": client.data(content, "rows.csv", **roles), "settings": settings}

    return table


def filled(client, work, written, or_start=True):
    return client.ask("row_form.filled", work, written=written, or_start=or_start)


def values(form):
    return [control["value"] for control in form["controls"]]


def cells(client, work, text, *keys):
    return [tuple(map(cell.get, keys)) for cell in client.ask("classify.text", work, text=text)["cells"]]


def test_the_form_has_the_training_values_and_ranges(client, table):
    assert [(each["kind"], each["choices"], each["hint"]) for each in filled(client, table(), "")["controls"]] == [
        ("choice", ["Overcast", "Rain", "Sunny"], ""),
        ("number", [], "64 to 85"),
        ("number", [], "65 to 96"),
        ("choice", ["Strong", "Weak"], ""),
    ]
    starts = client.ask("row_form.overview", table(), samples=["Outlook = Rain; Humidity = 70"])["starts"]
    assert [each["title"] for each in starts] == ["Rain, 70", "Row 2: No", "Row 3: No", "Row 4: Yes"]


def test_texts_have_no_form(client):
    assert client.ask("row_form.overview", {"training": client.data("X\tred\nY\tblue\n")}, samples=[]) is None


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("", ["Sunny", "85", "85", "Weak"]),
        ("a text from other data", ["Sunny", "85", "85", "Weak"]),
        ("Petal = 3; Sepal = 4", ["Sunny", "85", "85", "Weak"]),
        ("Day = 1; Outlook = Rain; Mood = low; Humidity = 72,5; Month = May", ["Rain", "", "72,5", ""]),
        ("Outlook = ; Temperature = ; Humidity = ; Wind = ", ["", "", "", ""]),
    ],
)
def test_any_text_gives_a_row_and_an_answer(client, table, written, expected):
    form = filled(client, table(), written)
    assert values(form) == expected
    assert client.ask("classify.text", table(), text=written) == client.ask("classify.text", table(), text=form["row"])


def test_a_new_row_can_start_blank(client, table):
    assert values(filled(client, table(), "", or_start=False)) == [""] * 4


def test_a_value_that_looks_like_a_column_stays_whole(client, table):
    work = table("Rule,Class\na; b = 1,X\nc,Y\n", {"category_columns": ["Rule"], "label_column": "Class"})
    assert values(filled(client, work, "Rule = a; b = 1")) == ["a; b = 1"]


def test_a_word_for_a_number_is_named_and_skipped(client, table):
    written = "Outlook = Fog; Temperature = warm; Humidity = 72,5"
    form = filled(client, table(), written)
    assert form["controls"][1]["problem"] == "“Temperature” takes a number, not “warm”."
    assert form["row"] == "Outlook = Fog; Temperature = ; Humidity = 72.5; Wind = "
    assert cells(client, table(), written, "text", "skipped") == [
        ("Fog", "not seen in training"),
        ("warm", "can’t be read as a number"),
        ("72.5", None),
        ("", "no value"),
    ]


def test_a_column_with_no_say_gives_the_reason(client, table):
    work = table("Size,Age,Label\n1,2,X\n1,3,X\n1,,Y\n", {"number_columns": ["Size", "Age"]})
    assert cells(client, work, "Size = 1; Age = 2", "side", "skipped") == [
        ("unknown", "the column never varies"),
        ("unknown", "a class has no value here"),
    ]


def test_each_value_has_the_textbooks_factor(client, table):
    day = "Outlook = Sunny; Temperature = Cool; Humidity = High; Wind = Strong"
    sides, factors = zip(*cells(client, table(TENNIS, ROLES, smoothing="0"), day, "side", "factor"), strict=True)
    assert sides == ("for", "against", "for", "for")
    assert factors == pytest.approx([(3 / 5) / (2 / 9), (3 / 9) / (1 / 5), (4 / 5) / (3 / 9), (3 / 5) / (3 / 9)])


def test_a_zero_names_its_column_and_value(client, table):
    verdict = client.ask("classify.text", table(smoothing="0"), text="Outlook = Overcast; Humidity = 90")
    assert verdict["zeros"] == [{"label": "No", "words": ["Outlook = Overcast"]}]
    assert verdict["cells"][0]["factor"] is None


def test_a_far_number_does_not_rule_a_class_out(client, table):
    assert cells(client, table(), "Temperature = 1e50", "factor")[1][0] > 1e300


def test_the_prior_and_the_marks_add_up_to_the_score(client, table):
    model = Model.from_bytes(client.ask("save.model", table(TICKETS, TICKET_ROLES)))
    row = model.fields.row({"Message": "refund the crash", "Channel": "chat", "Amount": 40})
    found = marks(model, row.text, "billing", "tech") + cell_marks(model, row, "billing", "tech")
    billing, tech = model.classify(row).gaps
    assert math.log(4 / 3) + sum(mark.weight for mark in found) == pytest.approx(billing - tech)


def test_only_a_rows_text_is_marked_as_words(client, table):
    verdict = client.ask("classify.text", table(TICKETS, TICKET_ROLES), text="refund\nChannel = chat; Amount = 40")
    assert [mark["text"] for mark in verdict["marks"]] == ["refund"]
    assert [cell["column"] for cell in verdict["cells"]] == ["Channel", "Amount"]


def test_an_opened_model_starts_from_typical_values(client, table):
    client.session.put_file("model", client.ask("save.model", table()))
    work = {"model": {"name": "tennis", "file": "model"}}
    assert client.ask("row_form.overview", work, samples=[])["starts"][0]["title"] == "Typical of No"
    form = filled(client, work, "")
    assert (values(form), form["controls"][1]["hint"]) == (["Sunny", "74.6", "86.2", "Strong"], "mean 73.6")


def test_thousands_of_values_are_searched(client, table):
    content = "Town,Class\n" + "".join(f"Town {n},{'XY'[n % 2]}\n" for n in range(3000))
    work = table(content, {"category_columns": ["Town"], "label_column": "Class"})
    (control,) = filled(client, work, "Town = town 299")["controls"]
    assert (control["kind"], control["choices"]) == ("search", ["Town 299", *(f"Town 299{n}" for n in range(10))])
    assert len(filled(client, work, "Town = ")["controls"][0]["choices"]) == 50


def test_a_row_with_nothing_known_is_not_called_words(client, table):
    (headline,) = client.ask("classify.text", table(), text="Outlook = Fog")["headline"]
    assert "nothing in this row" in headline
