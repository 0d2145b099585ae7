"""A file that is valid CSV is read as the standard says."""

import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbcore.reading import opening

PIECES = st.sampled_from([*"\t,;|\"'\\ \n\n#\x1e\x1f\0é", '""', '","', "pos", "neg", "text", "label", "red", "1", ", "])
CELLS = st.lists(PIECES, max_size=12).map("".join)
WRITERS = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from("\t,;|"),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
        "lineterminator": st.sampled_from(["\n", "\r\n"]),
    }
)
CHUNKS = st.sampled_from([7, 64, 500_000])


def written(rows, **style):
    out = io.StringIO()
    csv.writer(out, **style).writerows(rows)
    return out.getvalue()


def cells_of(read, content, chunk, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "_CHUNK", chunk)
        table = read(content, encoding="utf-8", **options).table
    return [table.row(row) for row in range(table.height)]


@settings(max_examples=500)
@given(
    st.integers(2, 4).flatmap(lambda n: st.lists(st.lists(CELLS, min_size=n, max_size=n), max_size=8)), WRITERS, CHUNKS
)
def test_whatever_csv_writer_writes_is_read_back_whole_with_the_options_given(read, rows, style, chunk):
    rows = [*rows, ["some words", *["x"] * (len(rows[0]) - 1 if rows else 1)]]
    options = {"separator": style["delimiter"], "quote": '"', "header": False, "labelled": False, "text_columns": (0,)}
    assert cells_of(read, written(rows, **style), chunk, **options) == rows


@settings(max_examples=500)
@given(st.lists(st.tuples(st.sampled_from(["pos", "neg"]), CELLS), max_size=12), WRITERS, st.booleans(), CHUNKS)
def test_whatever_csv_writer_writes_under_a_header_is_read_back_whole_with_no_option(read, rows, style, swap, chunk):
    rows = [("label", "text"), ("pos", 'so "fine"'), ("neg", "not so fine"), *rows]
    rows = [list(row[::-1] if swap else row) for row in rows]
    assert cells_of(read, written(rows, **style), chunk) == rows


ROWS = [("ham" if n % 2 else "spam", f"message number {n}") for n in range(10)]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ",;|\t")
def test_a_cell_may_hold_lines_that_look_like_rows(pairs, separator, quoting):
    rows = [*ROWS, ("ham", "see my export\n" + written(ROWS, delimiter=separator, lineterminator="\n").strip())]
    assert pairs(written(rows, delimiter=separator, quoting=quoting)) == rows


def test_between_tabs_two_stray_quotes_join_no_rows_unless_the_user_says_so(read):
    rows = [*ROWS, ("ham", '"Wait here.'), ("spam", 'I will be back."')]
    content = "".join(f"{label}\t{text}\n" for label, text in rows)
    data = read(content)
    assert list(zip(data.labels, data.texts, strict=True)) == rows
    assert "on line 11" in data.readings[0].notes[0]
    assert read(content, quote='"').texts[-1] == "Wait here.\nspam\tI will be back."


@pytest.mark.parametrize("chunk", [7, 64, 500_000])
def test_one_broken_row_spoils_no_cell_of_several_lines(pairs, monkeypatch, chunk):
    monkeypatch.setattr(opening, "_CHUNK", chunk)
    rows = [(label, f"Hi,\n\n{text}") for label, text in ROWS]
    assert pairs(written(rows[:5]) + 'ham,"never closed\n' + written(rows[5:]))[4:] == [
        rows[4],
        ("ham", '"never closed'),
        *rows[5:],
    ]


def test_reading_leaves_the_hosts_limit_on_a_field_alone():
    program = (
        "import csv; before = csv.field_size_limit(); from nbcore.reading import *; from nbcore.progress import finish;"
        """data = finish(read_sources([Source('a', b'X,"' + b'a, ' * 99_999 + b'"\\nY,"b"c\\n')]));"""
        "assert (len(data.texts[0]), csv.field_size_limit()) == (299_996, before)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
