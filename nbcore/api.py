"""What a Python program calls."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from nbcore.evaluation.training import chosen_settings, trained
from nbcore.files import read_bytes
from nbcore.model import Model, Tables
from nbcore.model.documents import checked_documents
from nbcore.progress import finish
from nbcore.reading import Dataset, ReadOptions, options_to_follow, read_sources, sources_at


def read(path: str | os.PathLike[str], *, like: Dataset | None = None, **options: Any) -> Dataset:
    """Read a file or folder of texts. The options are those of `ReadOptions`; what is left out is guessed.

    For a test file, pass the training data as `like`: its columns are used where this file has them.
    """
    sources = sources_at(path)
    data = finish(read_sources(sources, ReadOptions.from_json(options)))
    if like and (columns := options_to_follow(like, data, options)):
        return finish(read_sources(sources, ReadOptions.from_json(options | columns)))
    return data


def train(texts: Iterable[str], labels: Iterable[object], *, auto: bool = False, **settings: Any) -> Model:
    """Learn from the texts whose label is not None. The settings are those of `Settings`.

    With `auto`, the best of the settings that are not given are searched for.

    >>> train(["red", "blue"], ["X", "Y"]).classify("red").label
    'X'
    """
    documents = checked_documents(texts, labels)
    return trained(*documents, chosen_settings(*documents, settings, auto))


def from_tables(
    classes: Mapping[str, object],
    words: Mapping[str, Mapping[str, object]],
    kind: str = "probabilities",
    **settings: Any,
) -> Model:
    """A model with no training text: each class's prior and word probabilities, or its documents and word counts.

    >>> from_tables({"X": 0.8, "Y": "1/5"}, {"X": {"a": 0.1}, "Y": {"a": 0.7}}, variant="bernoulli").classify("a").label
    'Y'
    """
    tables = Tables.of(kind, classes, words)
    return Model(tables.checked_settings(settings), tables)


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model that `Model.save`, the command or the page wrote."""
    return Model.from_bytes(read_bytes(path))
