"""Long work is a generator, so that whoever runs it can show progress, do something else in between, or stop."""

from bisect import bisect_left
from collections.abc import Generator, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias, TypeVar, cast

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
            return cast(T, end.value)


def part_of(job: Job[T], whole: Progress) -> Job[T]:
    """Run a job as one step of a larger one, reporting the larger one's progress."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return cast(T, end.value)
        yield whole


def batches(texts: Sequence[str], characters: int) -> Iterator[Sequence[str]]:
    """Runs of texts with about this much work in each, so that a job can report between them."""
    lengths = list(accumulate(map(len, texts), initial=0))

    def work_before(position: int) -> int:
        return lengths[position] + 40 * position  # a text costs something even when it is empty

    start = 0
    while start < len(texts):
        stop = bisect_left(range(len(texts)), work_before(start) + characters, start + 1, key=work_before)
        yield texts[start:stop]
        start = stop
