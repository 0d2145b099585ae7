"""A table needs no option, and a file of texts is never taken for one."""

import pytest

from nbcore import InputError
from nbcore.reading import account_of
from tests.tables import shapes
from tests.tables.shapes import DIGITS, IRIS, IRIS_NAMES, PIXELS, counter, decimals, made, read, written
from tests.tables.tennis import DAYS, HEADER, NUMERIC_TENNIS, TENNIS

TENNIS_ROWS, TENNIS_NAMES = [day[:5] for day in DAYS], HEADER.strip().split(",")
NUMBERED_IRIS = [[at, *row] for at, row in enumerate(IRIS, 1)]
DIGIT_FIRST = [[row[-1], *row[:-1]] for row in DIGITS]
WORDS = ["".join(letters) for letters in made(*["abcdefgh"] * 6)]

# A letter for each column: Label, text, category, number, or - for one that is left out.
TABLES = {
    "tennis": (TENNIS, True, "ccccL"),
    "tennis with numbers": (NUMERIC_TENNIS, True, "cnncL"),
    "tennis with days": (
        written([[f"D{n}", *row] for n, row in enumerate(TENNIS_ROWS, 1)], ["Day", *TENNIS_NAMES]),
        True,
        "-ccccL",
    ),
    "five days": (written(TENNIS_ROWS[1:6], TENNIS_NAMES), True, "ccccL"),
    "iris with ids": (written(NUMBERED_IRIS, ["Id", *IRIS_NAMES]), True, "-nnnnL"),
    "iris with bare ids": (written(NUMBERED_IRIS), False, "-nnnnL"),
    "iris from pandas": (written(NUMBERED_IRIS, ["", *IRIS_NAMES]), True, "-nnnnL"),
    "iris from R": (
        written([[f'"{r[0]}"', *r[1:5], f'"{r[5]}"'] for r in NUMBERED_IRIS], [f'"{n}"' for n in IRIS_NAMES], " "),
        True,
        "-nnnnL",
    ),
    "iris with a code": (written([[*r, len(r[4])] for r in IRIS], [*IRIS_NAMES, "target"]), True, "nnnn-L"),
    "decimal commas": (written(IRIS, None, ";").replace(".", ","), False, "nnnnL"),
    "decimal commas and spaces": (written(IRIS, None, " ").replace(".", ","), False, "nnnnL"),
    "ragged spaces": (
        written([[f"{v:{3 + at % 3}}" for v in r] for at, r in enumerate(IRIS)], None, " "),
        False,
        "nnnnL",
    ),
    "one measurement": (written([row[3:] for row in IRIS]), False, "nL"),
    "letters over digits": ("A B C\n0 0 0\n0 1 1\n1 0 1\n1 1 0\n", True, "ccL"),
    "hours that count up": ("Hours,Pass\n1,no\n2,no\n3,no\n4,yes\n5,no\n6,yes\n", True, "nL"),
    "points": (written(made(decimals(0, 9), decimals(0, 9), "AB"), ["x", "y", "c"]), True, "nnL"),
    "one mark a row": (written(shapes.ONE_MARK, ["red", "green", "blue", "sold"]), True, "cccL"),
    "digit first": (written(DIGIT_FIRST), False, "L" + "n" * 64),
    "named digit first": (written(DIGIT_FIRST, ["target", *PIXELS]), True, "L" + "n" * 64),
    "numbered pixels": (written(DIGITS, [*range(64), "target"]), True, "n" * 64 + "L"),
    "numbered columns": (written(DIGITS, list(range(65))), True, "n" * 64 + "L"),
    "a hundred digits": (written(DIGITS[:100]), False, "n" * 64 + "L"),
    "mushroom": (written(shapes.MUSHROOM), False, "Lcccccccc"),
    "votes": (written(shapes.VOTES), False, "L" + "c" * 16),
    "car": (written(shapes.CAR), False, "ccccL"),
    "adult": (written(shapes.ADULT, None, ", "), False, "ncncncncL"),
    "wine": (written(shapes.WINE), False, "L" + "n" * 13),
    "pima": (written(shapes.PIMA), False, "nnnnnL"),
    "titanic": (written(shapes.TITANIC, shapes.TITANIC_NAMES), True, "-Lc-cnc-n-c"),
    "penguins": (written(shapes.PENGUINS, shapes.PENGUIN_NAMES), True, "Lcnnc-"),
    "dates": (
        written(made(["2024-03-01", "2024-04-02"], "ab", decimals(0, 9), "XY"), ["When", "Shop", "Kg", "Sold"]),
        True,
        "-cnL",
    ),
    "letters": ("A, aba\nA, aab\nB, bbb\nB, abb\n", False, "Lt"),
    "two columns of words": (written(row[3:] for row in TENNIS_ROWS), False, "Lt"),
    "words with ids": (written(made(counter, WORDS, "XY"), ["id", "word", "label"]), True, "-tL"),
    "names with counts": (written(made(WORDS, "FM", range(900)), ["name", "class", "count"]), True, "tL-"),
    "addresses": (
        written(made(lambda _, n: f"http://a{n}.com", range(50), "XY"), ["address", "length", "label"]),
        True,
        "t-L",
    ),
    "text beside numbers": (
        written(made(lambda r, _: " ".join(r.sample(WORDS, 4)), *[decimals(0, 9)] * 4, "XY"), [*"abcde", "label"]),
        True,
        "t----L",
    ),
}
for name, rows, names, roles in [
    ("tennis", TENNIS_ROWS, TENNIS_NAMES, "ccccL"),
    ("iris", IRIS, IRIS_NAMES, "nnnnL"),
    ("flags", shapes.FLAGS, ["x1", "x2", "x3", "x4", "y"], "ccccL"),
    ("digits", DIGITS, [*PIXELS, "target"], "n" * 64 + "L"),
]:
    for separator in (",", ";", "\t", " ", ", "):
        TABLES[f"{name} {separator!r}"] = (written(rows, names, separator), True, roles)
        TABLES[f"bare {name} {separator!r}"] = (written(rows, None, separator), False, roles)


def roles_of(data):
    [file] = account_of(data)["files"]
    roles = {at: role[0] for role in ("text", "category", "number") for at in file[f"{role}_columns"]}
    return "".join((roles | {file["label_column"]: "L"}).get(at, "-") for at in range(len(file["columns"])))


@pytest.mark.parametrize(("content", "has_header", "roles"), TABLES.values(), ids=TABLES)
def test_roles_are_guessed(content, has_header, roles):
    data = read(content)
    assert (roles_of(data), data.layout.header_row is not None) == (roles, has_header)
    assert len(data.texts) == content.count("\n") - has_header
    assert data.readings[0].question is None


def test_the_account_says_what_is_used_and_what_is_not():
    data = read(TABLES["titanic"][0])
    assert data.notes == [
        "This was read as a table, with “Pclass”, “Sex”, “SibSp” and “Embarked” as categories, and “Age” and “Fare” as "
        "numbers. The label is “Survived”. Left out: “PassengerId” (a counter), “Name” (names or ids), “Ticket” "
        "(names or ids) and “Cabin” (names or ids)."
    ]
    assert account_of(data)["files"][0]["left_out"][0] == {"column": 0, "holds": "a counter"}


def test_equal_rows_are_not_flagged():
    assert account_of(read(written(shapes.FLAGS * 2)))["flags"] == []


def test_words_that_turn_up_in_any_place_are_asked_about():
    content = "A, a, b, a\nA, b, a, a\nB, b, b, a\nB, a, b, b\nA, a, a, b\n"
    question = read(content).readings[0].question
    assert read(content, **question.first.options).texts[0] == "a, b, a"
    assert read(content, **question.second.options).texts[0].cells == ("a", "b", "a")


@pytest.mark.parametrize(
    ("options", "roles"),
    [
        ({"label_column": "Outlook"}, "Lnncc"),
        ({"labelled": False}, "cnncc"),
        ({"number_columns": ["Humidity"]}, "--n-L"),
        ({"text_columns": ["Outlook"], "category_columns": ["Humidity"], "label_column": "Play"}, "t-c-L"),
    ],
    ids=str,
)
def test_what_is_not_given_is_guessed(options, roles):
    assert roles_of(read(NUMERIC_TENNIS, **options)) == roles


@pytest.mark.parametrize("other", [{"number_columns": [1]}, {"text_columns": [1]}, {"label_column": 1}], ids=str)
def test_a_column_has_one_role(other):
    with pytest.raises(InputError, match="“Temperature” can't be both"):
        read(NUMERIC_TENNIS, category_columns=[1], **other)


def test_arff_types_are_obeyed():
    head = (
        "@relation r\n@attribute doors {2,4}\n@attribute seats integer\n@attribute made date\n@attribute ok {no,yes}\n"
    )
    data = read(head + "@data\n2,2,2020-01-01,no\n4,?,2020-01-02,yes\n{1 4, 3 yes}\n{0 4}\n")
    assert roles_of(data) == "cn-L"
    assert [row.cells for row in data.texts] == [("2", "2"), ("4", ""), ("2", "4"), ("4", "0")]
    assert data.labels == ["no", "yes", "yes", "no"]


@pytest.mark.parametrize("first_line", ["Outlook Temperature Humidity Wind Play Tennis", "Table 3.2"])
def test_a_first_line_that_does_not_fit_the_columns_is_pointed_out(first_line):
    rows = TENNIS.replace(",", " ").partition("\n")[2]
    with pytest.raises(InputError, match=r"first line has \d words, and the rows have 5 values"):
        read(f"{first_line}\n{rows}")


def test_a_remark_on_the_odd_row_leaves_a_table_a_table():
    remarks = {7: "measured again after the rain", 90: "a leaf was torn at its tip"}
    data = read(written([[remarks.get(at, ""), *row] for at, row in enumerate(IRIS)], ["Notes", *IRIS_NAMES]))
    assert [field.role for field in data.fields.columns] == ["number"] * 4
    assert "Left out: “Notes” (mostly empty)." in data.notes[0]
