import pytest

from nbcore.progress import Progress, finish
from nbcore.work.workspace import Cache, Workspace, cached

PAUSE = Progress("Working", 0, 1)


@pytest.fixture
def cache():
    return Cache()


@pytest.fixture
def work(cache):
    return lambda **parts: Workspace(parts, {"a": b"A", "b": b"B"}, cache)


@pytest.fixture
def runs():
    return []


@pytest.fixture
def inner(runs):
    @cached()
    def inner(work):
        runs.append("inner")
        yield PAUSE
        found = work.data("test")
        yield PAUSE
        return found

    return inner


@pytest.fixture
def outer(inner, runs):
    @cached()
    def outer(work):
        runs.append("outer")
        return work.data("training"), (yield from inner(work))

    return outer


def test_a_result_depends_on_what_was_read_and_on_nothing_else(work, outer, runs):
    assert finish(outer(work(training="a", test="x"))) == ("a", "x")
    assert finish(outer(work(training="a", test="x", batch="new"))) == ("a", "x")
    assert runs == ["outer", "inner"]
    assert finish(outer(work(training="a", test="y"))) == ("a", "y")


def test_what_a_cached_result_once_read_counts_for_its_later_callers(work, inner, outer, runs):
    finish(inner(work(test="x")))
    assert finish(outer(work(test="x"))) == (None, "x")
    assert runs == ["inner", "outer"]
    assert finish(outer(work(test="y"))) == (None, "y")


@pytest.mark.parametrize("steps", [1, 2])
def test_an_unfinished_job_is_shared_only_while_it_reads_what_is_equal(work, outer, runs, steps):
    first = outer(work(test="x"))
    for _ in range(steps):
        next(first)
    assert finish(outer(work(test="y"))) == (None, "y")
    assert finish(outer(work(test="x", batch="new"))) == finish(first) == (None, "x")
    assert runs.count("outer") == runs.count("inner") == 2


def test_a_replaced_part_is_no_dependency(work, inner, runs):
    @cached()
    def fixed(work):
        runs.append("fixed")
        return inner(work.but(test="z"))

    assert [finish(fixed(work(test=each))) for each in "xy"] == ["z", "z"]
    assert runs == ["fixed", "inner"]


def test_what_was_read_before_a_caught_error_counts(work, inner):
    @cached()
    def strict(work):
        work.required("test")
        return inner(work)

    @cached()
    def lenient(work):
        try:
            return (yield from strict(work))
        except ValueError:
            return "nothing"

    assert [finish(lenient(work(test=each))) for each in (None, "x")] == ["nothing", "x"]


def test_only_the_results_last_used_are_kept(work, inner, runs):
    for each, total in zip("xyxzxy", [1, 2, 2, 3, 3, 4], strict=True):
        assert (finish(inner(work(test=each))), len(runs)) == (each, total)


def test_dropping_a_file_drops_all_that_came_from_it(work, cache, runs):
    @cached()
    def read(work, name):
        yield PAUSE
        return work.file(name)

    @cached()
    def derived(work, name):
        runs.append(name)
        return read(work, name)

    for _ in range(2):
        assert [finish(derived(work(), name)) for name in "ab"] == [b"A", b"B"]
        cache.forget_file("a")
    assert runs == ["a", "b", "a"]


def test_requests_share_one_job_and_its_failure_is_not_kept(work):
    attempts = []

    @cached()
    def make(work):
        attempts.append(None)
        yield PAUSE
        if len(attempts) == 1:
            raise ModuleNotFoundError
        return "done"

    waiting = [make(work()) for _ in range(2)]
    next(waiting[0])
    waiting.append(make(work()))
    for job in reversed(waiting[:2]):
        with pytest.raises(ModuleNotFoundError):
            finish(job)
    assert (finish(waiting[2]), finish(make(work())), len(attempts)) == ("done", "done", 2)
