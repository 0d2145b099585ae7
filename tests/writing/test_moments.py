"""Dates and durations keep their values in every export, and an xlsx file is whole or not written."""

import csv
import json
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from xlsxwriter.exceptions import FileSizeError

import nbcore
from nbcore.writing import xlsx_file
from nbcore.writing.classify_file import classify_file

TEXTS = {
    date(1850, 3, 4): "1850-03-04",
    timedelta(hours=30): "30:00:00",
    timedelta(hours=-6): "-6:00:00",
    time(9, 30): "09:30:00",
    datetime(1900, 1, 1, 6): "1900-01-01 06:00:00",
    datetime(2024, 5, 1, 13, 45): "2024-05-01 13:45:00",
}


@pytest.fixture(params=["1899-12-30", "1904-01-01"])
def source(request, tmp_path):
    book = openpyxl.Workbook()
    book.epoch = datetime.fromisoformat(request.param)
    book.active.append(["text", "when"])
    for moment in TEXTS:
        book.active.append(["a red rose", moment])
    book.save(tmp_path / "in.xlsx")
    return tmp_path / "in.xlsx"


def test_csv(model, source, tmp_path):
    classify_file(model, source, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["when"] for row in rows] == list(TEXTS.values())


def test_json_lines(model, source, tmp_path):
    classify_file(model, source, tmp_path / "out.jsonl")
    records = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [record["when"] for record in records] == [text.replace(" ", "T") for text in TEXTS.values()]


def test_xlsx(model, source, tmp_path):
    done = classify_file(model, source, tmp_path / "out.xlsx")
    written = [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]]
    assert written == ["1850-03-04", *list(TEXTS)[1:]]
    assert any("before 1900 are written as text" in note for note in done.notes)


@pytest.mark.parametrize("error", [FileSizeError("Too large"), OSError(28, "No space left on device")])
def test_a_failure_of_the_writer_is_one_line(model, workbook, tmp_path, monkeypatch, error):
    def fail(_):
        raise error

    source = workbook([["text"], ["red rose"]])
    monkeypatch.setattr("xlsxwriter.Workbook._store_workbook", fail)
    with pytest.raises(nbcore.InputError, match=r"Can't write the workbook: .*(Too large|No space left)"):
        classify_file(model, source, tmp_path / "out.xlsx")


def test_a_cell_that_the_writer_would_cut_stops_it(model, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_file, "MAX_CHARACTERS", 100_000)
    (tmp_path / "in.csv").write_text(f"id,text\n1,blue\n2,{'red ' * 9000}\n")
    with pytest.raises(nbcore.InputError, match="row 3, column 2"):
        classify_file(model, tmp_path / "in.csv", tmp_path / "out.xlsx")
