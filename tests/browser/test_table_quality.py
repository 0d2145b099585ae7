"""The Quality screen and the settings, for a table."""

from playwright.sync_api import expect

import nbcore
from tests.browser.test_quality import expect_figures, unfold
from tests.tables.tennis import NUMERIC_TENNIS


def test_a_table_shows_its_columns_and_only_the_settings_that_apply(page, axe, tmp_path):
    (path := tmp_path / "tennis.csv").write_text(NUMERIC_TENNIS)
    page.get_by_label("Training data").set_input_files(path)
    page.get_by_role("link", name="See its mistakes").click()
    data = nbcore.read(path)
    expect_figures(page, nbcore.evaluate(data.texts, data.labels))
    unfold(page, "Columns")
    expect(page.get_by_role("table", name="Estimates for Outlook")).to_contain_text("(3 + 1) / (5 + 3)")
    expect(page.get_by_role("table", name="Estimates for Temperature")).to_contain_text("5.81")
    unfold(page, "Charts")
    expect(page.get_by_role("main")).not_to_contain_text("ocabulary")
    axe(page)

    page.get_by_role("button", name="Settings").filter(has_text="Mixed").click()
    drawer = page.get_by_role("dialog")
    expect(drawer.locator(".setting label")).to_have_text(["Smoothing", "Prior", "Variance"])
    drawer.get_by_label("Variance").select_option("n-1")
    axe(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("table", name="Estimates for Temperature")).to_contain_text("6.16")
