"""Long work is a generator, so that whoever runs it can show progress, do something else in between, or stop."""

from collections.abc import Generator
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
