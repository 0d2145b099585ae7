"""The working, the slip finder and the exercises for a table's rows."""

import pytest
from playwright.sync_api import expect

from nbcore.progress import finish
from nbcore.work import project
from tests.browser.test_save import FROZEN, choose
from tests.browser.test_working import fraction
from tests.browser.waiting import settle
from tests.tables.tennis import NUMERIC_ROLES, NUMERIC_TENNIS


def open_working(page, table, roles, row, **settings):
    """From a project, which sets the roles, the settings and the row at once."""
    part = {"files": [{"id": "1", "name": "table.csv"}], "options": roles}
    work = finish(project.read((FROZEN / "months-2.nbproject").read_bytes()))
    work |= {"training": {"name": "table.csv", "parts": [part], "edits": []}, "settings": settings, "text": row}
    work |= {"test": None, "batch": None, "putAway": [], "model": None, "method": {}, "experiments": []}
    choose(page, finish(project.write(work, {"1": table.encode()})), "table.nbproject")
    expect(page.locator(".masthead")).to_contain_text("table.csv")
    page.get_by_text("Show the working").click()
    return page.locator(".working")


@pytest.mark.parametrize("width", [1280, 360])
def test_checking_homework_on_a_table(visit, axe, width):
    page = visit(viewport={"width": width, "height": 800})
    row = "Outlook = Sunny; Temperature = 66; Humidity = 90; Wind = Strong"
    working = open_working(page, NUMERIC_TENNIS, NUMERIC_ROLES, row, smoothing="0", variance="n-1")
    expect(working.get_by_role("table", name="Temperature")).to_contain_text("0.0340")
    expect(working.get_by_role("table", name="Outlook: k = 3 values")).to_contain_text("Overcast04")
    expect(fraction(working, 3, 5)).to_be_visible()
    expect(working).to_contain_text("0.792098")
    expect(working).not_to_contain_text("word")

    for factor, rows in [("2 over 9", "2 rows of Yes with “Outlook = Sunny”"), ("0.0339635", "9 rows of Yes")]:
        working.get_by_role("button", name=factor).click()
        expect(page.get_by_role("dialog")).to_contain_text(rows)
        page.get_by_role("dialog").get_by_role("button", name="Close").click()

    working.get_by_text("Why is my answer different?").click()
    working.get_by_label("My answer").fill("0.8065")
    working.get_by_role("button", name="Check").click()
    expect(working).to_contain_text("The variance over n.")

    working.get_by_text("Compare with another model").click()
    expect(fraction(working, "3+1", "5+3")).to_be_visible()
    working.get_by_label("Its smoothing").fill("0")
    working.get_by_label("Its variance").select_option("n")
    expect(working.locator(".working-sides")).to_contain_text("0.806")
    settle(page)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= width
    axe(page)


def test_practising_with_a_number_on_a_phone(visit, axe):
    page = visit("#tab=learn&practice=numbers&seed=1", viewport={"width": 360, "height": 740})
    for step in range(1, 12):
        expect(page.locator(".attempt")).to_contain_text(f"Step {step} of 11")
        page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".attempt")).to_contain_text("Finished")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    axe(page)
