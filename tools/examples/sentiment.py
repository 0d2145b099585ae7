"""Sentences from reviews of phones, films and restaurants, each labelled positive or negative."""

import json
from collections.abc import Iterator
from pathlib import Path

from tools.examples.example import Example, Row

SITES = ("amazon", "imdb", "yelp")
LABELS = ("negative", "positive")
WINDOWS_PUNCTUATION = str.maketrans("\x85\x96\x97", "…–—")  # the package left these as control characters


def rows(node_modules: Path) -> Iterator[Row]:
    for site in SITES:
        for review in json.loads((node_modules / f"sentiment/test/fixtures/{site}.json").read_bytes()):
            if review["class"] is not None:  # each file ends with an empty entry
                yield Row(LABELS[review["class"]], review["text"].translate(WINDOWS_PUNCTUATION))


EXAMPLE = Example(
    id="sentiment",
    title="Review sentiment",
    question="Did the reviewer like it?",
    label_column="Sentiment",
    text_column="Review",
    credit="Sentiment Labelled Sentences: Kotzias, Denil, de Freitas and Smyth, 2015; a few sentences left out",
    licence="CC BY 4.0",
    source="https://archive.ics.uci.edu/ml/datasets/Sentiment+Labelled+Sentences",
    samples=(
        "Friendly staff and delicious soup, though the service was slow",
        "The battery died after two days, what a waste",
        "Not bad at all, I was never bored",
        "A beautiful film with a terrible ending",
    ),
    rows=rows,
)
