from collections import Counter

import pytest

import nbcore
from nbcore.model.sampling import sample

SPORTS = nbcore.from_tables(
    {"sports": 0.8, "finance": 0.2},
    {"sports": {"x": 0.8, "y": 0.05, "z": 0.2}, "finance": {"x": 0.1, "y": 0.7, "z": 0.75}},
    variant="bernoulli",
)
COLOURS = nbcore.train(["red red red blue", "blue green"], ["X", "Y"], smoothing=0)


def test_a_seed_gives_these_documents_on_every_platform():
    # Random(0) starts 0.844, 0.758, 0.421, 0.259, 0.511, 0.405, 0.784, 0.303.
    assert [(each.label, each.text) for each in sample(SPORTS.estimates, 2, 0, 0)] == [("sports", "x"), ("sports", "x")]
    assert [(each.label, each.text) for each in sample(COLOURS.estimates, 2, 3, 0)] == [
        ("Y", "green blue blue"),
        ("Y", "blue green blue"),
    ]


def test_more_documents_start_with_the_same_ones():
    assert (
        sample(COLOURS.estimates, 50, 4, 7)[:5]
        == sample(COLOURS.estimates, 5, 4, 7)
        != sample(COLOURS.estimates, 5, 4, 8)
    )


@pytest.mark.parametrize("model", [SPORTS, COLOURS])
def test_training_on_a_large_sample_gives_the_model_back(model):
    made = sample(model.estimates, 8000, 5, 1)
    learnt = nbcore.train([each.text for each in made], [each.label for each in made], variant=model.settings.variant)
    for c, label in enumerate(model.labels):
        assert float(learnt.estimates.priors[c].value) == pytest.approx(model.estimates.priors[c].value, abs=0.02)
        for word in model.estimates.vocabulary:
            expected = model.estimates.word_given_class(word, label).value
            assert float(learnt.estimates.word_given_class(word, label).value) == pytest.approx(expected, abs=0.03)


def test_an_impossible_word_is_never_drawn():
    seen = Counter((each.label, word) for each in sample(COLOURS.estimates, 500, 5, 0) for word in each.words)
    assert set(seen) == {("X", "red"), ("X", "blue"), ("Y", "blue"), ("Y", "green")}


@pytest.mark.parametrize(
    ("model", "seed", "message"),
    [
        (nbcore.train(["a", "b"], ["X", "Y"], variant="complement"), 0, "no story"),
        (nbcore.train(["", ""], ["X", "Y"]), 0, "Nothing can be drawn"),
        (COLOURS, -1, "whole number"),
    ],
)
def test_refusals(model, seed, message):
    with pytest.raises(nbcore.InputError, match=message):
        sample(model.estimates, 3, 2, seed)
