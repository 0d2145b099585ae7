import sys
import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nbcore
from nbcore.unicode_text import _MAY_BE_MARKS, normal_form

# Marks of several classes, characters that decompose into marks, and letters that compose with them.
PIECES = st.text(
    "\u0301\u0323\u0307\u0338\u0344\u0f73\uff9e\u093e\u0b47\u0b3e =aéİｶ\u1100\u1161", min_size=1, max_size=4
)


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
@given(runs=st.lists(st.tuples(PIECES, st.sampled_from([1, 70, 300])), max_size=4))
def test_the_normal_form_is_unicodes(form, runs):
    text = "".join(piece * times for piece, times in runs)
    assert normal_form(form, text) == unicodedata.normalize(form, text)


def test_every_character_that_becomes_a_mark_is_looked_for():
    every = map(chr, range(sys.maxunicode + 1))
    assert _MAY_BE_MARKS.fullmatch(
        "".join(c for c in every if unicodedata.combining(unicodedata.normalize("NFKD", c)[0]))
    )


@pytest.mark.parametrize(
    "rows", ["text,label,{}\nred wine,X,1\n", "text,label\nred wine,{}\n"], ids=["heading", "label"]
)
def test_a_file_with_a_cell_of_marks_is_quick(tmp_path, rows):
    (path := tmp_path / "rows.csv").write_text(rows.format("a" + "\u0301\u0323" * 100_000) + "blue sky,Y\n", "utf-8")
    start = time.process_time()
    assert nbcore.read(path, label_column="label").texts == ["red wine", "blue sky"]
    assert time.process_time() - start < 5


@pytest.mark.parametrize("tokens", ["words", "words-and-punctuation", "spaces", "characters", "sklearn"])
@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0f73\u0f73", "\u0301\u00ad\u0323"], ids=range(3))
def test_a_text_of_marks_is_quick(tokens, marks):
    text, start = "İ" + marks * 100_000, time.process_time()
    assert nbcore.train([f"{text} red", "blue"], ["X", "Y"], tokens=tokens, stop_words="a").classify(text).label
    assert time.process_time() - start < 10  # sorting them by insertion takes far longer
