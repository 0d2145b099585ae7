import math
import re
from fractions import Fraction

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from nbcore import InputError
from nbcore.teaching.exercises import KINDS, exercise
from nbcore.teaching.practice import Step, check

SEEDS = range(40)


@pytest.mark.parametrize(("kind", "classifier"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)])
def test_scikit_learn_gets_the_key_from_the_printed_question(kind, classifier):
    for seed in SEEDS:
        made = exercise(kind, seed)
        labels, texts = zip(*made.table[1:], strict=True)
        smoothing = re.search(r"(?:smoothing|add) (\d(?:\.\d)?)", made.given)[1]
        words = CountVectorizer().fit(texts)
        model = classifier(alpha=float(smoothing)).fit(words.transform(texts), labels)
        text = re.search("“(.*)”", made.task)[1]
        assert model.predict_proba(words.transform([text]))[0][0] == pytest.approx(made.steps[-1].answer)


def test_the_tables_key_follows_from_the_printed_question():
    for seed in SEEDS:
        made = exercise("tables", seed)
        header, *rows = made.table
        has = made.task.partition("but lacks")[0]
        joints = [
            Fraction(prior)
            * math.prod(
                Fraction(p) if word in has else 1 - Fraction(p) for word, p in zip(header[2:], chances, strict=True)
            )
            for _, prior, *chances in rows
        ]
        assert [step.answer for step in made.steps] == [*joints, joints[0] / sum(joints)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_step_accepts_its_own_answer_and_its_working_leads_there(kind):
    for seed in SEEDS:
        for step in exercise(kind, seed).steps:
            assert check(step, str(step.answer)).correct
            assert check(step, f"{float(step.answer):.4g}").correct
            assert not check(step, str(step.answer * Fraction(11, 10))).correct
            if step.symbol != "|V|" and step.is_exact:
                sum_ = (
                    re.sub(r"[\d.]+(?:/\d+)?", r'Fraction("\g<0>")', step.working).replace("×", "*").replace("÷", "/")
                )
                assert eval(sum_) == step.answer


@pytest.mark.parametrize("kind", KINDS)
def test_seeds_repeat_and_differ(kind):
    tables = [repr(exercise(kind, seed).table) for seed in SEEDS]
    assert tables == [repr(exercise(kind, seed).table) for seed in SEEDS]
    assert len(set(tables)) > 30


def test_marks_say_what_went_wrong():
    step = Step("", "", "The hint.", "", Fraction(2, 27))
    assert "too rough" in check(step, "0.1").message
    assert "cutting it off" in check(step, "0.0740").message
    assert "Close" in check(step, "0.0745").message
    assert "The hint." in check(step, "1/3").message
    *_, joint, _, posterior = exercise("multinomial", 1).steps
    assert "Not normalised" in check(posterior, str(joint.answer)).message
    with pytest.raises(InputError, match="Type one number"):
        check(step, "no idea")
