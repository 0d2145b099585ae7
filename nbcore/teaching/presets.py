"""The settings that a course or a paper uses, under its name."""

from typing import NamedTuple

from nbcore.settings import Settings


class Preset(NamedTuple):
    id: str
    title: str
    about: str
    settings: Settings


PRESETS = (
    Preset(
        "lecture-1",
        "Lecture 1 (Waterloo)",
        "Bernoulli with Laplace smoothing: (count + 1) / (documents + 2).",
        Settings.of(variant="bernoulli"),
    ),
    Preset(
        "lecture-2",
        "Lecture 2 and its exercise (Freiburg)",
        "Multinomial, smoothing 0.1, all words kept. Add the test file under Data. Quality then gives each class's "
        "precision, recall and F, and its 30 most probable words.",
        Settings.of(smoothing="0.1"),
    ),
    Preset(
        "textbook",
        "Textbooks (Manning; Jurafsky)",
        "Multinomial with add-one smoothing. Unknown words are skipped.",
        Settings(),
    ),
    Preset(
        "sklearn",
        "scikit-learn's defaults",
        "CountVectorizer and MultinomialNB, as in published results on 20 Newsgroups. One-letter words are dropped.",
        Settings.of(tokens="sklearn"),
    ),
    Preset(
        "wang-manning",
        "Wang and Manning, 2012",
        "Binary multinomial with add-one smoothing, on whatever lies between spaces. The paper tests with 10 folds, "
        "and also tries n-grams 1-2.",
        Settings.of(variant="binary", tokens="spaces"),
    ),
)
