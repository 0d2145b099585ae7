"""Answers worked out by hand: the lectures, two textbooks, and faults that other tools have had."""

from fractions import Fraction

import pytest

import nbcore
from nbcore.teaching.highlights import zero_words

LETTERS = {"A": ["aba", "baabaaa", "abbaa"], "B": ["bbaabbab", "abbb", "bbbaab"]}
CHINA = {
    "China": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"],
    "Other": ["Tokyo Japan Chinese"],
}
FILMS = {
    "negative": ["just plain boring", "entirely predictable and lacks energy", "no surprises and very few laughs"],
    "positive": ["very powerful", "the most fun film of the summer"],
}
COLOURS = {"X": ["red"], "Y": ["blue"]}
FILLER = " ".join(f"w{number}" for number in range(3000))
QUERY = "Chinese Chinese Chinese Tokyo Japan"


def train(classes, **settings):
    rows = [(text, label) for label, texts in classes.items() for text in texts]
    return nbcore.train(*zip(*rows, strict=True), **settings)


@pytest.mark.parametrize(
    ("classes", "settings", "text", "first", "status"),
    [
        (LETTERS, {"tokens": "characters", "smoothing": 0}, "aab", "2/3", "ok"),
        (LETTERS, {"tokens": "characters"}, "aab", "5808000/8937581", "ok"),
        (LETTERS, {"tokens": "characters", "smoothing": 0}, "ab", "1/2", "tie"),
        (LETTERS, {"tokens": "characters", "smoothing": 0}, "a" * 1001 + "b" * 1000, "2/3", "ok"),
        (LETTERS, {"tokens": "characters", "smoothing": 0}, "a" * 500_001 + "b" * 500_000, "2/3", "ok"),
        (LETTERS, {"tokens": "characters", "smoothing": 0}, "ab" * 500_000, "1/2", "tie"),
        (CHINA, {}, QUERY, "4782969/6934265", "ok"),
        (CHINA, {"variant": "bernoulli"}, QUERY, "59049/309049", "ok"),
        (FILMS, {}, "predictable with no fun", "73167/112471", "ok"),
        (FILMS, {"variant": "binary"}, "predictable with no fun", "8232/13145", "ok"),
        ({"X": ["a"], "Y": ["b"]}, {}, "a", "2/3", "ok"),
        ({"X": ["我的密码忘了"], "Y": ["我要退款"]}, {}, "密码", "1728/2071", "ok"),
        ({"X": ["who are you"], "Y": ["refund"]}, {}, "who are you", "1000/1343", "ok"),
        ({"__proto__": ["constructor"], "constructor": ["__proto__"]}, {}, "constructor", "2/3", "ok"),
        (COLOURS, {"smoothing": 0}, "blue", "0", "ok"),
        (COLOURS, {"smoothing": "1e-400"}, "red blue", "1/2", "tie"),
        ({"X": [f"red {FILLER}"], "Y": [f"blue {FILLER}"]}, {"variant": "bernoulli"}, "red", "4/5", "ok"),
        ({**COLOURS, "Z": ["green"]}, {"variant": "bernoulli"}, "red", "2/3", "ok"),
        ({"Y": ["a", "a", "a"], "N": ["a"]}, {}, "a", "1/4", "ok"),
        ({"X": ["red " * 9, "red"], "Y": ["blue"]}, {}, "zzz yyy", "2/3", "no-known-words"),
        ({"X": ["red", ""], "Y": ["blue"]}, {}, "", "2/3", "no-known-words"),
        ({"Y": ["red"], "X": ["blue"]}, {}, "red blue", "1/2", "tie"),
        ({"X": ["red red red"], "Y": ["blue"]}, {}, "red blue zz", "18/43", "ok"),
        ({"X": [""], "Y": ["blue"]}, {"smoothing": 0}, "blue", "0", "ok"),
        ({"X": [""], "Y": [""]}, {"variant": "complement"}, "blue", "1/2", "no-known-words"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_the_first_class_has_this_posterior(classes, settings, text, first, status):
    prediction = train(classes, **settings).classify(text)
    assert prediction.posterior[min(classes)] == pytest.approx(float(Fraction(first)), abs=1e-9)
    assert prediction.status == status


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ({"prior": "smoothed"}, 0.5971),
        ({"prior": "uniform"}, 0.4257),
        ({"variant": "complement"}, 0.4257),
        ({"variant": "binary"}, 0.3876),
    ],
)
def test_other_tools_conventions_on_the_china_example(settings, printed):
    assert round(train(CHINA, **settings).classify(QUERY).posterior["China"], 4) == printed


def test_the_lectures_smoothing_is_one_tenth():
    model = train(LETTERS, tokens="characters", smoothing=0.1)
    assert [model.estimates.word_given_class("a", c).value for c in "AB"] == [Fraction(101, 152), Fraction(61, 182)]
    assert round(model.classify("aab").posterior["A"], 6) == 0.664833


def test_the_multinomial_adds_the_vocabulary_not_two():
    assert train({"X": ["a b c"], "Y": ["d"]}).estimates.word_given_class("a", "X").value == Fraction(2, 7)


def test_a_tie_goes_to_the_first_label_with_equal_posteriors():
    prediction = train({"Y": ["red"], "X": ["blue"]}).classify("red blue")
    assert (prediction.label, prediction.posterior) == ("X", {"X": 0.5, "Y": 0.5})


def test_a_gap_smaller_than_any_rounding_still_has_a_winner():
    model = nbcore.from_tables(
        {"X": "1/2", "Y": "1/2"}, {"X": {"a": "0.5"}, "Y": {"a": f"0.5{'0' * 20}1"}}, variant="bernoulli"
    )
    assert (model.classify("a").label, model.classify("a").status) == ("Y", "ok")


@pytest.mark.parametrize(("classes", "text"), [(COLOURS, "red blue"), (FILMS, "predictable with no fun")])
def test_zeros_in_every_class_leave_no_label(classes, text):
    prediction = train(classes, smoothing=0).classify(text)
    assert (prediction.label, prediction.status, prediction.posterior) == (None, "ruled-out", {})


def test_the_word_that_rules_a_class_out_is_named():
    assert zero_words(train(COLOURS, smoothing=0), "red blue", "X") == ["blue"]


def test_one_class_trains_but_cannot_classify():
    with pytest.raises(nbcore.InputError, match="Two classes are needed"):
        train({"X": ["red", "blue"]}).classify("red")


def test_scikit_learns_figure_on_twenty_newsgroups(corpora):
    training, test = (nbcore.read(corpora / f"20news-bydate.{part}.tsv.gz") for part in ("train", "test"))
    model = nbcore.train(training.texts, training.labels, tokens="sklearn")
    right = [p.label == label for p, label in zip(model.classify_many(test.texts), test.labels, strict=True)]
    assert (sum(right), len(right), len(model.estimates.vocabulary)) == (5821, 7532, 130_107)
