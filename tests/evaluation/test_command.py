import csv
import json

import pytest

import nbcore
from nbcore.cli import main


@pytest.fixture
def file(tmp_path, corpus):
    path = tmp_path / "rows.tsv"
    path.write_text("".join(f"{label}\t{text}\n" for text, label in zip(*corpus(90), strict=True)))
    return str(path)


@pytest.fixture
def run(capsys):
    def ran(*arguments):
        assert main(["evaluate", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ran


@pytest.mark.parametrize(
    ("flags", "method"),
    [
        ([], {}),
        (["--folds", 3, "--seed", 2], {"folds": 3, "seed": 2}),
        (["--leave-one-out"], {"leave_one_out": True}),
        (["--hold-out", 0.5], {"hold_out": 0.5}),
    ],
)
def test_the_command_gives_the_apis_figures(run, file, corpus, flags, method):
    assert run(file, *flags) == json.loads(json.dumps(nbcore.evaluate(*corpus(90), **method).to_json()))


def test_curves_comparisons_and_their_csv(run, file, tmp_path, capsys):
    flags = ["--curve", "learning", "--against", "variant=complement count-once", "--csv", str(tmp_path / "runs.csv")]
    report = run(file, *flags)
    assert report["curves"]["learning"][-1]["accuracy"] == report["accuracy"]
    assert report["against"][0]["accuracy"] == run(file, "--variant", "complement", "--count-once")["accuracy"]
    runs = list(csv.DictReader((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines()))
    assert [each["variant"] for each in runs] == ["multinomial", "complement"]
    assert main(["evaluate", file, *flags]) == 0
    assert report["against"][0]["verdict"] in capsys.readouterr().out


@pytest.mark.parametrize("flags", [["--against", "colour=red"], ["--hold-out", "20"], ["--csv", None]], ids=str)
def test_bad_flags_exit_2_and_lose_nothing(file, flags, capsys):
    assert main(["evaluate", file, *(flag or file for flag in flags)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert len(nbcore.read(file).texts) == 90


def test_a_saved_model_is_tested_on_a_file(run, file, tmp_path, corpus):
    nbcore.train(*corpus(80, seed=1)).save(tmp_path / "model.json")
    expected = nbcore.evaluate(*corpus(80, seed=1), test=corpus(90))
    report = run(file, "--model", tmp_path / "model.json")
    assert (report["accuracy"], report["calibration_error"]) == (expected.accuracy, expected.calibration_error)


def test_a_test_file_is_read_with_the_training_files_columns(run, tmp_path):
    training, test = tmp_path / "train.csv", tmp_path / "test.csv"
    training.write_text("team,summary\n" + "X,red rose here\nY,blue sky there\n" * 3)
    test.write_text("label,text,Summary,Team\nP,one long other text,red a,X\nQ,two long other texts,blue a,Y\n")
    assert nbcore.read(test).labels == ["P", "Q"]
    assert run(training, "--test", test)["accuracy"] == 1
    assert nbcore.read(test, like=nbcore.read(training), label_column="label").labels == ["P", "Q"]
