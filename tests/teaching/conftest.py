import pytest

import nbcore

CHINA = {
    "Chinese Beijing Chinese": "China",
    "Chinese Chinese Shanghai": "China",
    "Chinese Macao": "China",
    "Tokyo Japan Chinese": "Other",
}
LETTERS = {"aba": "A", "baabaaa": "A", "abbaa": "A", "bbaabbab": "B", "abbb": "B", "bbbaab": "B"}
FILMS = {
    "just plain boring": "negative",
    "entirely predictable and lacks energy": "negative",
    "no surprises and very few laughs": "negative",
    "very powerful": "positive",
    "the most fun film of the summer": "positive",
}
TOPICS = {"sports": {"W1": 0.8, "W2": 0.05, "W3": 0.2}, "finance": {"W1": 0.1, "W2": 0.7, "W3": 0.75}}


@pytest.fixture
def textbook():
    """The model of a textbook example, by name and with any settings."""

    def model(name, **settings):
        if name == "topics":
            return nbcore.from_tables({"sports": 0.8, "finance": 0.2}, TOPICS, variant="bernoulli", **settings)
        rows = {"china": CHINA, "letters": LETTERS, "films": FILMS}[name]
        return nbcore.train(rows, rows.values(), tokens="characters" if name == "letters" else "words", **settings)

    return model
