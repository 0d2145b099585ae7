"""Small files of the kinds that readers get wrong. `cases/expected.json` has the right readings."""

import json
from collections import Counter
from pathlib import Path

import pytest

import nbcore
from nbcore.cli import main

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
UNLABELLED = {"rejected-labels.jsonl": 4, "own-output.csv": 4, "list-cells.tsv": 2}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "classes" in EXPECTED[name]])
def test_each_case_reads_as_expected_with_no_options(name):
    data = nbcore.read(CASES / name)
    assert Counter(data.labels) == Counter({None: UNLABELLED.get(name, 0), **EXPECTED[name]["classes"]})
    assert all(data.texts)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("list-cells.tsv", "2 rows had more than one label"),
        ("json-cell.csv", "2 rows had more than one label"),
        ("two-labels-in-a-cell.csv", "2 rows had more than one label"),
        ("list-or-string.jsonl", "1 row had more than one label"),
        ("own-output.csv", "4 rows had a label that was predicted"),
        ("rejected-labels.jsonl", "4 rows had a label that was rejected"),
        ("uncached-formula.xlsx", "no stored values"),
    ],
)
def test_what_was_left_out_is_said(name, note):
    assert note in " ".join(nbcore.read(CASES / name).readings[0].notes)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("rasa.yml", "YAML"),
        ("dialogflow", "Dialogflow"),
        ("damaged-lzma.zip", "damaged"),
        ("huge-duration.xlsx", "duration"),
    ],
)
def test_what_is_not_read_is_refused_by_name(name, cause):
    with pytest.raises(nbcore.InputError, match=cause):
        nbcore.read(CASES / name)


@pytest.mark.parametrize("name", ["shift-jis-names.zip", "stray-cell-in-other-sheet.xlsx"])
def test_six_rows_in_two_classes(name):
    assert sorted(Counter(nbcore.read(CASES / name).labels).values()) == [3, 3]


def test_typed_words_with_commas_give_the_textbooks_answer():
    data = nbcore.read(CASES / "typed-commas.txt")
    posterior = nbcore.train(data.texts, data.labels).classify("fast, couple, shoot, fly").posterior
    assert posterior["action"] == pytest.approx(0.7007, abs=5e-5)


@pytest.mark.parametrize("command", [["train", "-o", "model.json"], ["evaluate", "--folds", "2"]])
def test_the_command_says_what_was_left_out(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main([*command, str(CASES / "own-output.csv")]) == 0
    assert "4 rows had a label that was predicted" in capsys.readouterr().out
