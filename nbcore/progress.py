"""Long work is a generator, so that whoever runs it can show progress, do something else in between, or stop."""

from bisect import bisect_left
from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate, repeat
from operator import add
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    """How far a stage has come. `partial` is a result so far, for jobs that have one worth showing."""

    stage: str
    done: float
    total: float
    partial: object = None


Job: TypeAlias = Generator[Progress, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def part_of(job: Job[T], whole: Progress) -> Job[T]:
    """Run a job as one step of a larger one, reporting the larger one's progress."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
        yield whole


def batches(texts: Sequence[str], characters: int) -> Iterator[Sequence[str]]:
    """Runs of texts with about this much work in each, so that a job can report between them."""
    # A text costs something even when it is empty.
    ends = list(accumulate(map(add, map(len, texts), repeat(40))))
    start = 0
    while start < len(texts):
        stop = bisect_left(ends, (ends[start - 1] if start else 0) + characters, start) + 1
        yield texts[start:stop]
        start = stop
