"""A table of numbers: each class's bell curve, the regions that two columns give, and what is read off at a point."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict, cast

from nbcore.model import Model
from nbcore.probability.cells import NumberColumn
from nbcore.progress import Job, Progress
from nbcore.reading.rows import Row
from nbcore.teaching.quantity import Quantity, log_sum
from nbcore.views.learn.columns import model_on, rows_of
from nbcore.views.learn.outlines import outlines
from nbcore.views.numerals import Numeral, numeral
from nbcore.work.workspace import Workspace, cached

_BARS = 24
_STEPS = 80  # along an axis: of a curve, of the grid under the regions, and of the arrow keys


class NumberAxis(TypedDict):
    name: str
    low: float
    high: float
    start: float  # where the movable point begins
    step: float  # its values are multiples of this
    stride: float  # what an arrow key moves it by


def _axis(name: str, rows: Sequence[Row], place: int) -> NumberAxis:
    """Round numbers, with some room on each side of the values."""
    values = [float(row.cells[place]) for row in rows]
    spread = max(values) - min(values)
    digits = -math.floor(math.log10(spread / 50))
    step = 10.0**-digits
    return {
        "name": name,
        "low": round(min(values) - spread / 8, digits),
        "high": round(max(values) + spread / 8, digits),
        "start": round(sum(values) / len(values), digits),
        "step": step,
        "stride": step * math.ceil(spread / step / _STEPS),
    }


def _along(axis: NumberAxis, steps: float) -> float:
    return axis["low"] + (axis["high"] - axis["low"]) * steps / _STEPS


def _columns(model: Model) -> list[NumberColumn]:
    return cast(list[NumberColumn], model.cell_columns)


def _logs(column: NumberColumn, c: int, axis: NumberAxis) -> list[float]:
    return [column.estimate(c, str(_along(axis, n))).log for n in range(_STEPS + 1)]


class Bell(TypedDict):
    label: str
    mean: float
    deviation: float
    curve: list[tuple[float, float]]
    bars: list[tuple[float, float, float]]  # left, right and height; their area is 1, as the curve's is


class Bells(TypedDict):
    axis: NumberAxis
    top: float
    classes: list[Bell]


def bells(work: Workspace, name: str) -> Job[Bells]:
    """Each class's normal curve for one column, and a histogram of the values that it was fitted to."""
    rows, labels = yield from rows_of(work, [name])
    model = yield from model_on(work, [name])
    (column,), axis = _columns(model), _axis(name, rows, 0)
    # Bars start between two possible values and span equally many, or some would be taller for that reason alone.
    start = axis["low"] + axis["step"] / 2
    width = axis["step"] * round((axis["high"] - axis["low"]) / axis["step"] / _BARS)

    def bell(c: int, label: str) -> Bell:
        own = [float(row.cells[0]) for row, its in zip(rows, labels, strict=True) if its == label]
        bars = sorted(Counter((value - start) // width for value in own).items())
        return {
            "label": label,
            "mean": column.means[c],
            "deviation": column.deviations[c],
            "curve": [(_along(axis, n), math.exp(log)) for n, log in enumerate(_logs(column, c, axis))],
            "bars": [(start + n * width, start + (n + 1) * width, times / len(own) / width) for n, times in bars],
        }

    classes = [bell(c, label) for c, label in enumerate(model.labels)]
    top = max(each[-1] for bell in classes for each in (*bell["curve"], *bell["bars"]))
    return {"axis": axis, "top": top, "classes": classes}


class Region(TypedDict):
    label: str
    points: list[tuple[float, float]]
    outlines: list[list[tuple[float, float]]]  # closed; one inside another is a hole
    name_at: tuple[float, float] | None


class Plane(TypedDict):
    axes: tuple[NumberAxis, NumberAxis]
    classes: list[Region]


def plane(work: Workspace, names: list[str]) -> Job[Plane]:
    """The rows as points on two columns, and the region in which each class wins."""
    return _plane(work, names)


@cached(keep=12)
def _plane(work: Workspace, names: list[str]) -> Job[Plane]:
    rows, labels = yield from rows_of(work, names)
    model = yield from model_on(work, names)
    (first, second), x, y = _columns(model), _axis(names[0], rows, 0), _axis(names[1], rows, 1)
    nodes = [complex(i, j) for i in range(_STEPS + 1) for j in range(_STEPS + 1)]
    scores = []
    for c, prior in enumerate(model.estimates.priors):
        prior_log, across, up = prior.log, _logs(first, c, x), _logs(second, c, y)
        scores.append([prior_log + a + b for a in across for b in up])

    def point(node: complex) -> tuple[float, float]:
        return _along(x, node.real), _along(y, node.imag)

    # A name goes where its class leads by most, but far enough from the edge to be read.
    inner = [node for node in nodes if abs(node.real / _STEPS - 0.5) < 0.36 and abs(node.imag / _STEPS - 0.5) < 0.45]
    classes: list[Region] = []
    for c, label in enumerate(model.labels):
        others = zip(*scores[:c], *scores[c + 1 :], strict=True)
        lead = {node: own - max(rest) for node, own, rest in zip(nodes, scores[c], others, strict=True)}
        best = max(inner, key=lead.__getitem__)
        cells = [row.cells for row, its in zip(rows, labels, strict=True) if its == label]
        classes.append(
            {
                "label": label,
                "points": [(float(a), float(b)) for a, b in cells],
                "outlines": [list(map(point, path)) for path in outlines(lead)],
                "name_at": point(best) if lead[best] > 0 else None,
            }
        )
        yield Progress("Drawing the boundary", c + 1, len(scores))
    return {"axes": (x, y), "classes": classes}


class AtPoint(TypedDict):
    names: list[str]
    values: list[float]
    labels: Sequence[str]
    densities: list[list[float]]  # for each column, in every class
    tallest: list[str]  # for each column, the class with the highest density
    posteriors: list[Numeral]
    label: str | None


def at(work: Workspace, names: list[str], values: list[float]) -> Job[AtPoint]:
    """What the model of these columns makes of one row."""
    model = yield from model_on(work, names)
    prediction = model.classify(dict(zip(names, values, strict=True)))
    logs = [
        [column.estimate(c, str(value)).log for c in range(len(model.labels))]
        for column, value in zip(_columns(model), values, strict=True)
    ]
    return {
        "names": names,
        "values": values,
        "labels": model.labels,
        "densities": [list(map(math.exp, each)) for each in logs],
        "tallest": [model.labels[each.index(max(each))] for each in logs],
        "posteriors": [numeral(Quantity(gap - log_sum(prediction.gaps))) for gap in prediction.gaps],
        "label": prediction.label,
    }
