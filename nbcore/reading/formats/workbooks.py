"""Excel and OpenDocument workbooks, through calamine."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.limits import MAX_CELLS, check_shape
from nbcore.reading.opening import ZIP, Source, damaged, open_zip
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import Cell, ErrorCell, Sheets, Table, require_choice
from nbcore.wording import counted, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_XLS = b"\xd0\xcf\x11\xe0"
_ROWS_A_STEP = 20_000


def is_workbook(source: Source) -> bool:
    return source.content.startswith((*ZIP, _XLS))


def read_workbook(source: Source, options: ReadOptions) -> Job[Sheets]:
    kind = _kind(source)
    import python_calamine as calamine

    yield Progress("Opening the workbook", 0, 1)
    with _reporting_damage(source):
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]
    tried = [require_choice(options.sheet, names)] if options.sheet is not None else visible or names

    def read(name: str) -> Job[Table]:
        with _reporting_damage(source):
            return (yield from _read_sheet(book, name, kind))

    return Sheets([(name, read(name)) for name in tried], names)


@contextmanager
def _reporting_damage(source: Source) -> Iterator[None]:
    import python_calamine as calamine

    try:
        yield
    except calamine.CalamineError as error:
        raise damaged(source.name, locked=isinstance(error, calamine.PasswordError)) from None
    except BaseException as error:
        # Rust reports some damage by panicking, and that exception has no importable class.
        if type(error).__name__ == "PanicException":
            raise damaged(source.name) from None
        raise


def _kind(source: Source) -> str:
    if not source.content.startswith(ZIP):
        if (
            "WordDocument".encode("utf-16-le") in source.content
            and "Workbook".encode("utf-16-le") not in source.content
        ):
            raise _not_a_workbook(source)
        return "xls"
    archive = open_zip(source.content)
    names = archive.namelist()
    if any(name.startswith("xl/") for name in names):
        try:
            for name in names:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    with archive.open(name) as sheet:
                        _check_extent(cast(io.BufferedIOBase, sheet))
        except (InputError, MemoryError):
            raise
        except Exception:
            raise damaged(source.name) from None
        return "xlsx"
    if "content.xml" in names and not re.search(rb"opendocument\.(text|presentation|graphics)", source.content[:200]):
        return "ods"
    raise _not_a_workbook(source)


def _not_a_workbook(source: Source) -> InputError:
    return InputError(f"{quoted(source.name)} is a document that can't be read as a table. Export it as CSV or xlsx.")


def _check_extent(sheet: io.BufferedIOBase) -> None:
    """Calamine fills the rectangle around a sheet's cells, so one stray cell far away could exhaust memory."""
    xml = sheet.read(4096)
    declared = re.search(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', xml)
    if not declared or _column_number(declared[1]) * int(declared[2]) <= MAX_CELLS:
        return
    # The declared extent also counts cells that are only formatted.
    rows = columns = 1
    while xml:
        for letters, row in re.findall(rb'c r="([A-Z]+)(\d+)"[^>/]*>', xml):
            rows, columns = max(rows, int(row)), max(columns, _column_number(letters))
        check_shape(rows, columns)
        xml = (more := sheet.read(1_000_000)) and xml[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _read_sheet(book: "CalamineWorkbook", name: str, kind: str) -> Job[Table]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=kind != "ods")
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1)
    rows = cast(list[list[Cell]], sheet.to_python(skip_empty_area=False, preserve_errors=True))
    table = Table(format=kind, unit="row")
    for start in range(0, len(rows), _ROWS_A_STEP):
        yield Progress("Reading", start, len(rows))
        table.extend(rows[start : start + _ROWS_A_STEP])
    table.columns = list(map(_with_error_cells, table.columns))
    if kind != "ods":
        _fill_merged(table, sheet.merged_cell_ranges)
    return table


def _with_error_cells(cells: list[Any]) -> list[Cell]:
    from python_calamine import CellError

    if CellError not in set(map(type, cells)):
        return cells
    return [ErrorCell(cell.value) if isinstance(cell, CellError) else cell for cell in cells]


def _fill_merged(table: Table, ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label merged down over several rows belongs to each of them."""
    tall = [
        (top, min(bottom + 1, table.height), left)
        for (top, left), (bottom, right) in ranges
        if left == right < table.width and top < min(bottom, table.height)
    ]
    for top, end, column in tall:
        table.columns[column][top:end] = [table.columns[column][top]] * (end - top)
    if tall:
        table.notes.append(
            f"The sheet has {counted(len(tall), 'cell')} merged over several rows, and repeated in each."
        )
