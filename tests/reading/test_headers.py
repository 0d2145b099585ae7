import pytest

from nbcore.errors import InputError
from nbcore.reading import account_of

TOPICS = ["my card was charged twice", "the app crashes on start", "please refund the invoice", "login shows an error"]


def rows_of(size):
    return [(("billing", "tech")[n % 2], f"{TOPICS[n % 4]} again and again {n}") for n in range(size)]


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize("size", [8, 40, 3000])
@pytest.mark.parametrize(
    "top",
    [
        [("Report date:", "2024-03-01"), ("Verdict", "Message")],
        [("Support desk", "March"), ("Mood", "Customer said")],
        [("Feedback", ""), ("Mood", "Customer said")],
        [("Exported by", "Ann"), ("Queue", "All"), ("", ""), ("Bucket", "What went wrong?")],
        [("tech", "text")],
    ],
    ids=lambda top: top[0][0],
)
def test_the_header_is_found(read, top, size):
    data = read(lines(top + rows_of(size)))
    assert (list(zip(data.labels, data.texts, strict=True)), data.layout.names) == (rows_of(size), top[-1])


@pytest.mark.parametrize("size", [3, 300])
@pytest.mark.parametrize(
    "declared",
    [[("d", "string"), ("class", "meta")], [("billing tech", "string"), ("class", "")], [("d", "s"), ("c", "m")]],
)
def test_oranges_types_and_roles_are_not_data(pairs, declared, size):
    assert pairs(lines([("desk", "words"), *declared, *rows_of(size)], "\t")) == rows_of(size)


def test_orange_says_which_column_is_the_class(read):
    rows = [(label, text, "ab"[n % 3 > 0]) for n, (label, text) in enumerate(rows_of(12))]
    top = [("desk", "text", "category"), ("d", "string", "d"), ("class", "meta", "meta")]
    assert read(lines(top + rows, "\t")).label_name == "desk"


@pytest.mark.parametrize("size", [12, 3000])
@pytest.mark.parametrize("place", [0.1, 0.5, 1])
def test_rows_above_a_header_that_was_sorted_in_are_data(read, size, place):
    rows, at = sorted(rows_of(size)), int(size * place)
    data = read(lines([*rows[:at], ("label", "text"), *rows[at:]]))
    assert (list(zip(data.labels, data.texts, strict=True)), data.label_name) == (rows, "label")
    [file] = account_of(data)["files"]
    assert (file["rows"], file["skipped"], file["header_row"]) == (size, [], at + 1)


@pytest.mark.parametrize("header", [[], [("label", "text")]])
def test_a_first_row_in_a_class_of_its_own_is_kept_and_pointed_out(read, header):
    data = read(lines([*header, ("sales", "could somebody ring me about a larger plan"), *rows_of(100)]))
    assert len(data.texts) == 101
    assert "the only one labelled “sales”" in data.readings[0].notes[0]


def test_the_user_can_point_at_the_header(read, workbook):
    rows = [
        ("Some words about all this", "here"),
        (),
        ("Its place in our scheme of things", "All that they had to say to us."),
        *rows_of(6),
    ]
    for content in (lines(rows), workbook({"Data": rows})):
        data = read(content, header_row=3)
        assert (data.layout.names, data.labels) == (rows[2], [label for label, _ in rows_of(6)])
        for number in (2, 99):
            with pytest.raises(InputError, match=f"Row {number} is empty"):
                read(content, header_row=number)


@pytest.mark.parametrize("size", [8, 3000])
def test_odd_rows_of_data_are_no_header(read, size):
    rows = rows_of(size)
    assert len(read(lines([*rows[:3], ("Other", "Message"), *rows[3:]])).texts) == size + 1
    assert len(read(lines([("Fraud", "Someone has used my card without asking."), *rows])).texts) == size + 1
    numbered = [("n/a", "Fraud", "Where is my card?"), *((str(n), *row) for n, row in enumerate(rows))]
    assert len(read(lines([("id", "label", "text"), *numbered])).texts) == size + 1


def test_a_row_of_descriptions_under_the_header_is_part_of_it_and_is_named(read):
    top = [("id", "label", "text"), ("Unique number", "One of the two desks", "What the customer wrote to us")]
    data = read(lines([*top, *((str(n), *row) for n, row in enumerate(rows_of(50)))]))
    assert (len(data.texts), data.notes) == (50, ["The header was taken to go on in row 2."])
