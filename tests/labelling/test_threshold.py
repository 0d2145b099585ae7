import random

import pytest
from scipy.stats import binomtest

from nbcore import InputError
from nbcore.labelling.threshold import Cut, TradeOff


def test_the_cut_accepts_as_many_rows_as_the_target_allows():
    certainties = [0.99] * 500 + [0.8] * 100 + [0.6] * 400
    right = [1] * 500 + [1, 1, 1, 1, 0] * 20 + [1, 0] * 200
    trade_off = TradeOff.of(certainties, right)
    assert trade_off.cut_for(0.99) == Cut(0.99, 500, 500)
    assert trade_off.cut_for(0.95) == Cut(0.8, 600, 580)
    assert trade_off.cut_for(0.7) == Cut(0.6, 1000, 780)


def test_a_few_lucky_rows_promise_nothing():
    trade_off = TradeOff.of([0.9] * 10 + [0.5] * 90, [1] * 10 + [1, 0] * 45)
    assert trade_off.cut_for(0.95) is None
    assert trade_off.best == 0.909
    assert trade_off.cut_for(trade_off.best).rows == 10


def test_rows_with_no_certainty_are_never_accepted():
    trade_off = TradeOff.of([0.0] * 100, [1] * 100)
    assert (trade_off.cut_for(0.5), trade_off.best, trade_off.sample(10)) == (None, None, [])


@pytest.mark.parametrize("target", [0, -1, 95, float("nan")])
def test_a_target_must_be_a_share(target):
    with pytest.raises(InputError, match="target"):
        TradeOff.of([], []).cut_for(target)


@pytest.mark.parametrize(("right", "rows"), [(0, 5), (95, 100), (20, 20)])
def test_the_bounds_are_wilsons(right, rows):
    cut = Cut(0.5, rows, right)
    expected = binomtest(right, rows).proportion_ci(method="wilson")
    assert (cut.bound(-1.96), cut.bound(1.96)) == pytest.approx(expected, abs=1e-4)


def test_the_order_of_the_rows_does_not_matter():
    draw = random.Random(0)
    rows = [(chance := draw.randint(1, 20) / 20, draw.random() < chance) for _ in range(500)]
    assert TradeOff.of(*zip(*rows, strict=True)) == TradeOff.of(*zip(*reversed(rows), strict=True))
