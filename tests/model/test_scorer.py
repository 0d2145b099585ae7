"""The fast scorer, held to the textbook formulas in exact fractions, and to scikit-learn."""

import math
import random
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB

import nbcore
from nbcore.model import weights

VARIANTS = ["multinomial", "bernoulli", "binary", "complement"]
texts = st.lists(st.sampled_from(["a", "b", "c", "dé", "e'e", "f"]), max_size=8).map(" ".join)
rows = st.lists(st.tuples(texts, st.sampled_from("VWXYZ")), min_size=2, max_size=12).filter(
    lambda rows: len({label for _, label in rows}) > 1
)


def textbook_joints(rows, text, variant, a, prior):
    documents = [(text.split(), label) for text, label in rows]
    words = text.split()
    if variant in ("bernoulli", "binary"):
        documents, words = [(list(set(each)), label) for each, label in documents], set(words)
    vocabulary = {word for each, _ in documents for word in each}
    labels = sorted({label for _, label in rows})
    joints = {}
    for label in labels:
        own = [each for each, other in documents if (other == label) != (variant == "complement")]
        pooled = [word for each in own for word in each]
        total = len(own) + 2 * a if variant == "bernoulli" else len(pooled) + a * len(vocabulary)
        p = {word: (pooled.count(word) + a) / total if total else 0 for word in vocabulary}
        product = math.prod(p[word] for word in words if word in vocabulary)
        if variant == "bernoulli":
            product *= math.prod(1 - p[word] for word in vocabulary - words)
        priors = {
            "documents": Fraction(len(own), len(rows)),
            "uniform": Fraction(1, len(labels)),
            "smoothed": Fraction(len(own) + 1, len(rows) + len(labels)),
        }
        joints[label] = 1 / Fraction(product) if variant == "complement" else priors[prior] * product
    return joints, any(word in vocabulary for word in words)


def check(prediction, joints, any_known):
    top = max(joints.values())
    winners = [label for label, joint in joints.items() if joint == top]
    if not top:
        assert (prediction.label, prediction.status, prediction.posterior) == (None, "ruled-out", {})
        return
    status = "no-known-words" if not any_known else "tie" if len(winners) > 1 else "ok"
    assert (prediction.label, prediction.status) == (winners[0], status)
    exact = {label: float(joint / sum(joints.values())) for label, joint in joints.items()}
    assert prediction.posterior == pytest.approx(exact, abs=1e-9)
    assert all(prediction.posterior[label] == 0 for label, joint in joints.items() if not joint)


@pytest.mark.parametrize("variant", VARIANTS)
@given(
    rows=rows,
    queries=st.lists(texts, min_size=1, max_size=4),
    smoothing=st.sampled_from(["0", "1", "0.1", "1/3", "1e-30", "1000000"]),
    prior=st.sampled_from(["documents", "uniform", "smoothed"]),
)
def test_posteriors_equal_exact_fractions(variant, rows, queries, smoothing, prior):
    if variant == "complement":
        assume(smoothing != "0")
        prior = "documents"
    settings = {"variant": variant, "smoothing": smoothing, "prior": prior}
    one_by_one, at_once = (nbcore.train(*zip(*rows, strict=True), **settings) for _ in range(2))
    for text, from_batch in zip(queries, at_once.classify_many(queries * 30), strict=False):
        expected = textbook_joints(rows, text, variant, Fraction(smoothing), prior)
        check(one_by_one.classify(text), *expected)
        check(from_batch, *expected)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("classes", [2, 7, 60])
@pytest.mark.parametrize("longest", [1, 2])
@pytest.mark.parametrize("memory", [20_000, 20_000_000], ids=["sparse", "dense"])
def test_posteriors_equal_scikit_learns(variant, classes, longest, memory, monkeypatch):
    monkeypatch.setattr(weights, "ROW_BYTES", memory)
    draw = random.Random(classes)
    labels = [f"c{draw.randrange(classes):02}" for _ in range(600)]
    texts = [" ".join(f"w{int(draw.paretovariate(0.5))}" for _ in range(draw.randrange(40))) for _ in range(900)]
    once = variant in ("bernoulli", "binary")
    vectoriser = CountVectorizer(binary=once, ngram_range=(1, longest))
    theirs = {"bernoulli": BernoulliNB, "complement": ComplementNB}.get(variant, MultinomialNB)(alpha=0.3)
    expected = theirs.fit(vectoriser.fit_transform(texts[:600]), labels).predict_proba(
        vectoriser.transform(texts[600:])
    )
    ours = nbcore.train(texts[:600], labels, variant=variant, smoothing=0.3, tokens="sklearn", ngrams=(1, longest))
    for prediction, row in zip(ours.classify_many(texts[600:]), expected, strict=True):
        assert list(prediction.posterior.values()) == pytest.approx(row, abs=1e-9)


@pytest.mark.parametrize("variant", ["multinomial", "complement"])
@pytest.mark.parametrize("smoothing", ["1", "1e-200"])
def test_a_text_too_long_for_the_lanes(variant, smoothing):
    model = nbcore.train(["a a b", "b b a", "c"], ["X", "Y", "Z"], variant=variant, smoothing=smoothing)
    posterior = model.classify("a b " * 300_000 + "a").posterior
    assert posterior["X"] / posterior["Y"] == pytest.approx(1.5 if smoothing == "1" else 2, rel=1e-8)


@pytest.mark.parametrize("classes", [3, 30])
def test_ties_are_found_among_few_classes_and_many(classes):
    model = nbcore.train([f"w{c}" for c in range(classes)], [f"c{c:02}" for c in range(classes)])
    found = model.classify_many(["w2 w1", "w2 w1 w2", f"w{classes - 1} w0"])
    assert [(each.label, each.status) for each in found] == [("c01", "tie"), ("c02", "ok"), ("c00", "tie")]
