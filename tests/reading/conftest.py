import io
import zipfile

import pytest
import xlsxwriter

from nbcore.progress import finish
from nbcore.reading import ReadOptions, Source, read_sources


@pytest.fixture(scope="session")
def read():
    """Read text, bytes, or a folder given as {path: content}."""

    def encoded(content):
        return content.encode() if isinstance(content, str) else content

    def read(content, name="data", **options):
        files = content if isinstance(content, dict) else {name: content}
        sources = [Source(path, encoded(each)) for path, each in files.items()]
        return finish(read_sources(sources, ReadOptions(**options)))

    return read


@pytest.fixture(scope="session")
def pairs(read):
    def pairs(*arguments, **options):
        dataset = read(*arguments, **options)
        return list(zip(dataset.labels, dataset.texts, strict=True))

    return pairs


@pytest.fixture(scope="session")
def workbook():
    """An xlsx file from {sheet: rows}. `change` may do more to each sheet."""

    def workbook(sheets, change=lambda sheet: None):
        out = io.BytesIO()
        plain = {"strings_to_formulas": False, "strings_to_urls": False, "default_date_format": "yyyy-mm-dd"}
        with xlsxwriter.Workbook(out, plain | {"in_memory": True}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for at, row in enumerate(rows):
                    sheet.write_row(at, 0, row)
                change(sheet)
        return out.getvalue()

    return workbook


@pytest.fixture(scope="session")
def zipped():
    def zipped(files):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return out.getvalue()

    return zipped
