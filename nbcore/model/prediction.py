"""What a model says about one text."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from nbcore.model.calibration import Calibration
from nbcore.model.lanes import Lanes

Status = Literal["ruled-out", "no-known-words", "tie", "ok"]


@dataclass(frozen=True)
class Key:
    """What all of one scorer's predictions need in order to read their packed scores."""

    labels: tuple[str, ...]
    lanes: Lanes
    calibration: Callable[[], Calibration | None]


@dataclass(slots=True, eq=False, repr=False)
class Prediction:
    """`known` counts the features that the model knew. The posterior is worked out when it is asked for."""

    label: str | None
    status: Status
    known: int
    _packed: int
    _key: Key

    @property
    def gaps(self) -> list[float]:
        """Each class's log score minus the winner's, in label order."""
        return self._key.lanes.gaps(self._packed)

    @property
    def posterior(self) -> dict[str, float]:
        """P(class | text) for every class, in label order. Empty when every class is ruled out."""
        if self.label is None:
            return {}
        shares = list(map(math.exp, self.gaps))
        return dict(zip(self._key.labels, map(math.fsum(shares).__rtruediv__, shares), strict=True))

    @property
    def confidence(self) -> float | None:
        """How often a prediction like this one was right on held-out rows. None if the model isn't calibrated."""
        return self.confidence_by(self._key.calibration())

    def confidence_by(self, calibration: Calibration | None) -> float | None:
        return calibration.confidence(self.gaps, self.known) if calibration and self.label is not None else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Prediction):
            return NotImplemented
        return (self.label, self.status, self.posterior) == (other.label, other.status, other.posterior)

    def __repr__(self) -> str:
        return f"Prediction(label={self.label!r}, status={self.status!r}, posterior={self.posterior!r})"
