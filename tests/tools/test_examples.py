import csv
import re
from collections import Counter
from pathlib import Path

import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from tools.examples import EXAMPLES, build_examples, chosen_rows, eras, spam
from tools.examples.classroom import is_fit, masked
from tools.examples.example import Example, Row

pytestmark = pytest.mark.slow

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
IDS = ["people", "spam", "sentiment", "eras", "language"]
OPENING = "We met on Monday and agreed that the new parser should be merged once all of its tests pass"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Each example's description, with its file's path, header and rows added."""
    out = tmp_path_factory.mktemp("examples")
    examples = {}
    for example in build_examples(NODE_MODULES, out):
        path = out / example["file"]
        with path.open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        examples[example["id"]] = {**example, "path": path, "header": header, "rows": rows}
    return examples


def test_the_landing_example_is_small_and_has_the_lecture_classes(built):
    assert list(built) == [*IDS, "tennis", "penguins"]
    people = built["people"]
    assert people["header"] == ["Occupation", "Biography"]
    assert people["path"].stat().st_size < 200_000
    assert ["actor", "Melina Mercouri, Greek film actress (1925-1994)"] in people["rows"]
    assert "politician" in dict(people["rows"])


@pytest.mark.parametrize("name", IDS)
def test_the_description_matches_the_file(built, name):
    example = built[name]
    sizes = Counter(label for label, _ in example["rows"])
    texts = {text for _, text in example["rows"]}
    assert example["documents"] == sizes.total() == len(texts)
    assert example["classes"] == len(sizes)
    assert min(sizes.values()) >= 50
    assert example["path"].stat().st_size < 2_000_000
    assert not any(sample in text for sample in example["samples"] for text in texts)
    assert not any(re.search(r"[\x00-\x1f\x7f-\x9f\ufffd]", text) for text in texts)


@pytest.mark.parametrize("name", IDS)
def test_each_example_can_be_learnt(built, name):
    labels, texts = zip(*built[name]["rows"], strict=True)
    assert cross_val_score(make_pipeline(CountVectorizer(), MultinomialNB()), texts, labels, cv=3).mean() > 0.7


def test_no_address_survives_in_the_mail(built):
    detail = re.compile(r"\w@\w+\.\w|https?://\w|\bwww\.\w|\b\d{3}-\d{3}-\d{4}\b")
    assert [text for _, text in built["spam"]["rows"] if detail.search(text)] == []


def example_of(rows, per_class=None):
    return Example(**{**vars(EXAMPLES[0]), "rows": lambda _: rows, "per_class": per_class})


def test_the_choice_of_rows_does_not_depend_on_their_order():
    rows = [Row("ab"[n % 2], f"text {n}") for n in range(40)]
    chosen = chosen_rows(example_of(rows, per_class=5), NODE_MODULES)
    assert chosen == chosen_rows(example_of(rows[::-1], per_class=5), NODE_MODULES)
    assert Counter(row.label for row in chosen) == {"a": 5, "b": 5}


def test_copies_contradictions_and_unfit_rows_are_left_out():
    rows = [Row("a", "one  two"), Row("a", "one two\n"), Row("a", "both"), Row("b", "both"), Row("b", "Damn it")]
    assert chosen_rows(example_of(rows), NODE_MODULES) == [Row("a", "one two")]


@pytest.mark.parametrize(
    ("text", "fit"),
    [("What a load of CRAP", False), ("a piece of s*** film", False), ("Scunthorpe's class assessed the grapes", True)],
)
def test_only_whole_words_are_unfit(text, fit):
    assert is_fit(text) is fit


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("see http://example.org/a?b=c now", "see [link] now"),
        ("ask a.b+c@mail.example.ie", "ask [email]"),
        ("at Example.com or 192.0.2.7", "at [site] or [site]"),
        ("ring +353 1 555 0100", "ring [phone]"),
        ("12 Long Acre Road or P.O. Box 7", "[address] or [address]"),
        ("$1,000,000 in 2002, version 2.4.18", "$1,000,000 in 2002, version 2.4.18"),
    ],
)
def test_personal_details_are_masked(text, expected):
    assert masked(text) == expected


def test_mail_is_decoded_and_stripped_of_markup():
    raw = (
        "Subject: [list] Parser\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        f"<style>p {{}}</style><p class=3Dx>{OPENING} &amp; no=\nthing <b>breaks</b></p>"
    )
    assert spam.excerpt(raw.encode()) == ("Parser", f"{OPENING} & nothing breaks")


def test_quotations_and_signatures_are_dropped():
    raw = f"Subject: Re: Parser\n\nAnn wrote:\n> Any news?\n{OPENING}\n-- \nBob"
    assert spam.excerpt(raw.encode()) == ("Re: Parser", OPENING)


@pytest.mark.parametrize("ending", ["meet local singles", "cheap v*agra"])
def test_lewd_mail_is_left_out(ending):
    assert spam.excerpt(f"Subject: Parser\n\n{OPENING} {ending}".encode()) is None


def test_passages_are_whole_sentences():
    sentence = "Mr. Speaker, the harvest has been plentiful and the public credit stands high."
    assert list(eras.passages(f"{sentence} " * 5)) == [" ".join([sentence] * 4)]
