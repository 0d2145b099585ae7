import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

import nbcore
from nbcore.features.spans import token_spans
from nbcore.features.tokenisers import tokeniser
from tools import unicode_table

NAMES = ["words", "words-and-punctuation", "spaces", "characters", "sklearn"]
tricky = st.text("abAB1 '’.-_\n\u00a0éÉe\u0301İßσς密码のกี้नमस्ते👍🏽\u200d\u200c\ufe0f=\u0338\u00ad한", max_size=30)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("A b, c!", ["a", "b", "c"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("résumé re\u0301sume\u0301", ["résumé", "résumé"]),
        ("don't don’t 'quoted' ‘so’ rock'n'roll a''b", ["don't", "don't", "quoted", "so", "rock'n'roll", "a", "b"]),
        ("ΟΔΟΣ οδος", ["οδοσ", "οδοσ"]),
        ("می\u200cخواهم \u200cx\u200d", ["می\u200cخواهم", "x"]),
        ("Wort\u00adteil \u200fשלום\u200e", ["wortteil", "שלום"]),
        (
            "ok👍🏽👍 ❤️❤ 🇩🇪🇫🇷 👩\u200d🔬 \U0001fae9",
            ["ok", "👍🏽", "👍", "❤", "❤", "🇩🇪", "🇫🇷", "👩\u200d🔬", "\U0001fae9"],
        ),
        ("我要退款。iPhone坏", ["我", "要", "退", "款", "我要", "要退", "退款", "iphone", "坏"]),
        ("ที่นี่", ["ที่", "นี่", "ที่นี่"]),
        ("한국어 문장", ["한국어", "문장"]),
        ("a—b\u00a0c…d\u200be “f” 3.14 ½", ["a", "b", "c", "d", "e", "f", "3", "14", "½"]),
        ("lone\ud800 \x00 surrogate", ["lone", "surrogate"]),
    ],
)
def test_words(text, tokens):
    assert tokeniser("words").tokens(text) == tokens


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("words-and-punctuation", ["isn't", "it", ",", "é", "?", "…"]),
        ("spaces", ["isn't", "it,", "é?…"]),
        ("characters", list("isn'tit,é?…")),
        ("sklearn", ["isn", "it"]),
    ],
)
def test_the_other_tokenisers(name, tokens):
    assert tokeniser(name).tokens("Isn’t  it,\tÉ?…") == tokens


@given(tricky)
def test_sklearn_tokens_are_scikit_learns(text):
    assert tokeniser("sklearn").tokens(text) == CountVectorizer().build_analyzer()(text)


@given(tricky)
def test_composed_and_decomposed_text_give_the_same_words(text):
    cut = tokeniser("words").tokens
    assert cut(unicodedata.normalize("NFC", text)) == cut(unicodedata.normalize("NFD", text))


@pytest.mark.parametrize("name", NAMES)
@given(texts=st.lists(tricky, min_size=1, max_size=4))
def test_counting_whole_chunks_equals_counting_each_texts_tokens(name, texts):
    counts = nbcore.train(texts, ["X"] * len(texts), tokens=name).counts
    assert counts.tables["occurrences"]["X"] == Counter(t for text in texts for t in tokeniser(name).tokens(text))
    assert all(tokeniser(name).distinct(text) == set(tokeniser(name).tokens(text)) for text in texts)


@pytest.mark.parametrize("name", NAMES[:4])
@given(text=tricky)
def test_every_token_lies_within_its_span(name, text):
    cutter = tokeniser(name)
    for token, span in zip(cutter.tokens(text), token_spans(text, cutter), strict=True):
        assert token in cutter.fold(text[span.start : span.stop])


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="the table is frozen at Python 3.11's Unicode")
def test_the_character_table_is_what_its_tool_writes():
    assert unicode_table.TARGET.read_text(encoding="utf-8") == unicode_table.source()
