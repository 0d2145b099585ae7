"""Leave-one-out for a table's rows, in linear time: a column without some rows differs in only a few counts or sums."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext
from functools import partial
from typing import TypeAlias

from nbcore.fast.row_decision import FARTHEST, clear_prediction, exact_prediction, gaps
from nbcore.fast.row_scorer import Terms, category_terms, text_terms
from nbcore.memo import Memo
from nbcore.probability.calibration import LazyCalibration
from nbcore.probability.cells import (
    EXACT,
    VARIANCE_SMOOTHING,
    CategoryColumn,
    Column,
    Moments,
    NumberColumn,
    added_variance,
)
from nbcore.probability.prediction import Decoder, Prediction
from nbcore.probability.ratios import Factor
from nbcore.reading.rows import Row

# The `Moments` of each number column, as plain tuples, which are quicker to make.
_Sums: TypeAlias = Sequence[tuple[int, Decimal, Decimal]]
_CACHED_TERMS = 200_000


class RowsLeftOut:
    def __init__(self, labels: Sequence[str], columns: Sequence[Column]) -> None:
        """`columns` hold the estimates from all the rows."""
        self._place = {label: c for c, label in enumerate(labels)}
        room = 1 + _CACHED_TERMS // (len(labels) * len(columns))
        self._categories = {
            at: Memo(partial(_category_without, column), room)
            for at, column in enumerate(columns)
            if isinstance(column, CategoryColumn)
        }
        self._numbers = {at: column for at, column in enumerate(columns) if isinstance(column, NumberColumn)}
        self._unbiased = any(column.unbiased for column in self._numbers.values())
        self._whole: _Sums = [column.whole for column in self._numbers.values()]
        self._sums: list[_Sums] = [[column.moments[c] for column in self._numbers.values()] for c in range(len(labels))]
        with localcontext(EXACT):
            self._variances = list(map(self._variances_of, self._sums))
        self._calibration = LazyCalibration()

    def predict(
        self,
        rows: Sequence[Row],
        labels: Sequence[str],
        text: Prediction,
        factors: Callable[[int], Sequence[Factor]],
    ) -> dict[Row, Prediction]:
        """For rows that are left out together. `text` and its `factors` have the prior and the words without them."""
        owners, left = list(map(self._place.__getitem__, labels)), tuple(map(self._place.__getitem__, text.labels))
        categories = {
            at: memo[left, tuple(zip(owners, [row.cells[at] for row in rows], strict=True))]
            for at, memo in self._categories.items()
        }
        values = [[Decimal(cell) if (cell := row.cells[at]) else None for at in self._numbers] for row in rows]
        with localcontext(EXACT):
            sums, variances, whole = list(self._sums), list(self._variances), self._whole
            for c, own in zip(owners, values, strict=True):
                sums[c], whole = _less(sums[c], own), _less(whole, own)
            for c in set(owners):
                variances[c] = self._variances_of(sums[c])
            sums = [sums[c] for c in left]
            densities = _densities(values, sums, [variances[c] for c in left], whole)

        decoder, base = Decoder(text.labels, gaps, self._calibration), text_terms(text)
        predictions = {}
        for row, density in dict(zip(rows, densities, strict=True)).items():
            terms = [table[row.cells[at]] for at, (_, table) in categories.items()]
            known, *scores = map(sum, zip(base, density, *terms, strict=True))
            if not (prediction := clear_prediction(scores, int(known), decoder)):
                columns = {at: column for at, (column, _) in categories.items()} | self._number_columns(sums)
                cells = [(column, row.cells[at]) for at, column in columns.items()]
                prediction = exact_prediction(base[1:], factors, cells, int(known), decoder)
            predictions[row] = prediction
        return predictions

    def _variances_of(self, sums: _Sums) -> list[float]:
        return [float(n * q - s * s) / (n * (n - self._unbiased)) if n > 1 else 0.0 for n, s, q in sums]

    def _number_columns(self, sums: Sequence[_Sums]) -> dict[int, Column]:
        moments = [list(map(Moments._make, column)) for column in zip(*sums, strict=True)]
        extra = added_variance(moments)
        return {
            at: replace(column, moments=own, extra=extra)
            for (at, column), own in zip(self._numbers.items(), moments, strict=True)
        }


def _category_without(
    column: CategoryColumn, change: tuple[Sequence[int], Sequence[tuple[int, str]]]
) -> tuple[CategoryColumn, Memo[str, Terms]]:
    left, removed = change
    rest = column.without(Counter(removed), left)
    return rest, Memo(partial(category_terms, rest))


def _less(sums: _Sums, values: Sequence[Decimal | None]) -> _Sums:
    return [(n, s, q) if x is None else (n - 1, s - x, q - x * x) for (n, s, q), x in zip(sums, values, strict=True)]


def _densities(
    rows: Sequence[Sequence[Decimal | None]], sums: Sequence[_Sums], variances: Sequence[Sequence[float]], whole: _Sums
) -> list[Terms]:
    """Each row's terms for all of its numbers. Differences are taken exactly, and only then turned into floats."""
    spreads = {at: spread for at, (n, s, q) in enumerate(whole) if (spread := n * q - s * s)}
    largest = max([float(spread) / whole[at][0] ** 2 for at, spread in spreads.items()], default=0)
    extra = float(VARIANCE_SMOOTHING) * largest
    empty = {at for own in sums for at, (n, _, _) in enumerate(own) if not n}

    def log(used: Sequence[tuple[int, Decimal]], own: _Sums, own_variances: Sequence[float]) -> float:
        if used and extra < 1e-250:  # too small for floats, so the exact way has to decide
            return -FARTHEST
        total = 0.0
        for at, x in used:
            n, s, _ = own[at]
            distance, variance = float(n * x - s) / n, own_variances[at] + extra
            total += distance * distance / variance + math.log(math.tau * variance)
        return -min(total / 2, FARTHEST)

    filled = ([(at, x) for at in spreads if at not in empty and (x := row[at]) is not None] for row in rows)
    return [(len(used), *map(partial(log, used), sums, variances)) for used in filled]
