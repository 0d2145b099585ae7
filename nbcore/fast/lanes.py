"""Many numbers packed into a single Python int, so that one addition serves them all.

From the low end: 64 bits that count known features, and then the lanes. A lane holds a log in fixed point.
Where a probability can be zero, which has no log, the lane has as many bits again that count zero factors.
"""

import math
import struct
from collections.abc import Iterable, Sequence
from itertools import count
from operator import lshift
from typing import Any

SCALE = 2**42
# Lanes are unsigned, with zero at their middle. One of 64 bits holds logs up to this far either side.
REACH = 2**63 // SCALE
KNOWN_BITS = 64
KNOWN = 2**KNOWN_BITS - 1  # the mask for the count of known features
IMPOSSIBLE = 0  # what `scores` gives for a lane with a zero factor

_MIDDLE = 2**63
_ZERO_FACTOR = 2**64


def fixed(log: float) -> int:
    """A factor's share of a 64-bit lane, before it is shifted into place."""
    return _ZERO_FACTOR if log == -math.inf else round(log * SCALE)


def side_by_side(values: Iterable[int], bits: int, start: int = 0) -> int:
    """
    >>> hex(side_by_side([1, 2, 3], bits=8))
    '0x30201'
    """
    return sum(map(lshift, values, count(start, bits)))


class Lanes:
    """Any number of lanes of 32 or 64 bits. Those of the scorer, one of 64 bits for each class, can be compared too."""

    def __init__(self, lanes: int, zeros: bool = False, bits: int = 64) -> None:
        self._layout = lanes, zeros, bits
        self._zeros = zeros
        self._width = width = bits * (2 if zeros else 1)
        self.shifts = range(KNOWN_BITS, KNOWN_BITS + width * lanes, width)
        self.size = self.shifts.stop // 8
        self._unpack = struct.Struct(f"<8x{width // bits * lanes}{'Q' if bits == 64 else 'I'}").unpack
        self._ones = int.from_bytes((1).to_bytes(width // 8) * lanes) << KNOWN_BITS
        self.origin = self._ones << bits - 1

    def __reduce__(self) -> tuple[Any, ...]:
        return Lanes, self._layout

    def pack(self, shares: Iterable[int]) -> int:
        return side_by_side(shares, self._width, KNOWN_BITS)

    def scores(self, packed: int) -> Sequence[int]:
        """Each lane, from a sum that began at `origin`. Larger is likelier."""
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

    def from_logs(self, logs: Sequence[float], known: int) -> int:
        """Pack logs of any size: only their gaps matter, and a gap past the reach is a posterior of 0 anyway."""
        top = max(logs, default=0)
        gaps = [log if log == -math.inf else max(log - top, 1 - REACH) for log in logs]
        return self.origin + self.pack(map(fixed, gaps)) + known

    def gaps(self, packed: int) -> list[float]:
        """Each class's log score minus the largest."""
        scores = self.scores(packed)
        top = max(scores, default=IMPOSSIBLE)
        return [-math.inf if score == IMPOSSIBLE else (score - top) / SCALE for score in scores]
