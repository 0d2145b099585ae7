import pytest

from tools import cache


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/a.py").write_text("one")
    return tmp_path / "sources"


def test_a_step_runs_again_only_when_a_name_or_a_content_changes(sources):
    runs = []
    cache.cached("step", [sources], runs.append)
    (sources / "a.py").touch()
    cache.cached("step", [sources], runs.append)
    assert len(runs) == 1
    (sources / "a.py").write_text("two")
    cache.cached("step", [sources], runs.append)
    (sources / "a.py").rename(sources / "b.py")
    cache.cached("step", [sources], runs.append)
    assert len(runs) == 3


def test_an_interrupted_step_leaves_nothing_behind(sources):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("step", [sources], interrupted)
    assert list(cache.CACHE.iterdir()) == []
