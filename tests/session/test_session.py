import json

import pytest

from nbcore.progress import Progress, finish
from nbcore.session import session as session_module
from nbcore.session import workspace
from nbcore.session.cache import Cache

COLOURS = "X\tred\nY\tblue\n"


def posterior(client, work, text):
    return {row["label"]: row["p"] for row in client.ask("classify.text", work, text=text)["posterior"]}


def test_a_text_is_classified_and_its_words_marked(client):
    verdict = client.ask("classify.text", {"training": client.data(COLOURS)}, text="Red red, blue zz")
    sides = [(mark["text"], mark["side"], mark["factor"]) for mark in verdict["marks"] if mark["side"]]
    two = pytest.approx(2)
    assert sides == [("Red", "for", two), ("red", "for", two), ("blue", "against", two), ("zz", "unknown", 1)]
    assert (verdict["label"], verdict["rival"]) == ("X", "Y")


def test_zeros_name_their_words(client):
    work = {"training": client.data(COLOURS), "settings": {"smoothing": "0"}}
    verdict = client.ask("classify.text", work, text="red blue")
    assert verdict["status"] == "ruled-out"
    assert verdict["zeros"] == [{"label": "X", "words": ["blue"]}, {"label": "Y", "words": ["red"]}]


@pytest.mark.parametrize(
    ("rows", "text", "offered"),
    [("A\taba\nB\tabbb\n", "aab", True), ("A\taba\nB\tabbb\n", "xyz", False), (COLOURS, "zzz yyy", False)],
)
def test_letters_as_words_are_offered_for_strings_of_letters(client, rows, text, offered):
    assert client.ask("classify.text", {"training": client.data(rows)}, text=text)["offerLetters"] is offered


def test_bad_input_is_a_reply_and_the_session_goes_on(client):
    work = {"training": client.data(COLOURS)}
    assert (
        "Smoothing must be"
        in client.reply("classify.text", {**work, "settings": {"smoothing": "-1"}}, text="")["error"]
    )
    assert posterior(client, work, "red")["X"] == pytest.approx(2 / 3)


def test_smoothing_counts_nothing_again_and_an_edit_only_its_row(client, monkeypatch):
    counted, count = [], workspace.count
    monkeypatch.setattr(workspace, "count", lambda texts, *rest: counted.extend(texts) or count(texts, *rest))
    data = client.data(COLOURS + "Y\tgreen\n")
    for smoothing in ("1", "0.5"):
        posterior(client, {"training": data, "settings": {"smoothing": smoothing}}, "red")
    edited = {**data, "edits": [{"kind": "label", "row": 2, "label": "X"}]}
    assert posterior(client, {"training": edited}, "green")["X"] == pytest.approx(16 / 21)
    assert counted == ["red", "blue", "green", "green", "green"]


def test_a_cancelled_request_leaves_its_work_for_the_next(client, monkeypatch):
    monkeypatch.setattr(session_module, "_STEP_SECONDS", 0)
    work = {"training": client.data(COLOURS)}
    client.session.start(1, json.dumps({"view": "classify.text", "params": {"work": work, "text": "red"}}))
    assert "progress" in json.loads(client.session.step(1))
    client.session.cancel(1)
    assert posterior(client, work, "red")["X"] == pytest.approx(2 / 3)


def test_requests_share_one_job_and_its_failure_is_not_kept():
    cache, attempts = Cache(), []

    def make():
        attempts.append(None)
        yield Progress("Working", 0, 1)
        if len(attempts) == 1:
            raise ModuleNotFoundError
        return "done"

    waiting = [cache.get("shelf", "key", make) for _ in range(2)]
    next(waiting[0])
    waiting.append(cache.get("shelf", "key", make))
    for job in reversed(waiting[:2]):
        with pytest.raises(ModuleNotFoundError):
            finish(job)
    assert (finish(waiting[2]), finish(cache.get("shelf", "key", make)), len(attempts)) == ("done", "done", 2)
