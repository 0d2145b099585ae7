"""The scorer beside scikit-learn, and at its limits."""

import random

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB

import nbcore
from nbcore.fast import weights

VARIANTS = ["multinomial", "bernoulli", "binary", "complement"]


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
