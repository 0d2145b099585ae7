"""Far cells, formulas without values, and unusual dates and durations."""

import io
import re
import shutil
import subprocess
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter

from nbcore import InputError

ROWS = [["text", "label"], *([f"some words {n} here", "ab"[n % 2]] for n in range(99))]
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


@pytest.fixture(scope="module")
def saved_as(tmp_path_factory):
    """An xlsx file as LibreOffice saves it."""
    folder = tmp_path_factory.mktemp("saved")

    def saved_as(ending, content):
        (folder / "in.xlsx").write_bytes(content)
        command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
        subprocess.run([*command, ending, "--outdir", folder / "out", folder / "in.xlsx"], check=True, timeout=180)
        return (folder / "out" / f"in.{ending}").read_bytes()

    return saved_as


@pytest.fixture
def ods(zipped):
    def ods(**sheets):
        tables = "".join(f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items())
        body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        return zipped(
            {
                "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
                "META-INF/manifest.xml": "<manifest:manifest/>",
                "content.xml": f"<office:document-content>{body}</office:document-content>",
            }
        )

    return ods


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    return f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else f"{start}/>"


ODS_ROWS = "".join(ods_row(*map(ods_cell, row)) for row in ROWS)


def by_openpyxl(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def assert_left_out(dataset, address):
    assert [dataset.table.row(row) for row in range(dataset.table.height)] == ROWS
    [note] = dataset.table.notes
    assert note.startswith(f"Cell {address} is far from the table, and left out.")


@pytest.mark.parametrize("address", ["XFD3000", "XFD1048576", "XFD1", "A1048576", "ZZ500"])
def test_a_far_cell_is_left_out_and_named(read, workbook, address):
    assert_left_out(read(workbook({"Data": ROWS}, lambda sheet: sheet.write(address, "x"))), address)


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (rb"<dimension [^>]*>", b""),
        (rb"<dimension [^>]*>", b'<dimension ref="A1"/>'),
        (rb'<c (r="\w+") (t="s")', rb"<c \2 \1"),
        (rb"<(/?)(?=\w)", rb"<\1x:"),
        (rb"><(?=c |v>|/c>)", b">\n  <"),
        (b'"', b"'"),
    ],
)
def test_a_far_cell_is_found_however_the_xml_is_written(read, workbook, zipped, pattern, replacement):
    archive = zipfile.ZipFile(io.BytesIO(workbook({"Data": ROWS}, lambda sheet: sheet.write("XFD9000", "x"))))
    parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = re.sub(pattern, replacement, parts["xl/worksheets/sheet1.xml"])
    assert_left_out(read(zipped(parts)), "XFD9000")


@needs_libreoffice
@pytest.mark.parametrize(("ending", "address"), [("ods", "XFD3000"), ("ods", "A1048576"), ("xls", "IV3000")])
def test_a_far_cell_in_other_formats(read, workbook, saved_as, ending, address):
    content = workbook({"Data": ROWS}, lambda sheet: sheet.write(address, "x"))
    assert_left_out(read(saved_as(ending, content)), address)


def test_rows_after_a_gap_are_read_and_keep_their_numbers(read, workbook):
    def more(sheet):
        sheet.write_row("A2000", ["one more text", "a"])
        sheet.write("XFD3000", "x")

    dataset = read(workbook({"Data": ROWS}, more))
    assert (dataset.texts[-1], dataset.table.number(dataset.ids[-1])) == ("one more text", 2000)


def test_too_many_far_cells_refuse_that_sheet_alone(read, workbook):
    def far(sheet):
        if sheet.name == "Far":
            sheet.write_column("XFD2000", range(500))

    content = workbook({"Far": ROWS, "Near": ROWS}, far)
    with pytest.raises(InputError, match="“Far” has cells as far out as XFD2499"):
        read(content, sheet="Far")
    assert read(content, sheet="Near").table.notes == []
    table = read(content).table
    assert (table.sheet, table.height) == ("Near", 100)
    assert "XFD2499" in table.notes[0]


def test_a_value_repeated_over_an_ods_sheet_refuses_that_sheet_alone(read, ods):
    content = ods(Full=ods_row(ods_cell("x", 16_384), times=1_048_576), Near=ODS_ROWS)
    with pytest.raises(InputError, match="XFD1048576"):
        read(content, sheet="Full")
    assert read(content).table.sheet == "Near"


def test_repeated_ods_rows_are_rows(read, ods):
    rows = ODS_ROWS + ods_row(ods_cell("the same"), ods_cell("a"), times=200) + ods_row(ods_cell("", 999), times=9999)
    dataset = read(ods(Data=rows))
    assert (dataset.texts.count("the same"), dataset.table.notes) == (200, [])


FORMULAS = [ROWS[0], *([text, f'="{label}"'] for text, label in ROWS[1:])]


def test_formulas_without_values_are_blank_and_noted(read, workbook, ods):
    def placeholders(sheet):
        for row, (_, formula) in enumerate(FORMULAS[1:], 1):
            sheet.write_formula(row, 1, formula)

    formula = '<table:table-cell table:formula="of:=1"/>'
    in_ods = ods_row(*map(ods_cell, ROWS[0])) + "".join(ods_row(ods_cell(text), formula) for text, _ in ROWS[1:])
    for content in (by_openpyxl(FORMULAS), workbook({"Data": ROWS}, placeholders), ods(Data=in_ods)):
        dataset = read(content)
        assert dataset.labels == [None] * 99
        [note] = dataset.table.notes
        assert "column B have no stored values" in note
        assert "spreadsheet program" in note


def test_a_sheet_of_nothing_but_such_formulas_is_refused(read):
    with pytest.raises(InputError, match="columns A and B have no stored values"):
        read(by_openpyxl([ROWS[0], *[["=Other!A1", "=Other!B1"]] * 5]))


def test_a_zero_among_given_values_is_a_value(read, workbook):
    def given(sheet):
        for row in range(1, 100):
            sheet.write_formula(row, 1, "=MOD(ROW()-1,2)", None, row % 2)

    dataset = read(workbook({"Data": ROWS}, given))
    assert (dataset.labels[:3], dataset.table.notes) == (["1", "0", "1"], [])


@needs_libreoffice
@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_saved_formulas_need_no_note(read, saved_as, ending):
    table = read(saved_as(ending, by_openpyxl([[*row, '=""', "=1-1"] for row in FORMULAS]))).table
    assert (table.row(1), table.notes) == ([*ROWS[1], "", 0], [])


def with_numbers(numbers, **options):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, options) as book:
        sheet = book.add_worksheet()
        for row, (number, code) in enumerate(numbers, 2):
            sheet.write_row(row, 0, ROWS[row])
            sheet.write_number(row, 2, number, book.add_format({"num_format": code}))
    return out.getvalue()


@pytest.mark.parametrize(
    ("number", "code", "in_1904", "expected"),
    [
        (-18_198, "yyyy-mm-dd", False, date(1850, 3, 4)),
        (-18_197.75, 22, False, datetime(1850, 3, 4, 6)),
        (-1, "d/m/yyyy", True, date(1903, 12, 31)),
        (-1e7, "d/m/yyyy", False, -1e7),
        (1e10, "d/m/yyyy", False, 1e10),
        (1, "d/m/yyyy", False, date(1900, 1, 1)),
        (1.25, "h:mm", False, timedelta(hours=30)),
        (2, 21, True, timedelta(hours=48)),
        (-0.25, "h:mm", True, timedelta(hours=-6)),
        (-1.25, "[h]:mm", False, timedelta(hours=-30)),
        (0.25, "h:mm", True, time(6)),
        (45_000.5, "h:mm", False, datetime(2023, 3, 15, 12)),
        (-5, "0.0", False, -5),
    ],
)
def test_unusual_moments(read, number, code, in_1904, expected):
    table = read(with_numbers([(number, code), (0.5, "h:mm")], date_1904=in_1904)).table
    assert table.columns[2][2:] == [expected, time(12)]


@needs_libreoffice
def test_ods_durations(read, saved_as):
    content = saved_as("ods", with_numbers([(1.25, "[h]:mm"), (-0.25, "[h]:mm"), (0.5, "h:mm")]))
    assert read(content).table.columns[2][2:] == [timedelta(hours=30), timedelta(hours=-6), time(12)]


def test_a_huge_duration_is_named(read):
    with pytest.raises(InputError, match=r"Row 4 .* Format that cell as a number"):
        read(with_numbers([(1, "[h]:mm"), (1e10, "[h]:mm")]))
