"""Finding good settings on training rows, and scoring them on rows that had no say."""

from nbcore.search.result import SearchResult
from nbcore.search.run import SearchingLearner, judge, search

__all__ = ["SearchResult", "SearchingLearner", "judge", "search"]
