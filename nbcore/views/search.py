"""The search for better settings. It starts from the user's, and keeps their stop list."""

from importlib import import_module
from typing import Annotated

from nbcore.progress import Job
from nbcore.reading.rows import inputs_in
from nbcore.search import judge, search
from nbcore.search.result import SearchReport, Standings
from nbcore.settings import Settings, SettingValues
from nbcore.work.model import dataset_of
from nbcore.work.workspace import Workspace


def find(work: Workspace) -> Annotated[Job[SearchReport], Standings]:
    # If the page had to fetch the stemmer halfway through, the search would start over.
    import_module("snowballstemmer")
    data, start = (yield from dataset_of(work)), work.settings
    start = start.fitted_to(inputs_in(data.texts))
    return (yield from search(data.texts, data.labels, {"stop_words": start.stop_words}, start)).to_json()


def stopped(work: Workspace, leader: SettingValues) -> Job[SearchReport]:
    """The best settings so far, scored on rows that had no part in choosing them."""
    data = yield from dataset_of(work)
    return (yield from judge(data.texts, data.labels, Settings.of(**leader), work.settings)).to_json()
