"""Work that requests share, finished or under way."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from nbcore.progress import Job

T = TypeVar("T")


@dataclass
class _Entry:
    job: Job[Any] | None
    result: Any = None
    error: Exception | None = None


class Cache:
    """Whoever wants a result advances the one job that makes it, so a cancelled request's work is not lost."""

    def __init__(self) -> None:
        self._shelves = defaultdict[str, dict[str, _Entry]](dict)

    def get(self, shelf: str, key: object, make: Callable[[], Job[T]], keep: int = 2) -> Job[T]:
        """The result for a JSON key. A shelf holds the `keep` results that were last asked for."""
        entries, name = self._shelves[shelf], json.dumps(key, sort_keys=True)
        entry = entries[name] = entries.pop(name) if name in entries else _Entry(make())
        for old in list(entries)[:-keep]:
            del entries[old]
        while entry.job:
            try:
                progress = next(entry.job)
            except StopIteration as end:
                entry.job, entry.result = None, end.value
            except Exception as error:
                # Everyone waiting gets the error, but it isn't kept: a missing module may be there next time.
                entry.job, entry.error = None, error
                entries.pop(name, None)
            else:
                yield progress
        if entry.error:
            raise entry.error
        return cast(T, entry.result)

    def finished(self, shelf: str) -> list[Any]:
        """A shelf's results, the latest first."""
        return [entry.result for entry in reversed(self._shelves[shelf].values()) if not entry.job]

    def forget(self, part_of_key: str) -> None:
        for entries in self._shelves.values():
            for name in [name for name in entries if part_of_key in name]:
                del entries[name]
