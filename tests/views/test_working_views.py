import json
import math
import shutil
import subprocess
import sys

import pytest

from tools.paths import ROOT

ROWS = [
    ["China", "Chinese Beijing Chinese"],
    ["China", "Chinese Chinese Shanghai"],
    ["China", "Chinese Macao"],
    ["Other", "Tokyo Japan Chinese"],
]
TEXT = "Chinese Chinese Chinese Tokyo Japan"


@pytest.fixture
def ask(client):
    def reply(view, settings=None, **params):
        return client.ask(view, {"training": {"parts": [{"rows": ROWS}]}, "settings": settings or {}}, **params)

    return reply


@pytest.mark.parametrize("variant", ["multinomial", "bernoulli", "binary", "complement"])
def test_every_count_is_what_its_documents_add_up_to(ask, variant):
    shown = ask("working.show", {"variant": variant}, text=TEXT)
    for line in shown["lines"]:
        for label, cell in zip(shown["labels"], line["cells"], strict=True):
            place = {"label": label, "kind": line["kind"], "word": line["word"]}
            found = ask("working.documents", {"variant": variant}, **place, start=0, size=9)
            assert str(found["count"]) == cell["ratio"]["above"][0]
            assert sum(row["times"] for row in found["rows"]) == found["count"]


def test_the_waterfall_ends_at_the_log_odds(ask):
    waterfall = ask("working.show", text=TEXT, base="2", words=1)["waterfall"]
    steps = waterfall["steps"]
    assert [step["name"] for step in steps] == ["prior", "“chinese”", "the other 2 words"]
    assert waterfall["total"]["amount"] == f"+{math.log2(4782969 / 2151296):.4f}"
    assert [step["start"] for step in steps] == [waterfall["even"], *(step["end"] for step in steps[:-1])]
    assert steps[-1]["end"] == waterfall["total"]["end"]


def test_a_zero_runs_off_the_waterfall(ask):
    total = ask("working.show", {"smoothing": 0}, text="Tokyo Chinese")["waterfall"]["total"]
    assert (total["amount"], total["end"]) == ("+∞", 1)
    assert ask("working.show", {"smoothing": 0}, text="Tokyo Macao")["waterfall"] is None


def test_a_model_to_compare_with(ask):
    shown = ask("working.show", {"prior": "smoothed"}, text=TEXT, changes={"variant": "complement"})
    assert shown["posteriors"][0]["decimal"] == "0.425650"


@pytest.mark.parametrize(("variant", "second"), [("multinomial", "bernoulli"), ("bernoulli", "multinomial")])
def test_the_second_model_treats_absent_words_the_other_way(ask, variant, second):
    assert ask("working.show", {"variant": variant}, text=TEXT)["second"]["variant"] == second


NEW_VARIANT = """
class Ternary(Bernoulli):
    def outcomes(self, vocabulary):
        return 3

VARIANTS["ternary"] = Ternary()
"""
USE_IT = f"""
import json, nbcore
from nbcore.views.working import worked
labels, texts = zip(*{ROWS})
shown = worked(nbcore.explain(nbcore.train(texts, labels, variant="ternary"), "{TEXT}"), "e", trained=True)
answer = "/".join(shown["posteriors"][0]["fraction"])
found = nbcore.find_slips(nbcore.train(texts, labels), "{TEXT}", "China", answer, nbcore.Dataset.of(texts, labels))
print(json.dumps([shown, [slip.title for each in found.explanations for slip in each.slips]]))
"""


def test_a_new_variant_is_worked_compared_and_tried_as_a_slip(tmp_path):
    shutil.copytree(ROOT / "nbcore", tmp_path / "nbcore")
    with (tmp_path / "nbcore/variants.py").open("a", encoding="utf-8") as file:
        file.write(NEW_VARIANT)
    shown, slips = json.loads(subprocess.check_output([sys.executable, "-c", USE_IT], cwd=tmp_path))
    assert shown["absences"]
    assert shown["lines"][1]["cells"][0]["ratio"]["below"] == ["3", "3"]
    assert shown["second"]["variant"] == "multinomial"
    assert "ternary" in dict(shown["second"]["variants"])
    assert slips == ["The ternary variant"]


def test_a_half_typed_table_still_shows_what_it_can(ask):
    classes, words = [["X", "1/2"], ["Y", "0.5"]], [["a", ["1/4", "0.05"]], ["b", ["2", "0%"]]]
    checked = ask("tables.check", {"variant": "bernoulli"}, kind="probabilities", classes=classes, words=words)
    assert "“b” in class “X”" in checked["problem"]
    assert checked["words"] == [[True, True], [False, True]]
    assert checked["absent"] == [["3/4", "0.95"], [None, "1"]]
