from fractions import Fraction

import pytest

from nbcore import InputError, Settings
from nbcore.numbers import number_text, parse_number


@pytest.mark.parametrize("typed", [0.1, "0.1", ".1", "1/10", " 1 / 10 ", "0,1", "1e-1", Fraction(1, 10)])
def test_smoothing_is_the_number_as_written(typed):
    assert Settings.of(smoothing=typed).smoothing == Fraction(1, 10)


@pytest.mark.parametrize("typed", [-1, "nan", float("inf"), "", "one", "1/0", "1e999999999", "1,000", True, None])
def test_smoothing_that_is_no_number_from_zero_is_refused(typed):
    with pytest.raises(InputError, match="Smoothing must be a number from 0"):
        Settings.of(smoothing=typed)


@pytest.mark.parametrize("number", ["0", "1", "100", "0.125", "1/3", "1e-300", "2.5e+30", "1/1099511627776"])
def test_numbers_are_written_so_that_they_read_back(number):
    assert parse_number(number_text(Fraction(number))) == Fraction(number)


@pytest.mark.parametrize(("typed", "lengths"), [(3, [3]), ("1-2", [1, 2]), ((2, 4), [2, 3, 4]), ("1 – 2", [1, 2])])
def test_ngrams_are_a_length_or_a_range(typed, lengths):
    assert list(Settings.of(ngrams=typed).ngrams) == lengths


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"ngrams": "2-1"}, "a length or a range"),
        ({"ngrams": 0}, "a length or a range"),
        ({"variant": "gaussian"}, "one of multinomial, bernoulli"),
        ({"alpha": 1}, "no setting called 'alpha'"),
        ({"variant": "complement", "smoothing": 0}, "needs smoothing above 0"),
        ({"variant": "complement", "prior": "smoothed"}, "no prior"),
    ],
)
def test_bad_settings_say_what_is_expected(values, message):
    with pytest.raises(InputError, match=message):
        Settings.of(**values)


def test_settings_survive_json():
    settings = Settings.of(variant="binary", smoothing="1/3", prior="uniform", tokens="spaces", ngrams="2-3")
    assert Settings.of(**settings.to_json()) == Settings.of(**settings.changes()) == settings
