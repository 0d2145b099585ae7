"""The lectures' and textbooks' examples and settings. Every answer is worked out when it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict

from nbcore.settings import SettingValues
from nbcore.teaching.presets import PRESETS
from nbcore.work import TypedTables

POUPART = "P. Poupart, CS886 lecture 5, University of Waterloo, 2013"
BAST = "H. Bast, Information Retrieval lecture 10, University of Freiburg, 2014"
MANNING = "Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 13"
JURAFSKY = "Jurafsky and Martin, Speech and Language Processing, the chapter on Naive Bayes"


@dataclass(frozen=True)
class WorkedExample:
    """A text to classify, and either labelled `rows` or `tables` to classify it with.

    `printed` holds each class's posterior as a slide prints it, where the slide is wrong.
    """

    id: str
    title: str
    source: str
    text: str
    settings: SettingValues = field(default_factory=dict)
    rows: Sequence[tuple[str, str]] = ()
    tables: TypedTables | None = None
    note: str = ""
    printed: Sequence[tuple[str, str]] = ()

    def but(self, id: str, title: str, text: str = "", note: str = "", **settings: str) -> "WorkedExample":
        return replace(self, id=id, title=title, text=text or self.text, note=note, settings=self.settings | settings)


def _rows(**classes: str) -> list[tuple[str, str]]:
    return [(label, text) for label, texts in classes.items() for text in texts.split(", ")]


SPORTS = WorkedExample(
    "sports",
    "Sports or finance: (1, 1, 0)",
    POUPART,
    "W1 W2",
    {"variant": "bernoulli"},
    tables={
        "kind": "probabilities",
        "classes": [("sports", "0.8"), ("finance", "0.2")],
        "words": [("W1", ["0.8", "0.1"]), ("W2", ["0.05", "0.7"]), ("W3", ["0.2", "0.75"])],
    },
    note="The model is given as tables, with no training text. The absent word counts too.",
)
LETTERS = WorkedExample(
    "letters",
    "aab, no smoothing",
    BAST,
    "aab",
    {"tokens": "characters", "smoothing": "0"},
    _rows(A="aba, baabaaa, abbaa", B="bbaabbab, abbb, bbbaab"),
    note="Each letter is a word.",
)
CHINA = WorkedExample(
    "china",
    "China: multinomial",
    MANNING,
    "Chinese Chinese Chinese Tokyo Japan",
    rows=_rows(China="Chinese Beijing Chinese, Chinese Chinese Shanghai, Chinese Macao", Other="Tokyo Japan Chinese"),
    note="The book's own calculation, and scikit-learn's.",
)
FILMS = WorkedExample(
    "films",
    "Film reviews: add-one",
    JURAFSKY,
    "predictable with no fun",
    rows=_rows(
        negative="just plain boring, entirely predictable and lacks energy, no surprises and very few laughs",
        positive="very powerful, the most fun film of the summer",
    ),
    note="“with” is in no training text, so it is skipped.",
)
# Lecture 1 gives no training text. These headlines stand in where a lesson needs something to count.
HEADLINES = WorkedExample(
    "headlines",
    "Headlines",
    "",
    "team wins match record profit",
    {"variant": "bernoulli", "smoothing": "0"},
    _rows(
        sports="team wins match, team wins record match, team loses match, record match, team wins",
        finance="bank wins record profit, bank loses profit, team profit match",
    ),
)

EXAMPLES = (
    SPORTS,
    replace(
        SPORTS.but("sports-011", "Sports or finance: (0, 1, 1)", "W2 W3", SPORTS.note),
        printed=[("sports", "0.17"), ("finance", "0.83")],
    ),
    LETTERS,
    LETTERS.but("letters-tenth", "aab, smoothing 0.1", note=LETTERS.note, smoothing="0.1"),
    LETTERS.but("letters-one", "aab, smoothing 1", note=LETTERS.note, smoothing="1"),
    LETTERS.but("letters-tie", "ab: a tie", "ab", "Each letter is a word, and these two cancel exactly."),
    LETTERS.but(
        "letters-long",
        "1,001 a and 1,000 b",
        "a" * 1001 + "b" * 1000,
        "Both products are too small for a computer's ordinary numbers. Their logarithms are not.",
    ),
    CHINA,
    CHINA.but(
        "china-smoothed", "China: smoothed prior", note="Weka's formula adds one to each class too.", prior="smoothed"
    ),
    CHINA.but("china-uniform", "China: uniform prior", note="This is quanteda's default.", prior="uniform"),
    CHINA.but(
        "china-complement",
        "China: complement",
        note="With two classes, this agrees with the multinomial under a uniform prior.",
        variant="complement",
    ),
    CHINA.but("china-binary", "China: binary", note="Multinomial, with each word once in a text.", variant="binary"),
    CHINA.but("china-bernoulli", "China: Bernoulli", note="The book's second calculation.", variant="bernoulli"),
    FILMS,
    FILMS.but("films-binary", "Film reviews: binary", note="Each word counts once in a review.", variant="binary"),
    FILMS.but("films-zero", "Film reviews: no smoothing", note="Each class lacks one of the words.", smoothing="0"),
    HEADLINES,
)


def examples() -> Sequence[WorkedExample]:
    return EXAMPLES


class CoursePreset(TypedDict):
    id: str
    title: str
    about: str
    settings: SettingValues


def presets() -> list[CoursePreset]:
    return [{"id": p.id, "title": p.title, "about": p.about, "settings": p.settings.changes()} for p in PRESETS]
