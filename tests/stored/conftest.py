from pathlib import Path

import pytest

ODD_VALUES = [None, True, -1, 0, 0.5, 1e308, 10**30, "", "x", "a\nb", "1/0", "\ud800", [], [[]], [0, 1], {}, {"x": {}}]


@pytest.fixture(scope="session")
def frozen():
    """Files that earlier versions wrote. They are never regenerated: a new version adds its own."""
    return Path(__file__).with_name("frozen")


@pytest.fixture(scope="session")
def mutants():
    """`mutants(value)`: copies of a JSON value with one part, at any depth, removed or replaced by something odd."""

    def mutants(value):
        yield from ODD_VALUES
        if isinstance(value, dict):
            yield {**value, "unknown": 1}
            for key, inner in value.items():
                yield {name: each for name, each in value.items() if name != key}
                yield from ({**value, key: mutant} for mutant in mutants(inner))
        elif isinstance(value, list):
            for at, inner in enumerate(value):
                yield value[:at] + value[at + 1 :]
                yield from ([*value[:at], mutant, *value[at + 1 :]] for mutant in mutants(inner))

    return mutants
