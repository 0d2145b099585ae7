import io
import json
import re

import pytest
import xlsxwriter
from playwright.sync_api import expect

ROWS = [
    (label, f"{text} {n}") for n in range(12) for label, text in [("zoology", "okapi grazes"), ("music", "oboe plays")]
]


@pytest.fixture
def may_borrow_python():
    """These tests are about the engine, so each starts its own."""
    return False


@pytest.fixture(scope="session")
def facts(dist):
    """What the build told the page."""
    return json.loads(re.search(r'id="site">(.*?)</script>', (dist / "index.html").read_text(encoding="utf-8"))[1])


@pytest.fixture(scope="session")
def table_file():
    content = "".join(f"{label},{text}\n" for label, text in [("label", "text"), *ROWS])
    return {"name": "okapi.csv", "mimeType": "text/csv", "buffer": content.encode()}


@pytest.fixture(scope="session")
def workbook_file():
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([("label", "text"), *ROWS]):
            sheet.write_row(number, 0, row)
    return {"name": "okapi.xlsx", "mimeType": "application/octet-stream", "buffer": buffer.getvalue()}


@pytest.fixture
def classifies():
    """`classifies(page)` checks that a model of ROWS answers as the user types."""

    def classifies(page):
        for text, label in [("an oboe", "music"), ("an okapi", "zoology")]:
            page.get_by_role("textbox", name="Text to classify").fill(text)
            # (12 + 1) / (12 + 1 + 0 + 1), as both classes have as many words.
            row = page.get_by_role("table", name="Posterior").get_by_role("row").filter(has_text=label)
            expect(row).to_contain_text("0.9286")

    return classifies


@pytest.fixture
def journey(classifies):
    """`journey(page, file)` is the main job: choose a file, read the metrics, classify."""

    def journey(page, file):
        page.get_by_label("Training data", exact=True).set_input_files(file)
        expect(page.get_by_role("table", name="Per-class metrics")).to_contain_text("zoology")
        classifies(page)

    return journey
