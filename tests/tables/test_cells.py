"""Numbers and categories as people write them."""

import json

import pytest
import xlsxwriter

import nbcore
from nbcore.reading import UnclearError
from tests.tables.shapes import IRIS, IRIS_NAMES, read, written
from tests.tables.tennis import NUMERIC_TENNIS


def column(cells, role="number", beside=1, **options):
    content = written(
        [[cell, beside, "AB"[at % 2]] for at, cell in enumerate(cells)], ["Amount", "Other", "label"], "\t"
    )
    roles = {"number_columns": ["Other"], "category_columns": []}
    roles[f"{role}_columns"].append("Amount")
    return [row.cells[0] for row in read(content, header=True, **roles, **options).texts]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", "?", "NA", "", " n/a ", "−2", "1e3"], ["1.5", "", "", "", "", "-2", "1e3"]),
        (["1,5", "1,250", "1.200"], ["1.5", "1.250", "1200"]),
        (["1,200", "3.5", "1,000,000"], ["1200", "3.5", "1000000"]),
        (["1.5", "2,5"], ["1.5", "2.5"]),
        (["1.200", "3.125"], ["1.200", "3.125"]),
        (["950", "1,200"], ["950", "1200"]),
        (["$1,200", "-$5", "($7.50)"], ["1200", "-5", "-7.50"]),
        (["1.200,50 €", "3 €"], ["1200.50", "3"]),
        (["1 200", "1'300", "1\xa0400,5"], ["1200", "1300", "1400.5"]),
        (["12%", "7.5 %"], ["0.12", "0.075"]),
        (["125K", "$1.5k", "950"], ["125000", "1500", "950"]),
    ],
    ids=str,
)
def test_numbers_follow_their_columns_convention(cells, numbers):
    assert column(cells) == numbers


def test_other_columns_settle_a_doubt():
    assert column(["1,200", "3,125"], beside="0,5") == ["1.200", "3.125"]
    assert column(["1,200", "3,125"], beside="0.5") == ["1200", "3125"]


@pytest.mark.parametrize(
    ("cell", "problem"),
    [("tall", "not a number"), ("inf", "not a number"), ("1,200", "could be 1200 or 1.200"), ("1e200", "out of range")],
)
def test_a_bad_number_is_named_with_its_row(cell, problem):
    with pytest.raises(UnclearError, match=f"^Row 3 has “{cell}” under “Amount”, which .*{problem}"):
        column(["1", cell, "2"])


def test_a_word_among_guessed_numbers_is_pointed_out():
    with pytest.raises(UnclearError, match=r"Row 3 has “hot” under “Temperature”.* read as blanks"):
        read(content := NUMERIC_TENNIS.replace("Sunny,80", "Sunny,hot"))
    data = read(content, words_as_blanks=True)
    assert data.texts[1].cells[1] == ""
    assert "Under “Temperature”, words such as “hot” were read as blanks." in data.notes


def test_a_percentage_is_the_same_in_a_file_a_workbook_and_a_typed_row(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "rates.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["rate", 0.12, 0.335, 0.14], book.add_format({"num_format": "0.0%"}))
        sheet.write_column(0, 1, ["label", "a", "b", "a"])
    data = read("rate,label\n12%,a\n33.5%,b\n14%,a\n")
    assert nbcore.read(tmp_path / "rates.xlsx").texts == data.texts
    assert data.fields.row("rate = 33,5 %") == data.texts[1]


def test_between_semicolons_a_lone_comma_is_decimal():
    data = read("size;label\n1,250;a\n3,125;b\n", number_columns=["size"])
    assert [row.cells for row in data.texts] == [("1.250",), ("3.125",)]


def test_a_question_mark_is_no_class():
    assert read(NUMERIC_TENNIS + "Sunny,66,90,Strong,?\n").labels[-2:] == ["No", None]


@pytest.mark.parametrize(
    ("row", "problem"), [("Outlook=Sunny, Wnd=Weak", "no column “Wnd”"), ("Humidity=1,200", "1200 or 1.200")]
)
def test_a_typed_row_is_refused_with_the_cause(row, problem):
    with pytest.raises(nbcore.InputError, match=problem):
        read(NUMERIC_TENNIS).fields.row(row)


def test_categories():
    cells = ["Sunny", "sunny ", "Sunny", "?", "None", "NA"]
    assert column(cells, "category") == ["Sunny", "Sunny", "Sunny", "", "None", "NA"]
    assert column(cells, "category", merge_spellings=False)[1] == "sunny"
    assert column(cells, "category", beside="NA")[-1] == ""
    assert column(["1.0", "0", "NA", "1"], "category") == ["1", "0", "", "1"]


def test_true_is_not_one():
    records = [{"a": value, "label": "X"} for value in (True, 1, 1.0, 1.5)]
    assert [row.cells[0] for row in read(json.dumps(records), category_columns=["a"]).texts] == [
        "True",
        "1",
        "1",
        "1.5",
    ]


@pytest.mark.parametrize("footer", [["Total", 1, 2, 3, ""], ["Source: Fisher 1936"]], ids=str)
def test_rows_that_are_not_data_are_skipped(footer):
    rows = [*IRIS[:70], [], IRIS_NAMES, ["?", "NA", "", "", ""], ["", "", "", "", "setosa"], *IRIS[70:], footer]
    data = read(written(rows, IRIS_NAMES))
    assert sorted(row for each in data.readings[0].skipped.values() for row in each) == [71, 72, 73, 155]
    assert (len(data.texts), data.texts[70].cells, data.labels[70]) == (151, ("",) * 4, "setosa")
