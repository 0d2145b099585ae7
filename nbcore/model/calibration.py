"""Turning overconfident scores into a confidence that can be taken at its word."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Calibration:
    """Scores are divided by a temperature that grows with the text, because its words are not independent."""

    temperature: float

    def confidence(self, gaps: Sequence[float], known: int) -> float:
        heat = self.temperature * math.sqrt(max(known, 1))
        return 1 / math.fsum(math.exp(gap / heat) for gap in gaps)

    def __post_init__(self) -> None:
        if not 0 < self.temperature < math.inf:
            raise ValueError("the temperature must be above 0")
