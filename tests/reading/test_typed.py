"""Rows typed by hand, lines with a label word, and the questions that such files can leave open."""

import pytest

import nbcore
from nbcore.cli import main
from nbcore.progress import finish
from nbcore.reading import Source, read_for_labelling, reader_of
from nbcore.views import practice
from nbcore.views.arrival import typed

TEXTS = ["my card was charged twice", "the app crashes, again", "please refund it", "login shows an error"] * 3


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            "comedy, fun, couple, love\naction, fast, furious, shoot",
            [("comedy", "fun, couple, love"), ("action", "fast, furious, shoot")],
        ),
        ("spam, review\nno, message", [("spam", "review"), ("no", "message")]),
        ("a much longer label, x\nanother long label, x", [("a much longer label", "x"), ("another long label", "x")]),
        ('X, "hi there\nY, bye"', [("X", '"hi there'), ("Y", 'bye"')]),
        (
            "PAY:card, at 10:30\n\nspam: hi, you\nno label\n, nor, this",
            [("PAY:card", "at 10:30"), ("spam", "hi, you"), (None, "no label"), (None, "nor, this")],
        ),
        ("好，很好，真的\n差，不好", [("好", "很好，真的"), ("差", "不好")]),
        ("text,label\nred rose,X\nblue sky,Y", [("X", "red rose"), ("Y", "blue sky")]),
        ("a red rose\tX\nthe blue sky\tY", [("X", "a red rose"), ("Y", "the blue sky")]),
        ('[{"text": "red", "label": "X"}]', [("X", "red")]),
        ("+ so good\n- dull\n+ fun", [("+", "so good"), ("-", "dull"), ("+", "fun")]),
    ],
)
def test_typed_rows_split_at_the_first_separator_and_copied_tables_are_read_as_files(text, rows):
    assert finish(typed(text))["rows"] == rows


def test_typed_rows_to_classify_keep_a_start_that_is_no_class():
    read = reader_of([Source("Typed rows", b"fast, couple, shoot, fly")])
    data = finish(read_for_labelling(read, {"label_first": True}, {"action", "comedy"}))
    assert (data.texts, data.labels) == (["fast, couple, shoot, fly"], [None])


def test_typed_rows_have_a_header_if_the_user_says_so(pairs):
    assert pairs("Desk, Words\na, red, rose\n", label_first=True, header=True) == [("a", "red, rose")]


def test_our_own_exercises_can_be_typed_in_or_saved_as_a_file(pairs):
    for seed in range(100):
        rows = [tuple(row) for row in practice.exercise("multinomial", seed)["table"][1:]]
        text = "".join(f"{label}, {text}\n" for label, text in rows)
        assert pairs(text, **finish(typed(text))["options"]) == pairs(text) == rows


def test_the_user_can_say_whether_the_box_holds_a_table():
    text = "a red rose,X\nthe blue sky,Y\npink,X"
    assert finish(typed(text))["summary"] == "3 rows in 3 classes"
    assert finish(typed(text, as_file=True))["summary"] == "3 rows in 2 classes"


@pytest.mark.parametrize("labels", [("spam", "ham"), ("no", "yes"), ("text", "label"), ("price", "date")])
def test_a_file_of_typed_rows_may_start_with_any_label(pairs, labels):
    rows = [(labels[n % 2], text) for n, text in enumerate(TEXTS[:6])]
    assert pairs("".join(f"{label}, {text}\n" for label, text in rows)) == rows


@pytest.mark.parametrize("labels", [("DESC:def", "NUM:date"), ("SPAM", "HAM"), ("billing", "tech"), ("1", "-1")])
@pytest.mark.parametrize(
    "pattern",
    [
        "{l} {t}",
        "{n} {l} {t}",
        "{l:>9} {t}",
        "{l}\xa0{t}",
        "{l} - {t}",
        "{t}. {l}",
        '"{n}" "{t}" "{l}"',
        "{n:<6}{l:<12}{t}",
        '{l} "{t}"',
    ],
)
@pytest.mark.parametrize("size", [12, 1200])
def test_tables_with_spaces_between_their_columns(pairs, labels, pattern, size):
    rows = [(labels[2 * n >= size], f"{TEXTS[n % 12]} {'abcdefghijklm'[n % 13]}{n}") for n in range(size)]
    content = "".join(pattern.format(l=label, t=text, n=n) + "\n" for n, (label, text) in enumerate(rows, 1))
    assert [(label, text.rstrip(".")) for label, text in pairs(content)] == rows


@pytest.mark.parametrize(
    "starts",
    [
        ["What is", "How is", "Who is"],
        ["i want", "can you", "please do"],
        ["- do", "- see"],
        ["2024-01-01 saw", "2024-01-02 saw"],
    ],
)
def test_lines_that_start_alike_have_no_labels(pairs, starts):
    lines = [f"{starts[n % len(starts)]} the thing with number {n}" for n in range(30)]
    assert pairs("\n".join(lines)) == [(None, line) for line in lines]


def test_a_sentence_that_lists_usual_names_is_no_header(pairs):
    lines = [f"we saw it {'again ' * n}, and then it went {'away ' * n}." for n in range(9)]
    lines.insert(4, "the whole thing is lacking in wit , content , class , and all else that counts .")
    assert pairs("\n".join(lines)) == [(None, line) for line in lines]


OPEN = [
    (
        "".join(f"{('Rechnung', 'Technik')[n % 2]} bitte um Hilfe {n}\n" for n in range(8)),
        {"--separator space": (8, 0), "--no-labels": (0, 8)},
    ),
    (
        "comedy, fun, couple, love\naction, fast, furious, shoot\ncomedy, fly, fast, fun\naction, shoot, fun, fly\n",
        {"--label-first": (4, 0), "--separator comma": (4, 0)},
    ),
    (
        "mood,they say\ngood,it was very nice\nbad,it was dull\ngood,we had a laugh\nbad,it went on\n",
        {"--no-header": (5, 0), "--header": (4, 0)},
    ),
]


@pytest.mark.parametrize(("content", "answers"), OPEN, ids=["label or word", "list or table", "names or data"])
def test_an_open_question_names_the_flags_that_settle_it(tmp_path, capsys, content, answers):
    (path := tmp_path / "rows.txt").write_text(content)
    with pytest.raises(nbcore.InputError, match="in Python"):
        nbcore.read(path)
    assert main(["inspect", str(path)]) == 2
    asked = capsys.readouterr().err
    for flags, (labelled, unlabelled) in answers.items():
        assert f"give {flags} (" in asked
        assert main(["inspect", str(path), *flags.split()]) == 0
        assert f"{labelled} labelled, {unlabelled} unlabelled" in capsys.readouterr().out
