"""Naive Bayes text classification that shows its working."""

from nbcore.api import from_tables, load, read, train
from nbcore.errors import InputError
from nbcore.evaluation.evaluate import evaluate
from nbcore.model import Model, Prediction, merge
from nbcore.reading import Dataset
from nbcore.settings import Settings

__all__ = [
    "Dataset",
    "InputError",
    "Model",
    "Prediction",
    "Settings",
    "evaluate",
    "from_tables",
    "load",
    "merge",
    "read",
    "train",
]
