"""Naive Bayes text classification that shows its working."""

from importlib import import_module
from typing import TYPE_CHECKING

from nbcore.errors import InputError
from nbcore.model import Model, Prediction, merge
from nbcore.settings import Settings

# The rest is imported when it is first used, so that the page and the command start with only what they need.
if TYPE_CHECKING:
    from nbcore.api import from_tables, load, read, train
    from nbcore.evaluation.evaluate import Evaluation, evaluate
    from nbcore.reading import Dataset
    from nbcore.teaching.slips import find_slips
    from nbcore.teaching.words import top_words
    from nbcore.teaching.working import Working, explain
    from nbcore.writing.classify_file import classify_file
else:

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"nbcore.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'nbcore' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


_HOMES = ("api", "evaluation.evaluate", "teaching.working", "teaching.words", "teaching.slips", "writing.classify_file")

__all__ = [
    "Dataset",
    "Evaluation",
    "InputError",
    "Model",
    "Prediction",
    "Settings",
    "Working",
    "classify_file",
    "evaluate",
    "explain",
    "find_slips",
    "from_tables",
    "load",
    "merge",
    "read",
    "top_words",
    "train",
]
