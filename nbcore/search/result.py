"""What a search has to say."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from nbcore.settings import Settings, SettingValues


class Entry(NamedTuple):
    """A place on the leaderboard. These rows chose the leader, so they flatter it."""

    settings: Settings
    accuracy: float
    rows: int


class Place(TypedDict):
    settings: SettingValues
    description: str
    accuracy: float
    rows: int


class Standings(TypedDict):
    leaderboard: list[Place]
    tried: int


class SearchReport(Standings):
    settings: SettingValues
    description: str
    rows: int
    accuracy: float | None
    start_accuracy: float | None
    real: bool
    verdict: str
    changed: bool
    better: bool


def standings(leaderboard: Sequence[Entry], tried: Sized) -> Standings:
    places = [
        Place(settings=settings.changes(), description=settings.describe(), accuracy=accuracy, rows=rows)
        for settings, accuracy, rows in leaderboard
    ]
    return {"leaderboard": places, "tried": len(tried)}


@dataclass(frozen=True)
class SearchResult:
    settings: Settings
    start: Settings
    """What the winner is compared with."""
    rows: int = 0
    """How many rows were set aside before the search began. With too few to search, none."""
    accuracy: float | None = None
    """The winner's, on those rows."""
    start_accuracy: float | None = None
    real: bool = False
    """Whether a paired test finds the difference between the two larger than luck."""
    leaderboard: Sequence[Entry] = ()
    tried: Sequence[Settings] = ()

    @property
    def verdict(self) -> str:
        if self.accuracy is None or self.start_accuracy is None:
            few = "different texts" if "text" in self.start.inputs else "rows"
            return f"There are too few {few} to tell settings apart, so the settings stay as they are."
        score = f"{self.accuracy:.1%} of {self.rows:,} rows that had no part in the choice"
        if self.settings == self.start:
            return f"Nothing beat the starting settings, which are right on {score}."
        if self.accuracy == self.start_accuracy:
            return f"Right on {score}, just as before."
        change = "gain" if self.accuracy > self.start_accuracy else "loss"
        weight = "is real" if self.real else "could be luck"
        return f"Right on {score}, against {self.start_accuracy:.1%} before. The {change} {weight}."

    @property
    def summary(self) -> str:
        return f"{self.settings.describe()}. {self.verdict}"

    def to_json(self) -> SearchReport:
        return {
            "settings": self.settings.changes(),
            "description": self.settings.describe(),
            "rows": self.rows,
            "accuracy": self.accuracy,
            "start_accuracy": self.start_accuracy,
            "real": self.real,
            "verdict": self.verdict,
            "changed": self.settings != self.start,
            "better": (self.accuracy or 0) > (self.start_accuracy or 0),
            **standings(self.leaderboard, self.tried),
        }
