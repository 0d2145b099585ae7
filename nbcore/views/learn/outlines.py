"""The outline of a region, from a grid of heights that are positive inside it. The method is marching squares."""

from collections.abc import Iterator, Mapping

# These are parts of views, and no views themselves.
__all__: list[str] = []

# Places on the grid are complex numbers, so that a step is a sum and a quarter turn is a product with 1j.
_STEPS = (1, 1j, -1, -1j)


def outlines(heights: Mapping[complex, float]) -> Iterator[list[complex]]:
    """Closed paths through the places where the height is 0, and along the edge of the grid.

    >>> [sorted(place.real for place in path) for path in outlines({0: 1.0, 1: -3.0})]
    [[0.0, 0.0, 0.0, 0.25]]
    """
    inside = {node for node, height in heights.items() if height > 0}
    exits = dict.fromkeys((node, step) for node in inside for step in _STEPS if node + step not in inside)
    while exits:
        node, step = next(iter(exits))
        path = []
        while (node, step) in exits:
            del exits[node, step]
            here, beyond = heights[node], heights.get(node + step)
            path.append(node + step * (0.0 if beyond is None else here / (here - beyond)))
            # Walk on with the outside on the same hand: round a corner, straight on, or into a bay.
            ahead = step * 1j
            if node + ahead not in inside:
                step = ahead
            elif node + ahead + step not in inside:
                node += ahead
            else:
                node, step = node + ahead + step, -ahead
        yield path
