"""What a search has to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nbcore.settings import Settings


class Entry(NamedTuple):
    """A place on the leaderboard. These rows chose the leader, so they flatter it."""

    settings: Settings
    accuracy: float
    rows: int

    def to_json(self) -> dict[str, Any]:
        return {**_shown(self.settings), "accuracy": self.accuracy, "rows": self.rows}


@dataclass(frozen=True)
class SearchResult:
    settings: Settings
    start: Settings
    """What the winner is compared with."""
    rows: int = 0
    """How many rows were set aside before the search began. With too few to search, none."""
    correct: int = 0
    start_correct: int = 0
    leaderboard: Sequence[Entry] = ()
    tried: Sequence[Settings] = ()

    @property
    def accuracy(self) -> float | None:
        """The winner's, on the rows that were set aside."""
        return self.correct / self.rows if self.rows else None

    @property
    def start_accuracy(self) -> float | None:
        return self.start_correct / self.rows if self.rows else None

    @property
    def summary(self) -> str:
        if not self.rows:
            return "There are too few different texts to tell settings apart, so the settings stay as they are."
        score = f"{self.accuracy:.1%} of {self.rows:,} rows that had no part in the choice"
        if self.settings == self.start:
            return f"Nothing beat the starting settings, which got {score}."
        return f"{self.settings.describe()}: right on {score}, against {self.start_accuracy:.1%} before."

    def to_json(self) -> dict[str, Any]:
        facts = ("rows", "accuracy", "start_accuracy", "summary")
        return {
            **_shown(self.settings),
            **{name: getattr(self, name) for name in facts},
            "changed": self.settings != self.start,
            "leaderboard": [entry.to_json() for entry in self.leaderboard],
            "tried": len(self.tried),
        }


def _shown(settings: Settings) -> dict[str, Any]:
    return {"settings": settings.changes(), "description": settings.describe()}
