"""What calamine doesn't tell of an ods workbook, read from its XML. Rows and cells there can say that they repeat."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import product

from nbcore.reading.formats.far_cells import Place, UnreadableSheetError, strays_among, too_large
from nbcore.reading.limits import MAX_EMPTY_CELLS
from nbcore.reading.table import Cell

CONTENT = "content.xml"
_SHEET = re.compile(rb"""<table:table\s(?:[^<>"]|"[^"]*")*+(?<!/)>""")
_ROW_OR_CELL = re.compile(rb"""<table:(?:table-row|((?:covered-)?table-cell))(?![\w-])((?:[^<>"]|"[^"]*")*+)>""")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,18})""")
_VALUE = re.compile(rb"office:(?:\w+-)?value\b|table:formula")
_NO_CONTENTS = re.compile(rb"(?<=/>)|\s*</")
_DURATION = re.compile(rb'office:time-value="((-?)PT(\d+)H(\d+)M(\d+(?:\.\d+)?)S)"')

# Only a sheet with one of these signs is walked cell by cell: a value after a long run of cells or of rows, or a
# formula with nothing after it.
_SIGNS = (
    re.compile(
        rb"""-repeated=["']\d\d(?:(?:[^<]*+</?table:(?:covered-)?table-cell)*?"""
        rb"""|(?<=rows-repeated=...)\d(?:[^<]*+<(?!/table:table>))*?)[^<]*?(?:office:value|table:formula)"""
    ),
    re.compile(rb'table:formula="[^"]*+"(?![^<]*office:)[^<]*+(?:(?<=/>)|</)'),
)


@dataclass
class OdsSheet:
    strays: list[Place] = field(default_factory=list)
    uncalculated: list[Place] = field(default_factory=list)
    refusal: UnreadableSheetError | None = None


def survey_ods(xml: bytes) -> tuple[dict[str, OdsSheet], bytes]:
    """The unusual sheets, and the XML without what is too far out. Calamine fills in all sheets as it opens a file."""
    from html import unescape

    sheets, cuts = {}, []
    for opening in _SHEET.finditer(xml) if any(sign.search(xml) for sign in _SIGNS) else ():
        name = unescape(re.findall(r"""table:name=(["'])(.*?)\1|$""", opening[0].decode())[0][1])
        start, end = opening.end(), xml.index(b"</table:table>", opening.end())
        if any(sign.search(xml, start, end) for sign in _SIGNS):
            sheet = sheets[name] = OdsSheet()
            try:
                cuts += _survey_sheet(sheet, name, xml, start, end)
            except UnreadableSheetError as refusal:
                sheet.refusal = refusal
                cuts.append((start, end, b""))
    parts, done = [], 0
    for start, end, replacement in cuts:
        parts += [xml[done:start], replacement]
        done = end
    return sheets, b"".join([*parts, xml[done:]])


def _survey_sheet(sheet: OdsSheet, name: str, xml: bytes, start: int, end: int) -> list[tuple[int, int, bytes]]:
    """Gives the tags to replace, so that the stray cells are empty ones."""
    runs = list(_filled_runs(xml, start, end))
    # A value can be repeated over a whole sheet in a few bytes, so the repeats are counted before they are listed.
    if sum(len(rows) * len(columns) - 1 for rows, columns, _ in runs) > MAX_EMPTY_CELLS:
        rows, columns, _ = runs[-1]
        raise too_large(name, Place(rows[-1], columns[-1]))
    sheet.strays = strays_among([Place(*at) for rows, columns, _ in runs for at in product(rows, columns)], name)
    strays, cuts = set(sheet.strays), []
    for rows, columns, tag in runs:
        first = Place(rows[0], columns[0])
        if first in strays:
            empty = b'<table:%b table:number-columns-repeated="%d"' % (tag[1], len(columns))
            cuts.append((*tag.span(), empty + (b"/>" if tag[2].endswith(b"/") else b">")))
        elif b"table:formula" in tag[2] and b"value=" not in tag[2] and _NO_CONTENTS.match(xml, tag.end()):
            sheet.uncalculated += [Place(first.row, column) for column in columns]
    return cuts


def _filled_runs(xml: bytes, start: int, end: int) -> Iterator[tuple[range, range, re.Match[bytes]]]:
    """The tag of each cell that has a value or a formula, with the rows and columns that it covers."""
    rows = columns = range(0)
    for tag in _ROW_OR_CELL.finditer(xml, start, end):
        repeats = int(found[1]) if (found := _REPEATS.search(tag[2])) else 1
        if not tag[1]:
            rows, columns = range(rows.stop, rows.stop + repeats), range(0)
            continue
        columns = range(columns.stop, columns.stop + repeats)
        if rows and columns and _VALUE.search(tag[2]):
            yield rows, columns, tag


def ods_durations(xml: bytes) -> dict[Cell, timedelta]:
    """Calamine gives a duration that is negative, or a day or longer, as a text such as PT30H00M00S."""
    durations: dict[Cell, timedelta] = {}
    for text, minus, hours, minutes, seconds in set(_DURATION.findall(xml) if b"time-value" in xml else ()):
        with suppress(OverflowError):
            length = timedelta(hours=int(hours), minutes=int(minutes), seconds=round(float(seconds), 3))
            durations[text.decode()] = -length if minus else length
    return durations
