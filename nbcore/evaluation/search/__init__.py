"""Finding good settings on training rows, and scoring them on rows that had no say."""

from nbcore.evaluation.search.result import SearchResult
from nbcore.evaluation.search.run import judge, search

__all__ = ["SearchResult", "judge", "search"]
