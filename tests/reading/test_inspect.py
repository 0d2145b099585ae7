import json

import pytest

from nbcore.cli import main


@pytest.fixture
def inspect(tmp_path, capsys):
    def inspect(content, *flags):
        (tmp_path / "data").write_bytes(content)
        status = main(["inspect", str(tmp_path / "data"), *flags])
        out, error = capsys.readouterr()
        return status, out or error

    return inspect


def test_prints_the_account(inspect):
    status, out = inspect("Title\nlabel;text\nbug;Die Größe\nBug;b c\nbug;b c\n;d e\n".encode("cp1252"))
    assert status == 0
    for expected in [
        "Separator: semicolon",
        "Header:    line 2",
        "check the accents: bug;Die Größe",
        "5 rows: 3 labelled, 1 unlabelled",
        "1 skipped, above the table: line 1",
        "“Bug” is counted as “bug”",
        "1 row has the same text",
    ]:
        assert expected in out


def test_flags_override_the_guesses(inspect):
    flags = ["--separator", "tab", "--no-header", "--label-column", "1", "--text-column", "0", "--keep-spellings"]
    account = json.loads(inspect(b"label\ttext\nX\tText\nY\t\n", "--json", "--details", *flags)[1])
    assert (account["documents"], account["unlabelled"], account["classes"]) == (2, 1, {"Text": 1, "text": 1})
    assert account["file"]["text_columns"] == [0]


def test_a_refusal_exits_2(inspect):
    status, error = inspect(b"%PDF-1.4")
    assert (status, error.count("\n")) == (2, 1)
