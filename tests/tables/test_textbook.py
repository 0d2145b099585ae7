import pickle

import pytest

import nbcore
from tests.tables.tennis import COOL_DAY, NUMERIC_DAY, NUMERIC_ROLES, NUMERIC_TENNIS, ROLES, TENNIS


@pytest.fixture
def days(tmp_path):
    def days(content, roles):
        (path := tmp_path / "tennis.csv").write_text(content)
        return nbcore.read(path, **roles)

    return days


@pytest.mark.parametrize(("smoothing", "no"), [(0, 486 / 611), (1, 3025 / 4201)])
def test_play_tennis(days, smoothing, no):
    data = days(TENNIS, ROLES)
    model = nbcore.train(data.texts, data.labels, smoothing=smoothing)
    assert model.classify(COOL_DAY).posterior["No"] == pytest.approx(no, abs=1e-12)


@pytest.mark.parametrize(("variance", "no"), [("n-1", 0.7921), ("n", 0.8065)])
def test_play_tennis_with_numbers(days, variance, no):
    data = days(NUMERIC_TENNIS, NUMERIC_ROLES)
    model = nbcore.train(data.texts, data.labels, smoothing=0, variance=variance)
    assert model.classify(NUMERIC_DAY).posterior["No"] == pytest.approx(no, abs=5e-5)


def test_parts_merge_learn_and_reopen_to_the_same_model(days):
    data = days(NUMERIC_TENNIS, NUMERIC_ROLES)
    rows, labels = list(data.texts), data.labels
    whole = nbcore.train(rows, labels).to_bytes()
    assert nbcore.merge([nbcore.train(rows[:2], labels[:2]), nbcore.train(rows[2:], labels[2:])]).to_bytes() == whole
    assert nbcore.train(rows[:2], labels[:2]).learn(map(str, rows[2:]), labels[2:]).to_bytes() == whole
    assert nbcore.Model.from_bytes(whole).to_bytes() == whole
    assert nbcore.train(pickle.loads(pickle.dumps(rows)), labels).to_bytes() == whole
