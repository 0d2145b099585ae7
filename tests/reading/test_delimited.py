import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore.reading import account_of, opening

ROWS = [
    ("bug", "The app crashes on start"),
    ("billing", "I was charged twice"),
    ("bug", "Export gives an empty page"),
    ("billing", "Please send my invoice"),
    ("bug", "Search finds nothing"),
    ("billing", "Refund the last payment"),
]


def lines(pattern, rows=ROWS):
    return "".join(pattern.format(l=label, t=text, n=n) + "\n" for n, (label, text) in enumerate(rows, 1))


@pytest.mark.parametrize(
    "content",
    [
        lines("{l}\t{t}"),
        lines("{t}\t{l}"),
        lines("{l},{t}"),
        lines("{t};{l}"),
        lines("{l}|{t}"),
        lines("{l}, {t}"),
        lines("{t}, {l}"),
        lines("{l}: {t}"),
        lines("{l}    {t}"),
        "x,y\n" + lines("{t},{l}"),
        lines('"{l}","{t}"'),
        lines('"{l}", "{t}"'),
        lines('"{l}"\t"{t}"'),
        lines("'{l}';'{t}'"),
        lines("{l},{t},"),
        lines("{l}\t\t{t}"),
        lines("{n},{t},{l}"),
        lines("{l}\t{t}").replace("\n", "\r"),
        lines("{l}\t{t}").replace("\n", "\r\r\n"),
        "\ufeff" + lines("{l}\t{t}"),
        "sep=;\n" + lines("{l};{t}"),
        "sep=;\nlabel;text\n" + lines("{l};{t}"),
        "v1,v2\n" + lines("{l},{t}"),
        "0,1\n" + lines("{l},{t}"),
        ",0,1\n" + lines("{n},{l},{t}"),
        ",text,label\n" + lines("{n},{t},{l}"),
        "Unnamed: 0,Unnamed: 0.1,words,bucket\n" + lines("{n},{n},{t},{l}"),
        '"text","label"\n' + lines('"{n}","{t}","{l}"'),
        "label,text\n" + lines("{l},{t},"),
        "Support tickets\n\nlabel,text\n" + lines("{l},{t}"),
        "Support tickets,\n,\nKinds,Words\n" + lines("{l},{t}"),
        "Support tickets\n\n" + lines("{t}\t{l}"),
        "Tickets, March\nlabel\ttext\n" + lines("{l}\t{t}"),
        "Exported,2024-05-01\nBy,Ann\n\nCategory,Message\n" + lines("{l},{t}"),
        "# Exported: today\n# Source: desk, first floor\n" + lines("{l},{t}"),
        "Details,,Values\nid,text,label\n" + lines("{n},{t},{l}"),
        "\n,label,,text\n" + lines(",{l},,{t}") + ",,,\n,,,\n",
        "id,text,label\n" + lines("{n},{t},{l}") + "Total,,6\n",
        "label,text\n" + lines("{l},{t}", ROWS[:3]) + "label,text\n" + lines("{l},{t}", ROWS[3:]),
        "```csv\ntext,label\n" + lines("{t},{l}") + "```\n",
        "| label | text |\n|---|:---|\n" + lines("| {l} | {t} |"),
        "Timestamp,What went wrong?,Coded as\n" + lines("1/{n}/2024 10:00:00,{t},{l}"),
        "Nr;Betrag;Freitext;Gruppe\n" + lines("{n};{n},50;{t};{l}"),
        "text,label,split\n" + lines("{t},{l},train", ROWS[:4]) + lines("{t},{l},test", ROWS[4:]),
        "text,label,Remarks\n" + lines("{t},{l},checked"),
    ],
)
def test_every_way_of_writing_a_table_reads_the_same(pairs, content):
    assert pairs(content) == ROWS


@pytest.mark.parametrize(
    "rows",
    [
        [("X", "a"), ("Y", "b")],
        [("A", "aba")],
        [("A", "aba"), ("B", "bbb"), ("B", "bab"), ("B", "abb")],
        [("Y", "red"), ("X", "blue")],
        [("X", "red"), ("X", "red"), ("Y", "red")],
        [("Y", "a"), ("Y", "b"), ("Y", "c"), ("N", "d")],
        [("N", "d")] + [("Y", f"some longer text {n}") for n in range(40)],
        [("positive", "good"), ("negative", "bad")],
        [("question", "how do I pay"), ("bug", "it crashes")],
        [("spam", "nice review"), ("ham", "see you")],
        [("X", "text"), ("Y", "message")],
        [("0", "bad"), ("1", "good")],
        [("1", "one"), ("2", "two"), ("3", "three"), ("1", "uno")],
        [("X", "我的密码忘了"), ("Y", "我要退款")],
        [("NA", "null"), ("None", "NaN"), ("NA", "n/a")],
        [("constructor", "__proto__"), ("__proto__", "constructor")],
        [("=1+1", "=1+1"), ("<b>hi</b>", "<b>hi</b>")],
        [("X", "red"), ("X", ""), ("Y", "blue")],
        [("X", '"hi there'), ("Y", 'bye"'), ("X", "ok")],
        [("X", "red " * 32_768 + "x"), ("Y", "blue")],
        [("X", "a\x85b\u2028c"), ("Y", "blue")],
    ],
)
@pytest.mark.parametrize("separator", "\t,")
def test_typed_in_rows_are_all_data_with_the_label_first(pairs, rows, separator):
    assert pairs(lines(f"{{l}}{separator}{{t}}", rows)) == rows


def test_a_long_quoted_cell_loads(read):
    assert len(read(f'X,"{"a," * 65_536}b"\nY,blue\n').texts[0]) == 131_073


@pytest.mark.parametrize("pattern", ["{l},{t}", "{t},{l}", "{n},{t},{l}", "{l},{t},{n}", "{l}, {t}"])
@pytest.mark.parametrize("header", [True, False])
def test_unquoted_commas_stay_in_the_text(read, pattern, header):
    rows = [*ROWS, ("bug", "Slow, very slow, today"), ("billing", "It cost 1,000 euros"), ("bug", "Oh, no")]
    dataset = read(header * (pattern.format(l="label", t="text", n="id") + "\n") + lines(pattern, rows))
    assert list(zip(dataset.labels, dataset.texts, strict=True)) == rows
    assert f"lines {7 + header}, {8 + header} and {9 + header}" in dataset.readings[0].notes[0]


def test_every_text_may_have_an_unquoted_comma(pairs):
    rows = [(label, f"Hello, {text}") for label, text in ROWS]
    for pattern in ("{l},{t}", "{t},{l}", "{l};{t}", "{l}\t{t}", "{t}\t{l}"):
        assert pairs(lines(pattern, rows)) == rows


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"She said \\"no\\", twice"', 'She said "no", twice'),
        ('"She said "no" to me, twice"', 'She said "no" to me, twice'),
        ('"Never closed', '"Never closed'),
        ('A 5" disk', 'A 5" disk'),
        ('"Hi,\n\nthanks, Ann"', "Hi,\n\nthanks, Ann"),
    ],
)
def test_careless_quoting_spoils_no_other_row(pairs, written, text):
    assert pairs(f"label,text\nbug,{written}\n" + lines('{l},"{t}"')) == [("bug", text), *ROWS]


def test_cells_pasted_from_a_spreadsheet_quote_only_line_breaks(pairs):
    pasted = 'bug\t"two\nlines"\r\nbug\tsays "no"\r\nbilling\t"Quoted" start\r\n'
    assert pairs(pasted) == [("bug", "two\nlines"), ("bug", 'says "no"'), ("billing", '"Quoted" start')]


def test_rows_are_accounted_for_by_line_number(read):
    dataset = read('Report\n\nlabel,text\nbug,"two\nlines"\n\n,no label yet\nstray words\nbilling,pay\n')
    assert dataset.labels == ["bug", None, "billing"]
    assert [dataset.table.line(row) for row in dataset.ids] == [4, 7, 9]
    file = account_of(dataset)["files"][0]
    assert {skip["reason"]: skip["places"] for skip in file["skipped"]} == {
        "above the table": ["1"],
        "blank": ["2", "6"],
        "no text, and a label that no text has": ["8"],
    }
    assert file["rows"] == len(dataset.texts) + sum(skip["count"] for skip in file["skipped"])


@pytest.mark.parametrize("header", ["", "text\n", "Review text\n"])
def test_plain_lines_load_without_labels(pairs, header):
    texts = ["Hello, how are you?", "Well, it broke; again.", "Fine", '"Quoted', 'words"', "Yes, please, now."]
    expected = texts if not header else [*texts[:3], *texts[5:]]
    assert pairs(header + "\n".join(expected)) == [(None, text) for text in expected]


def test_a_space_separates_only_labels_that_are_plainly_not_words(pairs):
    assert pairs("+ so good\n- dull\n+ fun\n") == [("+", "so good"), ("-", "dull"), ("+", "fun")]
    for lines in (["A dog", "I ran", "A cat"], ["How so", "Why not", "How now"], ["# hash", "1 more", "2 less"]):
        assert pairs("\n".join(lines)) == [(None, line) for line in lines]


def test_options_override_each_guess(read, pairs):
    assert pairs("Hi, you\nOh, me\n", labelled=False) == [(None, "Hi, you"), (None, "Oh, me")]
    assert pairs("a~b c\nd~e f\n", separator="~") == [("a", "b c"), ("d", "e f")]
    assert pairs("pos a b\nneg c\n", separator=" ") == [("pos", "a b"), ("neg", "c")]
    assert pairs("label\ttext\nX\ta\n", header=False) == [("label", "text"), ("X", "a")]
    assert pairs("p\tq\nX\ta\n", header=True) == [("X", "a")]
    assert pairs('X\t"hi\nY\tbye"\n', quote='"') == [("X", "hi\nY\tbye")]
    assert pairs('X,"hi"\nY,bye\n', quote="") == [("X", '"hi"'), ("Y", "bye")]
    dataset = read("a,b,c\nx,y,z\n", header=True, label_column="C", text_columns=("b", 0))
    assert (dataset.texts, dataset.labels, dataset.text_names, dataset.label_name) == (["y\nx"], ["z"], ("b", "a"), "c")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(read, encoding):
    dataset = read("X\tDie Größe ist für mich zu groß\nY\tschön wäre es\n".encode(encoding))
    assert (dataset.labels, dataset.texts[0]) == (["X", "Y"], "Die Größe ist für mich zu groß")
    assert (dataset.table.accented_line is not None) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("mac-roman", "Die Größe ist für mich zu groß, schön wäre es"),
        ("koi8-r", "заказ не пришёл, верните пожалуйста деньги за доставку"),
        ("iso8859-2", "świetna jakość, proszę o zwrot pieniędzy za zamówienie"),
    ],
)
def test_older_mac_and_unix_encodings_are_guessed(read, encoding, text):
    assert read(f"X\t{text}\nY\t{text}\n".encode(encoding)).texts == [text, text]


def test_typed_lines_may_have_a_class_of_one_row(read):
    assert read("c: Beijing tea\nc: Shanghai tea\nc: Macao\nj: Tokyo tea\n").labels == ["c", "c", "c", "j"]
    assert set(read("Note: it works\nNote: it fails\nAnd then I said: no\n").labels) == {None}


def test_the_user_can_name_the_encoding(read):
    content = "X\tcafé\nY\tthé\n".encode("mac-roman")
    assert read(content, encoding="mac_roman").texts == ["café", "thé"]
    assert "don't fit" in read(content, encoding="utf-8").readings[0].notes[0]


WORDS = st.sampled_from(["red", "blue", "it's", "é", "日本", '"', '"so"', "a,b", "so,", ";", "|", "'", "5", "\\", "#"])
TEXTS = st.lists(st.tuples(WORDS, st.sampled_from([" ", " ", " ", "\n"])), min_size=2, max_size=8).map(
    lambda words: "some " + "".join(word + gap for word, gap in words) + "words"
)
TABLES = st.lists(st.tuples(st.sampled_from(["pos", "neg", "so so"]), TEXTS), min_size=1, max_size=25).map(
    lambda rows: [*rows, ("pos", "this is fine"), ("neg", "this is not"), ("so so", "this might be")]
)


@settings(max_examples=300)
@given(
    TABLES,
    st.sampled_from("\t,;|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([7, 64, 500_000]),
)
def test_random_tables_read_back(pairs, rows, separator, quoting, line_end, header, label_first, chunk):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows(row if label_first else row[::-1] for row in [("label", "text")] * header + rows)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "_CHUNK", chunk)
        assert pairs(out.getvalue()) == rows


@settings(max_examples=200)
@given(TABLES, st.booleans())
def test_random_tables_with_literal_quotes_read_back(pairs, rows, label_first):
    rows = [(label, text.replace("\n", " ").removeprefix("some ").removesuffix(" words")) for label, text in rows]
    rows.append(("pos", 'he said "yes" to it'))
    assert pairs(lines("{l}\t{t}" if label_first else "{t}\t{l}", rows)) == rows
