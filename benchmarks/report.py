"""What a measurement gives, and how it is printed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from benchmarks.timing import Run


class Finding(NamedTuple):
    """A line of the closing table."""

    work: str
    against: str
    target: str
    measured: str
    met: bool | None  # None when the run could not tell


class Report(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    findings: Sequence[Finding] = ()

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def summary(findings: Iterable[Finding]) -> Report:
    verdicts = {True: "yes", False: "**no**", None: "not measured"}
    rows = [[*finding[:-1], verdicts[finding.met]] for finding in findings]
    return Report("Targets", ["Work", "Against", "Target", "Measured", "Met"], rows)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def megabytes(size: int | None, digits: int = 0) -> str:
    return "as at start-up" if size is None else f"{size / 1e6:,.{digits}f} MB"


def cell(run: Run) -> str:
    return duration(run.seconds) + ("" if run.accuracy is None else f" ({run.accuracy:.1%})")


def lead(ours: Run, *peers: Run) -> float:
    """How many times faster we are than the fastest of the peers."""
    return min(peer.seconds for peer in peers) / ours.seconds


def times(ratio: float) -> str:
    return f"{ratio:.2f}x"


def longest(task_seconds: float) -> str:
    """The browser reports only tasks that pass 50 ms."""
    return duration(task_seconds) if task_seconds else "under 50 ms"
