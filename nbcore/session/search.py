"""The search for better settings. It starts from the user's, and keeps their stop list."""

from importlib import import_module
from typing import Any

from nbcore.progress import Job
from nbcore.search import judge, search
from nbcore.session.workspace import Workspace
from nbcore.settings import Settings


def find(work: Workspace) -> Job[dict[str, Any]]:
    # If the page had to fetch the stemmer halfway through, the search would start over.
    import_module("snowballstemmer")
    data, start = (yield from work.dataset()), work.settings
    return (yield from search(data.texts, data.labels, {"stop_words": start.stop_words}, start)).to_json()


def stopped(work: Workspace, leader: dict[str, Any]) -> Job[dict[str, Any]]:
    """The honest score of the best so far."""
    data = yield from work.dataset()
    return (yield from judge(data.texts, data.labels, Settings.of(**leader), work.settings)).to_json()
