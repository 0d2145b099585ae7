"""Every fast path gives the answers of nbcore/naive_bayes.py."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import nbcore
from nbcore import naive_bayes as plain
from nbcore.fast import weights
from nbcore.progress import finish
from nbcore.search.cross_validation import CrossValidation
from nbcore.variants import VARIANTS, Bernoulli, Variant

texts = st.lists(st.sampled_from(["a", "b", "c", "dé", "e'e", "f"]), max_size=8).map(" ".join)
rows = st.lists(st.tuples(texts, st.sampled_from("VWXYZ")), min_size=2, max_size=12).filter(
    lambda rows: len({label for _, label in rows}) > 1
)
smoothings = st.sampled_from(["0", "1", "0.1", "1/3", "1e-30", "1000000"])
priors = st.sampled_from(["documents", "uniform", "smoothed"])


def multinomial(rows, words, label, prior, a):
    return plain.score_multinomial(prior, plain.estimate_multinomial(plain.count(rows), a)[label], words)


def bernoulli(rows, words, label, prior, a):
    return plain.score_bernoulli(prior, plain.estimate_bernoulli(plain.count(rows), a)[label], words)


def binary(rows, words, label, prior, a):
    return multinomial([(each, set(document)) for each, document in rows], set(words), label, prior, a)


def complement(rows, words, label, prior, a):
    two_sides = [("own" if each == label else "others", document) for each, document in rows]
    return 1 / multinomial([*two_sides, ("others", [])], words, "others", Fraction(1), a)


def spare_outcome(rows, words, label, prior, a):
    counts = plain.count(rows)
    chances = plain.estimate_multinomial(counts._replace(vocabulary=counts.vocabulary | {"?"}), a)
    return plain.score_multinomial(prior, chances[label], words)


def capped(rows, words, label, prior, a):
    counts = plain.count(rows)
    at_most_two = {each: held & Counter(dict.fromkeys(held, 2)) for each, held in counts.containing.items()}
    return plain.score_bernoulli(
        prior, plain.estimate_bernoulli(counts._replace(containing=at_most_two), a)[label], words
    )


class SpareOutcome(Variant):
    def outcomes(self, vocabulary):
        return vocabulary + 1


class Capped(Bernoulli):
    def count(self, in_class, in_all_classes):
        return min(in_class, 2)


# Not ours: they show that a variant need only be stated once for every path to follow it.
INVENTED = {"spare_outcome": SpareOutcome(), "capped": Capped()}
SCORES = {each.__name__: each for each in (multinomial, bernoulli, binary, complement, spare_outcome, capped)}


@pytest.fixture(scope="module", params=[*VARIANTS, *INVENTED])
def variant(request):
    with pytest.MonkeyPatch.context() as patch:
        for name, invented in INVENTED.items():
            patch.setitem(VARIANTS, name, invented)
            patch.setitem(nbcore.settings.OPTIONS["variant"].kind.titles, name, name)
        yield request.param


def valid(variant, smoothing, prior):
    if VARIANTS[variant].from_other_classes:
        assume(smoothing != "0")
        prior = "documents"
    return {"variant": variant, "smoothing": smoothing, "prior": prior}


def plain_scores(rows, text, variant, smoothing, prior):
    """Each class's exact score, and whether the text has a known word."""
    documents, words = [(label, each.split()) for each, label in rows], text.split()
    counts = plain.count(documents)
    classes = len(counts.documents)
    priors = {
        "documents": plain.estimate_priors(counts),
        "uniform": {label: Fraction(1, classes) for label in counts.documents},
        "smoothed": {label: plain.smoothed(size, len(rows), 1, classes) for label, size in counts.documents.items()},
    }[prior]
    scores = {label: SCORES[variant](documents, words, label, priors[label], Fraction(smoothing)) for label in priors}
    return scores, not counts.vocabulary.isdisjoint(words)


def check(prediction, scores, any_known):
    posterior = plain.normalise(scores)
    if not posterior:
        assert (prediction.label, prediction.status, prediction.posterior) == (None, "ruled-out", {})
        return
    winners = sorted(label for label, score in scores.items() if score == max(scores.values()))
    status = "no-known-words" if not any_known else "tie" if len(winners) > 1 else "ok"
    assert (prediction.label, prediction.status) == (winners[0], status)
    assert prediction.posterior == pytest.approx({label: float(p) for label, p in posterior.items()}, abs=1e-9)
    assert all(prediction.posterior[label] == 0 for label, score in scores.items() if not score)


def without_texts_of(rows, fold):
    absent = {rows[row][0] for row in fold}
    return [row for row in rows if row[0] not in absent]


@given(rows)
def test_counting(rows):
    counts = nbcore.train(*zip(*rows, strict=True), keep_best=1).counts
    expected = plain.count((label, text.split()) for text, label in rows)
    assert (counts.documents, counts.tables["occurrences"], counts.tables["presence"]) == expected[:3]


@given(rows=rows, queries=st.lists(texts, min_size=1, max_size=4), smoothing=smoothings, prior=priors)
def test_the_scorer(variant, rows, queries, smoothing, prior):
    chosen = valid(variant, smoothing, prior)
    one_by_one, at_once, sparse = (nbcore.train(*zip(*rows, strict=True), **chosen) for _ in range(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weights, "ROW_BYTES", 300)
        from_sparse_rows = sparse.classify_many(queries * 30)
    for text, *in_bulk in zip(queries, at_once.classify_many(queries * 30), from_sparse_rows, strict=False):
        for prediction in (one_by_one.classify(text), *in_bulk):
            check(prediction, *plain_scores(rows, text, **chosen))


@settings(max_examples=40)
@given(rows=rows, text=texts, smoothing=smoothings, prior=priors)
def test_the_working(variant, rows, text, smoothing, prior):
    chosen = valid(variant, smoothing, prior)
    working = nbcore.explain(nbcore.train(*zip(*rows, strict=True), **chosen), text, words=2, classes=5)
    assert {label: joint.exact for label, joint in working.joints.items()} == plain_scores(rows, text, **chosen)[0]


@pytest.mark.parametrize("method", [{"leave_one_out": True}, {"folds": 3}], ids=["leave-one-out", "subtracted folds"])
@settings(max_examples=40)
@given(rows=rows, smoothing=smoothings, prior=priors)
def test_held_out_predictions(variant, method, rows, smoothing, prior):
    chosen = valid(variant, smoothing, prior)
    held_out = nbcore.evaluate(*zip(*rows, strict=True), **method, **chosen).held_out
    predicted = dict(zip(held_out.rows, held_out.predictions, strict=True))
    for fold in held_out.folds:
        for row in fold:
            check(predicted[row], *plain_scores(without_texts_of(rows, fold), rows[row][0], **chosen))


@settings(max_examples=30)
@given(rows=rows, prior=priors)
def test_many_candidates_at_once(variant, rows, prior):
    rows = [*rows, ("p", "X"), ("q", "Y")]
    candidates = [valid(variant, smoothing, prior) for smoothing in ("0.1", "2")]
    validation = CrossValidation(*zip(*rows, strict=True), range(len(rows)), len(rows))
    accuracies = finish(validation.accuracies([nbcore.Settings.of(**each) for each in candidates]))
    for chosen, accuracy in zip(candidates, accuracies, strict=True):
        leads = []
        for fold in validation.split:
            for text, label in map(rows.__getitem__, fold):
                posterior = plain.normalise(plain_scores(without_texts_of(rows, fold), text, **chosen)[0])
                leads.append(posterior.pop(label, 0) - max(posterior.values(), default=0))
        # Its lanes are coarse, so a near-tie may fall either way.
        assert sum(lead > 1e-3 for lead in leads) <= accuracy * len(rows) <= sum(lead > -1e-3 for lead in leads)
