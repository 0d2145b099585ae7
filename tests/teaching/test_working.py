import json
import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nbcore
from nbcore.cli import main
from nbcore.teaching.working import explain
from nbcore.views.working import worked

TOKYO = "Chinese Chinese Chinese Tokyo Japan"


@pytest.mark.parametrize(
    ("name", "options", "text", "joints", "posterior"),
    [
        ("letters", {"smoothing": 0}, "aab", ["2/27", "1/27"], "2/3"),
        ("letters", {"smoothing": 0}, "ab", ["1/9", "1/9"], "1/2"),
        ("letters", {}, "aab", None, "5808000/8937581"),
        ("china", {}, TOKYO, ["81/268912", "8/59049"], "4782969/6934265"),
        ("china", {"variant": "bernoulli"}, TOKYO, ["81/15625", "16/729"], "59049/309049"),
        ("films", {}, "predictable with no fun", ["3/49130", "4/121945"], "73167/112471"),
        ("films", {"variant": "binary"}, "predictable with no fun", None, "8232/13145"),
    ],
)
def test_textbook_fractions(textbook, name, options, text, joints, posterior):
    working = explain(textbook(name, **options), text)
    assert working.exact[working.labels[0]] == Fraction(posterior)
    if joints:
        assert [joint.fraction for joint in working.joints.values()] == list(map(Fraction, joints))
        assert working.evidence.fraction == sum(map(Fraction, joints))


def by_the_book(rows, text, variant, smoothing, prior):
    """Each class's joint, straight from the formulas."""
    labels = sorted({label for _, label in rows})
    vocabulary = {word for words, _ in rows for word in words}
    counted = set if variant in ("binary", "bernoulli") else list

    def share(part, whole):
        return Fraction(part) / whole if whole else Fraction(0)

    joints = {}
    for label in labels:
        own = sum(other == label for _, other in rows)
        priors = {
            "documents": (own, len(rows)),
            "uniform": (1, len(labels)),
            "smoothed": (own + 1, len(rows) + len(labels)),
        }
        joint = Fraction(1) if variant == "complement" else share(*priors[prior])
        pool = [w for words, other in rows if (other == label) != (variant == "complement") for w in counted(words)]
        for word in sorted(vocabulary):
            if variant == "bernoulli":
                count = pool.count(word) if word in text else own - pool.count(word)
                joint *= share(count + smoothing, own + 2 * smoothing)
            elif times := list(counted(text)).count(word):
                estimate = share(pool.count(word) + smoothing, len(pool) + smoothing * len(vocabulary))
                joint *= estimate ** (-times if variant == "complement" else times)
        joints[label] = joint
    return joints


WORDS = st.lists(st.sampled_from("abcdefgh"), max_size=8)


@settings(max_examples=300)
@given(
    rows=st.lists(st.tuples(WORDS, st.sampled_from("VWXYZ")), max_size=8),
    text=st.lists(st.sampled_from("abcdefghz"), max_size=12),
    variant=st.sampled_from(["multinomial", "bernoulli", "binary", "complement"]),
    smoothing=st.sampled_from([Fraction(0), Fraction(1, 10), Fraction(1, 3), Fraction(1)]),
    prior=st.sampled_from(["documents", "uniform", "smoothed"]),
    words=st.integers(0, 8),
    classes=st.integers(2, 5),
)
def test_the_working_agrees_with_the_scorer_and_the_formulas(rows, text, variant, smoothing, prior, words, classes):
    rows = [(["a"], "X"), (["b"], "Y"), *rows]
    if variant == "complement":
        smoothing, prior = smoothing or 1, "documents"
    texts, labels = [" ".join(row) for row, _ in rows], [label for _, label in rows]
    model = nbcore.train(texts, labels, variant=variant, smoothing=smoothing, prior=prior)
    working, fast = explain(model, " ".join(text), words=words, classes=classes), model.classify(" ".join(text))
    joints = by_the_book(rows, text, variant, smoothing, prior)
    evidence = sum(joints.values())

    assert working.evidence.exact == evidence
    assert working.exact.keys() == fast.posterior.keys()
    for label, exact in working.exact.items():
        true = joints[label] / evidence
        assert exact == (true if true.denominator < 10**100 else None)
        assert fast.posterior[label] == pytest.approx(true, abs=1e-9)
    for place, label in enumerate(working.labels):
        assert working.joints[label].exact == joints[label]
        assert sum(line.logs[place] for line in working.lines) == pytest.approx(working.joints[label].log)
        assert bool(working.zeros.get(label)) == (joints[label] == 0)
        if evidence:
            assert math.exp(working.posteriors[label].log) == pytest.approx(fast.posterior[label], abs=1e-9)
    if evidence:
        assert working.rivals[0] == fast.label
    assert all([working.text(), working.markdown("2"), working.latex("10")])
    assert json.dumps(worked(working, "e", trained=True), allow_nan=False)


def test_a_posterior_stays_exact_when_its_products_are_far_too_long(textbook):
    working = explain(textbook("letters", smoothing=0), "a" * 100_001 + "b" * 100_000)
    assert working.exact == {"A": Fraction(2, 3), "B": Fraction(1, 3)}
    assert working.joints["A"].exact is None
    assert working.joints["A"].decimal == "1.86853e-65322"


def test_a_long_posterior_is_only_a_decimal(textbook):
    working = explain(textbook("letters"), "aab" * 100_000)
    assert working.exact == {"A": None, "B": None}
    assert str(working.posteriors["A"]) == "≈ 1"


def test_folding_keeps_the_words_that_matter_most():
    shared = " ".join(f"w{n}" for n in range(3000))
    model = nbcore.train([f"red {shared}", f"blue {shared}"], ["X", "Y"], variant="bernoulli")
    working = explain(model, "w7 w8 w9 red", words=1)
    assert [(line.kind, line.word, line.words) for line in working.lines] == [
        ("prior", "", 1),
        ("word", "red", 1),
        ("rest", "", 3),
        ("absent", "blue", 1),
        ("rest-absent", "", 2997),
    ]
    assert working.exact["X"] == Fraction(4, 5)


def test_zeros_and_skipped_words_are_named(textbook):
    text = explain(textbook("films", smoothing=0), "predictable with no fun").text()
    assert "negative is ruled out by a zero: “fun”." in text
    assert "positive is ruled out by a zero: “predictable” and “no”." in text
    assert "know them: “with”." in text


def test_users_text_is_not_markup():
    working = explain(nbcore.train(["<b>|$", "\\x_{"], ["a|*b*", "50% & #1"], tokens="spaces"), "<b>|$ \\x_{")
    assert r"| 50% \& \#1 | a\|\*b\* |" in working.markdown()
    assert r"“\<b\>\|\$”" in working.markdown()
    assert r"50\% \& \#1" in working.latex()
    assert r"\textbackslash{}x\_\{" in working.latex()


def test_the_command(textbook, tmp_path, capsys):
    model = textbook("letters", smoothing=0)
    model.save(path := str(tmp_path / "letters.json"))
    assert main(["explain", path, "--text", "aab", "--json"]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert (reply["label"], reply["status"], reply["exact"]) == ("A", "ok", {"A": "2/3", "B": "1/3"})
    assert reply["posterior"] == pytest.approx({"A": 2 / 3, "B": 1 / 3})

    assert main(["explain", path, "--text", "aab", "--format", "latex", "--base", "2"]) == 0
    printed = capsys.readouterr().out
    assert printed == explain(model, "aab").latex("2") + "\n"
    assert r"\left(\frac{10}{15}\right)^{2}" in printed
    assert "-3.7549" in printed  # log2(2/27)


def test_with_no_known_word_the_verdict_does_not_credit_the_prior():
    model = nbcore.train(["red rose wine"] * 3 + ["sky", "sea"], ["A", "A", "A", "B", "B"], variant="bernoulli")
    assert explain(model, "zzz").text().endswith("as it would for an empty text. The prediction is B.")
    assert model.classify("zzz").posterior == model.classify("").posterior
