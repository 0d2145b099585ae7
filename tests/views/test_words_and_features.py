import pytest
from hypothesis import given
from hypothesis import strategies as st

import nbcore
from nbcore.progress import finish
from nbcore.teaching.words import Vocabulary

ROWS = [["X", "the the red red"], ["X", "the red pink"], ["Y", "the blue"], ["Y", "the blue navy connected"]]


def work(rows=ROWS, **settings):
    return {"training": {"parts": [{"rows": rows}]}, "settings": settings}


def table(client, of, **view):
    view = {"label": "X", "find": "", "sort": "total", "descending": True, "start": 0, "size": 9, **view}
    return client.ask("words.table", of, **view)["rows"]


def test_a_row_of_the_vocabulary(client):
    (row,) = table(client, work(), find="RED")
    assert (row["total"], row["count"], row["fraction"], row["favours"]) == ("3", "3", "(3 + 1) / (7 + 6)", "X")
    assert row["posterior"] == pytest.approx((4 / 13) / (4 / 13 + 1 / 12))


@pytest.mark.parametrize(
    ("view", "words"),
    [
        ({}, "the red blue connected navy pink"),
        ({"sort": "word", "descending": False, "start": 4}, "red the"),
        ({"sort": "count"}, "red the pink blue connected navy"),
        ({"sort": "posterior", "label": "Y"}, "blue connected navy the pink red"),
        ({"find": "e", "start": 50}, "the red blue connected"),
    ],
)
def test_sorting_and_finding(client, view, words):
    assert [row["word"] for row in table(client, work(), **view)] == words.split()


def test_a_word_is_found_under_its_stem(client):
    assert [row["word"] for row in table(client, work(stem="english"), find="connecting")] == ["connect"]


@given(
    st.lists(st.text("abcd ", max_size=12), min_size=4, max_size=4),
    st.sampled_from([("multinomial", 0), ("multinomial", 1), ("bernoulli", 0), ("binary", 2), ("complement", 0.1)]),
)
def test_the_quick_posteriors_are_the_exact_ones(texts, chosen):
    vocabulary = Vocabulary(nbcore.train(texts, list("XYZX"), variant=chosen[0], smoothing=chosen[1]).estimates)
    for c in range(3):
        exact = [float(vocabulary.class_given_word(word)[c]) for word in vocabulary.words]
        assert finish(vocabulary.posteriors(c)) == pytest.approx(exact, abs=1e-9)


def test_leading_words(client):
    leading = client.ask("words.leading", work(), label="X", most=2)
    assert [(each["word"], each["value"]) for each in leading["probable"]] == [("red", 4 / 13), ("the", 4 / 13)]
    assert [(each["word"], each["value"]) for each in leading["distinctive"]] == [("red", 48 / 13), ("pink", 24 / 13)]


def test_without_smoothing_a_word_of_one_class_has_no_ratio(client):
    first = client.ask("words.leading", work(smoothing=0), label="X", most=1)["distinctive"][0]
    assert (first["word"], first["value"], first["share"]) == ("red", None, 1)


@pytest.mark.parametrize(
    "of",
    [
        work(variant="complement"),
        work(drop_frequent=99),
        work([["X", "red"]]),
        work([["X", ""], ["Y", "red"]], smoothing=0),
        work(smoothing="1e-400", variant="complement"),
        {"model": {"tables": {"kind": "probabilities", "classes": [["X", "1"], ["Y", "0"]], "words": [["w", "00"]]}}},
    ],
)
def test_every_view_answers_for_unusual_models(client, of):
    size = client.ask("words.steps", of, text="red w")["size"]
    assert len(table(client, of, sort="posterior")) == size
    assert len(client.ask("words.leading", of, label=None, most=30)["probable"]) <= size


def test_what_is_left_out_and_why(client):
    chosen = work(stop_words="a", drop_frequent=1, min_count=2, keep_best=1)
    steps = client.ask("words.steps", chosen, text="A blue, blue, the red pink zebra!")
    assert {each["reason"]: each["shown"] for each in steps["leftOut"]} == {
        "On the stop list": ["a"],
        "Among the 1 most frequent": ["the"],
        "Counted fewer than 2 times": ["pink"],
        "Not among the best 1 by mutual information": ["red"],
        "Never seen in training": ["zebra"],
        "Part of no token": [",", "!"],
    }
    assert steps["vector"] == [{"place": 1, "word": "blue", "value": 2}]


@pytest.mark.parametrize("words", [2, 300])
def test_a_long_vector_accounts_for_every_place(client, words):
    vocabulary = [f"w{number:03}" for number in range(500)]
    rows = [["X", " ".join(vocabulary)], ["Y", "w000"]]
    vector = client.ask("words.steps", work(rows), text=" ".join(vocabulary[7 : 7 + words]))["vector"]
    assert vector[:2] == [{"zeros": 7}, {"place": 8, "word": "w007", "value": 1}]
    assert sum(each.get("zeros") or each.get("more") or 1 for each in vector) == 500
