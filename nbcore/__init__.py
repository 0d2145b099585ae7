"""Naive Bayes text classification that shows its working."""

from nbcore.api import from_tables, load, read, train
from nbcore.errors import InputError
from nbcore.evaluation.evaluate import evaluate
from nbcore.model import Model, Prediction, merge
from nbcore.reading import Dataset
from nbcore.settings import Settings
from nbcore.teaching.slips import find_slips
from nbcore.teaching.working import explain

__all__ = [
    "Dataset",
    "InputError",
    "Model",
    "Prediction",
    "Settings",
    "evaluate",
    "explain",
    "find_slips",
    "from_tables",
    "load",
    "merge",
    "read",
    "train",
]
