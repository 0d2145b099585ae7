import pytest

CLASSES = ["joy", "anger", "fear"]


def marked(labels, on="1", off="0", classes=CLASSES):
    """A row for each of `labels`, which names the columns to mark. None leaves them all blank."""
    rows = [
        [f"some words number {n}", *("" if label is None else on if name in label else off for name in classes)]
        for n, label in enumerate(labels)
    ]
    return "\n".join(map(",".join, [["text", *classes], *rows]))


@pytest.mark.parametrize(("on", "off"), [("1", "0"), ("1.0", "0.0"), ("TRUE", "FALSE"), ("x", ""), ("Yes", "No")])
def test_the_marked_column_is_the_label(read, on, off):
    labels = CLASSES * 4 + [None] * 50
    dataset = read(marked(labels, on, off))
    assert (dataset.labels, dataset.label_name) == (labels, "Marked class")
    assert "which of “joy”, “anger” and “fear” is marked" in dataset.readings[0].notes[0]


def test_a_row_with_several_marks_takes_the_first_and_says_so(read):
    dataset = read(marked([*CLASSES * 4, "anger fear"]))
    assert dataset.labels[-1] == "anger"
    assert any("1 row had more than one label" in note for note in dataset.readings[0].notes)


def test_one_of_the_columns_can_still_be_chosen(read):
    assert read(marked(CLASSES * 4), label_column="anger").labels == ["0", "1", "0"] * 4


@pytest.mark.parametrize(
    "content",
    [
        marked(["joy", "joy anger", "", "fear anger"] * 5),
        marked(["spam"] * 9 + ["long"] * 9 + ["spam long"], classes=["spam", "long"]),
        "\n".join(f"{row},{'ab'[n % 2] if n else 'label'}" for n, row in enumerate(marked(CLASSES * 4).split("\n"))),
    ],
    ids=["independent flags", "two flags that agree once", "a label column of its own"],
)
def test_other_flags_are_left_alone(read, content):
    assert "Marked class" not in read(content).layout.names
