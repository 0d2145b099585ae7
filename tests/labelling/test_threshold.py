import random

import pytest
from scipy.stats import binomtest

from nbcore import InputError
from nbcore.labelling import threshold
from nbcore.labelling.threshold import Cut, TradeOff


def measured(certainties, right, waiting=()):
    return TradeOff.measured(list(map(threshold.Tested, range(len(right)), certainties, right)), waiting)


def test_the_cut_accepts_as_many_rows_as_the_target_allows():
    certainties = [0.99] * 500 + [0.8] * 100 + [0.6] * 400
    right = [1] * 500 + [1, 1, 1, 1, 0] * 20 + [1, 0] * 200
    trade_off = measured(certainties, right)
    assert trade_off.cut_for(0.99) == Cut(0.99, 500, 500)
    assert trade_off.cut_for(0.95) == Cut(0.8, 600, 580)
    assert trade_off.cut_for(0.7) == Cut(0.6, 1000, 780)


def test_a_few_lucky_rows_promise_nothing():
    trade_off = measured([0.9] * 10 + [0.5] * 90, [1] * 10 + [1, 0] * 45)
    assert trade_off.cut_for(0.95) is None
    assert trade_off.best == 0.909
    assert trade_off.cut_for(trade_off.best).rows == 10


def test_rows_with_no_certainty_are_never_accepted():
    trade_off = measured([0.0] * 100, [1] * 100)
    assert (trade_off.cut_for(0.5), trade_off.best, trade_off.sample(10)) == (None, None, [])


@pytest.mark.parametrize("target", [0, -1, 95, float("nan")])
def test_a_target_must_be_a_share(target):
    with pytest.raises(InputError, match="target"):
        measured([], []).cut_for(target)


@pytest.mark.parametrize(("right", "rows"), [(0, 5), (95, 100), (20, 20)])
def test_the_bounds_are_wilsons(right, rows):
    cut = Cut(0.5, rows, right)
    expected = binomtest(right, rows).proportion_ci(method="wilson")
    assert (cut.bound(-1.96), cut.bound(1.96)) == pytest.approx(expected, abs=1e-4)


def test_the_order_of_the_rows_does_not_matter():
    draw = random.Random(0)
    rows = [(chance := draw.randint(1, 20) / 20, draw.random() < chance) for _ in range(500)]
    assert measured(*zip(*rows, strict=True)) == measured(*zip(*reversed(rows), strict=True))


def test_harder_rows_than_the_tested_ones_get_a_higher_threshold():
    tested = [0.99] * 900 + [0.7] * 100, [0] * 9 + [1] * 961 + [0] * 30
    assert measured(*tested, waiting=[0.99] * 95 + [0.7] * 5).cut_for(0.95) == Cut(0.7, 1000, 961)
    harder = measured(*tested, waiting=[0.99] * 10 + [0.7] * 90)
    assert harder.cut_for(0.95).threshold == 0.99
    assert harder.cut_for(0.6).precision == pytest.approx(0.1 * 0.99 + 0.9 * 0.7)


def test_a_claim_needs_no_number_of_rows():
    assert TradeOff.claimed([0.99, 0.93, 0.5]).cut_for(0.95) == Cut(0.93, 2, 0.99 + 0.93)
