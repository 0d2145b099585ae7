"""Tables on Data and Label, and in links."""

import csv
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.test_data import choose, press, texts
from tests.browser.waiting import settle
from tests.tables.tennis import NUMERIC_TENNIS

FIRST_DAY = "Outlook = Sunny; Temperature = 85; Humidity = 85; Wind = Weak"


def role(page, column):
    return page.get_by_label(f"Role of column {column}", exact=True)


def set_many(page, first, last, to):
    page.get_by_label("From", exact=True).select_option(index=first)
    page.get_by_label("Up to").select_option(index=last)
    page.get_by_label("New role").select_option(to)
    page.get_by_role("button", name="Set ").filter(has_text="column").click()
    expect(role(page, first + 1)).to_have_value(to)
    settle(page)


@pytest.fixture
def days(visit):
    page = visit("#tab=data")
    choose(page, NUMERIC_TENNIS, "days.csv")
    expect(page.get_by_role("heading", name="days.csv")).to_be_visible()
    expect(texts(page).first).to_have_text(FIRST_DAY)
    return page


def test_many_roles_are_set_at_once_and_the_label_is_passed_over(days):
    days.get_by_text("Set many roles at once").click()
    set_many(days, 2, 4, "unused")
    expect(texts(days).first).to_have_text("Outlook = Sunny; Temperature = 85")
    expect(role(days, 5)).to_have_value("label")


def test_a_role_chosen_while_the_last_is_being_read_keeps_both(days):
    days.evaluate("""async () => {
        for (const column of [2, 4]) {
            const list = document.querySelector(`[aria-label="Role of column ${column}"]`);
            list.value = "unused";
            list.dispatchEvent(new Event("change", { bubbles: true }));
            await Promise.resolve();
        }
    }""")
    expect(texts(days).first).to_have_text("Outlook = Sunny; Humidity = 85")


def test_a_role_is_one_step_and_a_refusal_changes_nothing(days, axe):
    role(days, 4).select_option("unused")
    expect(texts(days).first).to_have_text(FIRST_DAY.removesuffix("; Wind = Weak"))
    role(days, 1).select_option("number")
    expect(days.get_by_role("alert").filter(has_text="Sunny")).to_contain_text("number")
    expect(role(days, 1)).to_have_value("category")
    axe(days)
    days.get_by_role("button", name="Undo").click()
    expect(texts(days).first).to_have_text(FIRST_DAY)
    role(days, 4).select_option("label")
    expect(texts(days).first).to_have_text(FIRST_DAY.replace("Wind = Weak", "Play = No"))


def test_a_row_is_edited_and_a_bad_value_is_refused(days):
    press(days, "Edit row 2")
    dialog = days.get_by_role("dialog")
    dialog.get_by_label("Temperature", exact=True).fill("hot")
    press(days, "Keep the change")
    expect(dialog.get_by_role("alert")).to_contain_text("“Temperature” takes a number")
    dialog.get_by_label("Temperature", exact=True).fill("85")
    dialog.get_by_label("Outlook", exact=True).select_option("Rain")
    press(days, "Keep the change")
    expect(texts(days).first).to_have_text(FIRST_DAY.replace("Sunny", "Rain"))
    role(days, 1).select_option("unused")
    expect(days.get_by_role("main")).to_contain_text("sets aside 1 change")


def test_pasted_rows_are_reviewed_and_downloaded(days, axe):
    days.get_by_role("link", name="Label", exact=True).click()
    days.get_by_text("Paste lines instead").click()
    days.get_by_label("One row on each line").fill("Sunny, 66")
    press(days, "Label these lines")
    expect(days.get_by_role("alert").filter(has_text="Line 1")).to_contain_text("2 values")
    days.get_by_label("One row on each line").fill("Sunny, 66, 90, Strong")
    press(days, "Label these lines")
    expect(days.get_by_role("table", name="Results")).to_contain_text("Temperature = 66")
    axe(days)
    press(days, "Next: set a target")
    press(days, "Review")
    days.locator(".label-choice").filter(has_text="Yes").click()
    press(days, "Download")
    with days.expect_download() as download:
        days.get_by_role("button", name="-labelled.csv").click()
    _, row = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert row == ["Sunny", "66", "90", "Strong", "Yes", "", "reviewed"]


def test_a_link_brings_a_table_and_another_link_its_other_roles(visit):
    def link(role):
        rows = [("row", f"{label}\t{size}") for label, size in zip("XXYY", "1289", strict=True)]
        return "#" + urlencode([("tab", "data"), ("column", f"Size\t{role}"), *rows])

    page = visit(link("number"))
    expect(page.locator(".data-role")).to_have_text("number")
    assert "column=Size" in page.url
    page.evaluate("(hash) => { location.hash = hash }", link("category"))
    expect(page.locator(".data-role")).to_have_text("category")
    expect(page.get_by_text("Unsaved work")).to_have_count(0)


def test_a_word_among_numbers_can_be_read_as_a_blank(visit):
    page = visit("#tab=data")
    choose(page, NUMERIC_TENNIS.replace("Sunny,85", "Sunny,tbc"), "days.csv")
    press(page, "Choose how to read it")
    page.get_by_label("Words among numbers").select_option(label="Read them as blanks")
    press(page, "Read it again")
    expect(texts(page).first).to_have_text(FIRST_DAY.replace("Temperature = 85", "Temperature = "))


def test_a_link_to_an_example_says_that_it_lacks_other_roles(visit):
    page = visit("#tab=data&example=penguins")
    role(page, 2).select_option("unused")
    settle(page)
    press(page, "Save")
    page.get_by_text("to this screen and its settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("without your choice of columns")
