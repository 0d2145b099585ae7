"""Numbers and categories as people write them."""

import json

import pytest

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
        (["12%", "7.5 %"], ["12", "7.5"]),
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
    with pytest.raises(UnclearError, match=r"Row 3 has “hot” under “Temperature”.* make the column a category"):
        read(NUMERIC_TENNIS.replace("Sunny,80", "Sunny,hot"))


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
