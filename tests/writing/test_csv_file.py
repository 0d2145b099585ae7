import csv
import io
from datetime import date

import pytest

from nbcore.writing.csv_file import csv_bytes


def read_back(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\n=1+1", "\t1", "\r1", "＝1+1", "- a list", "-1\n+1", "\0=1"]
)
def test_text_that_could_run_as_a_formula_is_guarded(text):
    assert read_back(csv_bytes([[text]])) == [["'" + text]]


@pytest.mark.parametrize("text", ["-5", "+1.5", "-1,234.50", "-3%", "-1e-5", "-", "a=b", "007", 'a "b"\r\nc', "'x", ""])
def test_other_text_is_unchanged(text):
    assert read_back(csv_bytes([[text, "end"]])) == [[text, "end"]]


def test_excel_is_told_that_the_file_is_utf8():
    assert csv_bytes([["Größe"]]) == b'\xef\xbb\xbf"Gr\xc3\xb6\xc3\x9fe"\r\n'


def test_values_are_written_as_a_spreadsheet_shows_them():
    row = [12.0, -0.25, 10**20, True, date(2024, 5, 1), None]
    assert read_back(csv_bytes([row])) == [["12", "-0.25", str(10**20), "True", "2024-05-01", ""]]
