import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import nbcore
from nbcore.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text("text,label\nred wine,X\nblue sky,Y\nred red,X\n")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_saved_model_keeps_its_settings(run):
    assert run("train rows.csv -o m.json --variant bernoulli --smoothing 0.1 --ngrams 1-2")[0] == 0
    printed = json.loads(run("classify m.json --text red --json")[1])
    data = nbcore.read("rows.csv")
    expected = nbcore.train(data.texts, data.labels, variant="bernoulli", smoothing=0.1, ngrams="1-2").classify("red")
    assert (printed["label"], printed["status"], printed["posterior"]) == ("X", "ok", expected.posterior)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("train rows.csv", "-o"),
        ("train missing.csv -o m.json", "missing.csv"),
        ("train rows.csv -o m.json --smoothing=-1", "Smoothing"),
        ("train rows.csv -o no/folder/m.json", "Can't write"),
        ("train rows.csv -o ./rows.csv", "also an input"),
        ("classify rows.csv --text red", "not a model file"),
        ("evaluate rows.csv --folds 1", "folds"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_changes_nothing(run, line, cause):
    before = Path("rows.csv").read_bytes()
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert (os.listdir(), Path("rows.csv").read_bytes()) == (["rows.csv"], before)


@pytest.mark.parametrize("command", ["inspect", "train", "classify", "explain", "evaluate"])
def test_every_command_has_help(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(f"{command} --help")
    assert "--json" in capsys.readouterr().out


def test_results_do_not_depend_on_the_hash_seed(tmp_path):
    rows = tmp_path / "rows.tsv"
    rows.write_text("".join(f"{'XYZ'[n % 3]}\tword{n % 7} word{n % 5} é{n % 3 or n}\n" for n in range(200)), "utf-8")

    def output(seed, *arguments):
        environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(nbcore.__file__).parents[1])}
        return subprocess.check_output([sys.executable, "-m", "nbcore", *arguments], env=environment)

    assert output("1", "evaluate", rows, "--json") == output("2", "evaluate", rows, "--json")
    for seed in "12":
        output(seed, "train", rows, "-o", tmp_path / seed)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_no_file_of_an_input_folder_is_written_over(run):
    for name in ("X/a.txt", "X/b.txt", "Y/c.txt"):
        Path("mail", name).parent.mkdir(parents=True, exist_ok=True)
        Path("mail", name).write_text("red wine")
    assert (run("train mail -o mail/X/a.txt")[0], Path("mail/X/a.txt").read_text()) == (2, "red wine")


def test_a_file_keeps_its_nested_fields_and_takes_the_models_spellings(run):
    records = [{"text": "red wine now", "label": "y", "source": {"name": "web", "id": 1}}, {"text": "red wine too"}]
    Path("new.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    run("train rows.csv -o m.json")
    assert run("classify m.json -o out.jsonl new.jsonl")[0] == 0
    written = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    assert written[0].items() >= records[0].items()
    assert [(row["label (2)"], row["source (2)"]) for row in written] == [("Y", "given"), ("X", "predicted")]
