"""One number for each class, packed into a single Python int, so that one addition serves every class.

From the low end: 64 bits that count known features, then a lane for each class. A lane holds a log in fixed point.
Where a probability can be zero, which has no log, the lane has 64 more bits that count zero factors.
"""

import math
import struct
from collections.abc import Sequence

SCALE = 2**42
# Lanes are unsigned, with zero at their middle. They hold logs up to this far either side.
REACH = 2**63 // SCALE
KNOWN = 2**64 - 1  # the mask for the count of known features
IMPOSSIBLE = 0  # what `scores` gives for a class with a zero factor

_MIDDLE = 2**63
_ZERO_FACTOR = 2**64


def fixed(log: float) -> int:
    """A factor's share of a lane, before it is shifted into place."""
    return _ZERO_FACTOR if log == -math.inf else round(log * SCALE)


class Lanes:
    def __init__(self, classes: int, zeros: bool) -> None:
        words = 2 if zeros else 1
        self.shifts = [64 + 64 * words * c for c in range(classes)]
        self.size = 8 + 8 * words * classes
        self._zeros = zeros
        self._unpack = struct.Struct(f"<8x{words * classes}Q").unpack
        self._ones = self.pack([1] * classes)
        self.origin = _MIDDLE * self._ones

    def pack(self, shares: Sequence[int]) -> int:
        return sum(map(int.__lshift__, shares, self.shifts))

    def scores(self, packed: int) -> Sequence[int]:
        """Each class's lane, from a sum that began at `origin`. Larger is likelier."""
        words: tuple[int, ...] = self._unpack(packed.to_bytes(self.size, "little"))
        if not self._zeros:
            return words
        return [IMPOSSIBLE if zeros else score for score, zeros in zip(words[::2], words[1::2], strict=True)]

    def clear_winner(self, packed: int, lead: int) -> int | None:
        """The class that is ahead of every other by more than `lead`, if there is one."""
        scores = self.scores(packed)
        if self._zeros or len(scores) < 12:
            *_, second, top = IMPOSSIBLE, IMPOSSIBLE, *sorted(scores)
            return scores.index(top) if top - second > lead else None
        # With many classes, one subtraction beats a sort: it leaves its top bit set in each lane that is far behind.
        top = max(scores)
        behind = ((top - lead - 1 + _MIDDLE) * self._ones + KNOWN - packed) & self.origin
        return scores.index(top) if behind.bit_count() == len(scores) - 1 else None

    def from_logs(self, logs: Sequence[float]) -> int:
        """Pack logs of any size: only their gaps matter, and a gap past the reach is a posterior of 0 anyway."""
        top = max(logs)
        gaps = [log if log == -math.inf else max(log - top, 1 - REACH) for log in logs]
        return self.origin + self.pack([fixed(gap) for gap in gaps])

    def gaps(self, packed: int) -> list[float]:
        """Each class's log score minus the largest."""
        scores = self.scores(packed)
        top = max(scores, default=IMPOSSIBLE)
        return [-math.inf if score == IMPOSSIBLE else (score - top) / SCALE for score in scores]
