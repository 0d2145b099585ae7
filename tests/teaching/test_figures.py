"""The lessons' figures, asked for as the page asks."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import chi2

from nbcore import InputError, Settings
from nbcore.features import Extractor
from nbcore.progress import finish
from nbcore.teaching.k_means import k_means, vectors
from nbcore.views.learn.probability import die
from nbcore.views.learn.textbook import EXAMPLES

BY_ID = {example.id: example for example in EXAMPLES}


@pytest.fixture
def ask(client):
    def ask(view, example=None, settings=(), **params):
        work = {}
        if found := BY_ID.get(example):
            work = (
                {"model": {"tables": found.tables}} if found.tables else {"training": {"parts": [{"rows": found.rows}]}}
            )
            work["settings"] = {**found.settings, **dict(settings)}
        reply = client.reply(f"learn.{view}", work, **params)
        if "error" in reply:
            raise InputError(reply["error"])
        return reply["result"]

    return ask


def exact(number):
    return Fraction(*map(int, number.get("value", number)["fraction"]))


@pytest.mark.parametrize(
    ("example", "label", "posterior"),
    [
        ("sports", "sports", "256/291"),
        ("sports-011", "finance", "945/961"),
        ("letters", "A", "2/3"),
        ("letters-tenth", "A", "0.664833"),
        ("letters-one", "A", "5808000/8937581"),
        ("letters-tie", "A", "1/2"),
        ("letters-long", "A", "2/3"),
        ("china", "China", "4782969/6934265"),
        ("china-smoothed", "China", "0.5971"),
        ("china-uniform", "China", "0.4257"),
        ("china-complement", "China", "0.4257"),
        ("china-binary", "China", "0.3876"),
        ("china-bernoulli", "China", "59049/309049"),
        ("films", "negative", "73167/112471"),
        ("films-binary", "negative", "8232/13145"),
    ],
)
def test_the_examples_give_the_published_answers(ask, example, label, posterior):
    table = ask("scoring.table", example, text=BY_ID[example].text, only_text=True)
    found = exact(table["posteriors"][table["labels"].index(label)])
    assert (found if "/" in posterior else round(found, len(posterior) - 2)) == Fraction(posterior)


def test_without_smoothing_both_film_classes_are_ruled_out_and_smoothing_brings_them_back(ask):
    text = BY_ID["films"].text
    assert ask("scoring.table", "films-zero", text=text, only_text=True)["status"] == "ruled-out"
    points = dict(ask("scoring.smoothing", "films-zero", text=text)[0][1])
    assert 0 not in points
    assert 0.5 < points[2] < 0.7


def test_bayes_theorem_holds_for_every_pair_of_events(ask):
    events = [{face for face in range(6) if bits >> face & 1} for bits in range(1, 64)]
    assert all(exact(die(a, b)["by_bayes"]) == Fraction(len(a & b), len(b)) for a in events for b in events)
    assert exact(ask("probability.die", a=[2, 4, 6], b=[1, 2, 3])["a_given_b"]) == Fraction(1, 3)
    assert ask("probability.die", a=[2], b=[])["a_given_b"] is None


def test_precision_and_recall_are_undefined_for_empty_sets(ask):
    found = ask("probability.retrieval", members=[1, 2, 3], predicted=[3, 4], size=10)
    assert [exact(found[name]) for name in ("precision", "recall", "f", "accuracy")] == list(
        map(Fraction, ["1/2", "1/3", "2/5", "7/10"])
    )
    found = ask("probability.retrieval", members=[1], predicted=[], size=10)
    assert (found["precision"], exact(found["recall"]), exact(found["f"])) == (None, 0, 0)


@pytest.mark.parametrize(("hits", "misses"), [(5, 15), (0, 4), (4, 0), (300_000, 700_000)])
def test_both_curves_peak_at_the_relative_frequency(ask, hits, misses):
    found = ask("probability.likelihood", hits=str(hits), misses=str(misses), guess="0.5")
    assert exact(found["best"]) == Fraction(hits, hits + misses)
    for curve in ("curve", "log_curve"):
        assert max(found[curve], key=lambda point: point[1])[0] == hits / (hits + misses)


def test_a_word_is_counted_in_documents_or_in_positions(ask):
    found = ask("probability.observations", "headlines", label="sports", word="wins", of_word=True)
    assert (found["hits"], found["misses"]) == (3, 2)
    found = ask("probability.observations", "letters", label="gone", word="gone", of_word=True)
    assert (found["label"], found["word"], found["hits"], found["misses"]) == ("A", "a", 10, 5)


def test_the_joint_distribution_adds_up_to_one(ask):
    found = ask("generative.network", "sports", ticked=["W1", "W2"])
    joint = found["joint"]
    assert len(joint["rows"]) == 8
    assert exact(joint["total"]) == 1
    assert dict(zip(found["labels"], map(exact, joint["observed"]), strict=True)) == {
        "sports": Fraction("0.0256"),
        "finance": Fraction("0.0035"),
    }
    assert exact(joint["evidence"]) == Fraction("0.0291")


def test_a_larger_model_shows_its_most_telling_words(ask):
    found = ask("generative.network", "china-bernoulli", ticked=[])
    assert (found["more_words"], exact(found["joint"]["total"])) == (3, 1)
    assert {"japan", "tokyo"} < {node["word"] for node in found["nodes"]}
    assert ask("generative.network", "china", ticked=[])["joint"] is None


@pytest.mark.parametrize("example", ["sports", "letters", "films"])
def test_each_draw_lies_in_the_stretch_of_its_outcome(ask, example):
    for number in range(8):
        story = ask("generative.story", example, seed=3, length=5, number=number)
        assert story["steps"][0]["outcome"] == story["label"]
        for step in story["steps"]:
            ((_, start, end),) = (each for each in step["stretches"] if each[0] == step["outcome"])
            assert start <= step["draw"] < end
        following = ask("generative.story", example, seed=3, length=5, number=number + 1)
        assert following["earlier"][-1][1] == [word for step in story["steps"] for word in step["adds"]]


@pytest.mark.parametrize("example", ["sports", "letters"])
def test_the_estimates_converge(ask, example):
    for estimate in ask("generative.convergence", example, seed=1, length=5, documents=10_000)["estimates"]:
        assert estimate["path"][-1] == [10_000, pytest.approx(estimate["truth"], abs=0.025)]


def test_the_plain_product_underflows_and_the_log_sum_does_not(ask):
    short, long = (ask("scoring.underflow", "letters", pattern="ab", length=length) for length in (3, 2001))
    assert short["classes"][0]["plain_posterior"] == pytest.approx(2 / 3)
    assert long["counts"] == [["a", 1001], ["b", 1000]]
    first = long["classes"][0]
    assert (first["product"]["decimal"], first["plain_posterior"]) == ("0", None)
    assert first["posterior"] == pytest.approx(2 / 3)
    assert first["log"] == pytest.approx(math.log10(1 / 2) + 1001 * math.log10(2 / 3) + 1000 * math.log10(1 / 3))


@pytest.mark.parametrize(("example", "twins", "ratio"), [("china", False, "9/28"), ("china-bernoulli", True, "3/10")])
def test_every_copy_multiplies_the_odds_again(ask, example, twins, ratio):
    steps = ask("scoring.copies", example, text="Chinese Tokyo", word="tokyo", twins=twins)["steps"]
    odds = [exact(step["posteriors"][0]) / exact(step["posteriors"][1]) for step in steps]
    assert {after / before for before, after in pairwise(odds)} == {Fraction(ratio)}


def test_the_textbook_table_of_association(ask):
    found = ask("features.association", counts=["49", "27,652", "141", "774106"])
    assert found["mutual_information"] == pytest.approx(0.000110536, abs=5e-10)
    assert found["chi_square"] == pytest.approx(284.2863, abs=5e-5)
    word, label = np.repeat([1, 1, 0, 0], [5, 7, 3, 40]), np.repeat([1, 0, 1, 0], [5, 7, 3, 40])
    assert ask("features.association", counts=[5, 7, 3, 40])["present_cells"] == pytest.approx(
        chi2(word[:, None], label)[0][0]
    )


@pytest.mark.parametrize("seed", range(4))
def test_k_means_stops_where_scikit_learn_would_stay(seed):
    points = vectors([text for _, text in BY_ID["headlines"].rows], Extractor(Settings()))
    groups = np.array(finish(k_means(points, 2, seed)))
    matrix = DictVectorizer(sparse=False).fit_transform(points)
    centres = [matrix[groups == group].mean(axis=0) for group in (0, 1)]
    assert list(KMeans(2, init=np.array(centres), n_init=1).fit(matrix).labels_) == list(groups)


def test_selection_names_what_it_drops(ask):
    found = ask("features.design", "headlines", {"drop_frequent": 2, "smoothing": 1})
    assert (found["features"], found["dropped"]) == (5, ["match", "team"])


@pytest.mark.parametrize(
    ("view", "example", "params"),
    [
        ("probability.likelihood", None, {"hits": "0", "misses": "0", "guess": "0.5"}),
        ("probability.likelihood", None, {"hits": "-1", "misses": "2", "guess": "0.5"}),
        ("probability.likelihood", None, {"hits": "1", "misses": "2", "guess": "2"}),
        ("features.association", None, {"counts": [0, 0, 0, 0]}),
        ("scoring.underflow", "letters", {"pattern": "xyz", "length": 5}),
        ("scoring.copies", "china", {"text": "", "word": None, "twins": True}),
        ("generative.network", "china-complement", {"ticked": []}),
    ],
)
def test_what_cannot_be_drawn_gets_a_message(ask, view, example, params):
    with pytest.raises(InputError):
        ask(view, example, **params)
