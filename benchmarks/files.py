"""The same documents saved in each format that the lab reads."""

import csv
import io
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path

import xlsxwriter

from benchmarks.documents import Documents

HEADER = ("label", "text")


def write_csv(path: Path, rows: Iterable[tuple[str, str]], most_bytes: int | None = None) -> int:
    """Write rows until they end or the next would pass `most_bytes`, and say how many were written."""
    line = io.StringIO()
    writer = csv.writer(line)
    count = 0
    with path.open("wb") as file:
        size = file.write(f"{','.join(HEADER)}\r\n".encode())
        for row in rows:
            line.truncate(line.seek(0))
            writer.writerow(row)
            content = line.getvalue().encode()
            if most_bytes is not None and size + len(content) > most_bytes:
                break
            size += file.write(content)
            count += 1
    return count


def in_every_format(documents: Documents, folder: Path) -> dict[str, Path]:
    """The files, by the name of their format."""
    records = [dict(zip(HEADER, row, strict=True)) for row in documents.rows()]
    write_csv(table := folder / "table.csv", documents.rows())
    contents = {
        "CSV in UTF-16": ("wide.csv", table.read_bytes().decode().encode("utf-16")),
        "CSV in Windows-1252": ("windows.csv", table.read_bytes().decode().encode("cp1252", "replace")),
        "label and text, tab-separated": ("lines.tsv", documents.tsv()),
        "JSON": ("records.json", json.dumps(records).encode()),
        "JSON Lines": ("records.jsonl", "\n".join(map(json.dumps, records)).encode()),
    }
    for name, content in contents.values():
        (folder / name).write_bytes(content)
    with xlsxwriter.Workbook(workbook := folder / "table.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, *documents.rows()]):
            for column, value in enumerate(row):
                sheet.write_string(number, column, value)
    with zipfile.ZipFile(folders := folder / "folders.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (label, text) in enumerate(documents.rows()):
            archive.writestr(f"{label}/{number}.txt", text)
    plain = {title: folder / name for title, (name, _) in contents.items()}
    return {"CSV": table, **plain, "Excel": workbook, "zip of class folders": folders}
