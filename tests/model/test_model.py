import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nbcore
from nbcore.teaching.highlights import marks

rows = st.lists(st.tuples(st.text("abc ", max_size=8), st.sampled_from(["X", "Y", "Z", None])), max_size=10)
variants = st.sampled_from(["multinomial", "bernoulli"])


def train(rows, **settings):
    return nbcore.train([text for text, _ in rows], [label for _, label in rows], **settings)


@given(rows, rows, variants)
def test_counts_add_and_subtract(first, second, variant):
    left, right, whole = (train(part, variant=variant) for part in (first, second, first + second))
    assert nbcore.merge([left, right]).counts == whole.counts
    assert whole.counts - right.counts == left.counts
    assert left.learn([text for text, _ in second], [label for _, label in second]).counts == whole.counts


@given(rows, st.randoms(use_true_random=False))
def test_row_order_changes_no_byte_of_the_model(rows, random):
    assert train(rows).to_bytes() == train(random.sample(rows, len(rows))).to_bytes()


def test_learning_changes_the_next_prediction_and_no_other_model():
    part = nbcore.train(["red", "blue"], ["X", "Y"])
    model = nbcore.merge([part])
    assert model.classify("green").status == "no-known-words"
    model.learn(["green"], ["Z"])
    assert (model.classify("green").label, part.labels) == ("Z", ("X", "Y"))


def test_models_with_different_settings_do_not_merge():
    with pytest.raises(nbcore.InputError, match="same settings"):
        nbcore.merge([train([("a", "X")]), train([("a", "Y")], ngrams=2)])


def test_a_model_pickles_after_use():
    model = nbcore.train(["red", "blue"], ["X", "Y"])
    assert model.classify("red") == pickle.loads(pickle.dumps(model)).classify("red")


def test_columns_from_pandas_with_gaps():
    frame = pd.DataFrame({"text": ["red", "blue", "green"], "label": [0, 1, None]}, index=[7, 8, 9])
    assert nbcore.train(frame.text, frame.label).counts.documents == {"0": 1, "1": 1}


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a"], ["X", "Y"], "1 texts but 2 labels"),
        ("ab", ["X", "Y"], "not a single text"),
        (["a", None], ["X", "Y"], "position 1 is None"),
        (["a"], [["X", "Y"]], "one label"),
    ],
)
def test_bad_documents_are_refused(texts, labels, message):
    with pytest.raises(nbcore.InputError, match=message):
        nbcore.train(texts, labels)


@pytest.mark.parametrize("settings", [{}, {"ngrams": "1-2"}, {"variant": "binary"}, {"variant": "complement"}])
@given(text=st.text("abA 密码!", max_size=20))
def test_the_marked_words_add_up_to_the_gap_between_two_classes(settings, text):
    model = nbcore.train(["a a b 密码", "b 码"], ["X", "Y"], **settings)
    marked = marks(model, text, "X", "Y")
    first, second = model.classify(text).gaps
    assert "".join(mark.text for mark in marked) == text
    assert sum(mark.weight for mark in marked) == pytest.approx(first - second, abs=1e-9)


def test_predictions_come_back_from_a_process_pool(corpus):
    texts, labels = corpus(60)
    model = nbcore.train(texts, labels)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        theirs = pool.submit(model.classify_many, texts).result()
    assert [(each, each.confidence) for each in theirs] == [
        (each, each.confidence) for each in model.classify_many(texts)
    ]
    assert None not in [each.confidence for each in theirs]


@pytest.mark.parametrize("method", [{}, {"leave_one_out": True, "smoothing": 0}], ids=str)
def test_held_out_predictions_pickle(corpus, method):
    predictions = nbcore.evaluate(*corpus(20), **method).held_out.predictions
    assert pickle.loads(pickle.dumps(predictions)) == predictions


def test_a_pickled_prediction_holds_no_training_text():
    model = nbcore.train([f"secret {number}" for number in range(60)], ["X", "Y"] * 30)
    assert b"secret" not in pickle.dumps(model.classify("secret 1"))
