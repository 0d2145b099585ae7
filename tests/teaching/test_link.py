import pytest

from nbcore.views.learn.textbook import SPORTS


@pytest.fixture
def read(client):
    return lambda *pairs, **settings: client.ask(
        "save.read_link", {"settings": settings}, pairs=pairs, hideable=["save"]
    )


def test_named_settings_come_before_the_preset_and_that_before_the_example(read):
    assert read(tokens="characters")["settings"] == {"tokens": "characters"}
    assert read(("preset", "lecture-2"), tokens="characters")["settings"] == {"smoothing": "0.1"}
    assert read(("preset", "lecture-2"), ("set.variant", "multinomial"))["settings"] == {}


def test_settings_that_are_valid_only_together_are_kept(read):
    found = read(("set.count_once", "true"), ("set.variant", "complement"), ("set.stop_words", "of,the"))
    assert found["settings"] == {"variant": "complement", "count_once": True, "stop_words": ["of", "the"]}
    assert found["refused"] == []


@pytest.mark.parametrize(
    "bad",
    [
        ("set.smoothing", "-1"),
        ("set.smoothing", "1e999999999"),
        ("set.ngrams", "1-9999"),
        ("set.cls", "1"),
        ("set.", ""),
        ("set.func", "1"),
        ("test.folds", "one"),
        ("test.share", "7"),
        ("test.kind", "guess"),
        ("test.self", "1"),
        ("preset", "lecture-9"),
        ("hide", "save,smoothing,everything"),
        ("table", "probabilities"),
    ],
)
def test_a_bad_value_costs_only_itself(read, bad):
    found = read(bad, ("set.variant", "bernoulli"), ("test.seed", "7"))
    assert (found["settings"], found["method"], found["shared"]) == ({"variant": "bernoulli"}, {"seed": 7}, None)
    assert len(found["refused"]) == 1


def test_shared_rows_and_tables_come_back_the_same(client, read):
    rows = [["__proto__", "a\tb &c=d #e"], ["Größe", "<b>hi</b>"], [None, "unlabelled"]]
    pairs = client.ask("save.share_link", {"training": {"parts": [{"rows": rows}]}})
    assert read(*pairs)["shared"] == {"rows": rows}
    tables = read(*client.ask("save.share_link", {"model": {"tables": SPORTS.tables}}))["shared"]["tables"]
    assert tables == {**SPORTS.tables, **{key: list(map(list, SPORTS.tables[key])) for key in ("classes", "words")}}


def test_test_rows_are_shared_with_training_rows_or_alone(client, read):
    training, test = [["X", "red"], ["Y", "blue"]], [["X", "pink"]]
    work = {"training": {"parts": [{"rows": training}]}, "test": {"parts": [{"rows": test}]}}
    found = read(*client.ask("save.share_link", work))
    assert (found["shared"], found["test"]) == ({"rows": training}, {"rows": test})
    found = read(*client.ask("save.share_link", {"test": work["test"]}))
    assert (found["shared"], found["test"]) == (None, {"rows": test})


def test_too_much_data_is_not_shared(client):
    reply = client.reply("save.share_link", {"training": {"parts": [{"rows": [["X", "word " * 900]]}]}})
    assert "too much for a link" in reply["error"]
