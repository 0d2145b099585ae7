"""The Quality screen and the settings, for a table."""

import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits, load_iris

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


def iris():
    flowers = load_iris(as_frame=True)
    return flowers.data.assign(species=flowers.target_names[flowers.target]), ["number"] * 4


def digits():
    return load_digits(as_frame=True).frame, ["number"] * 64


def zeros_and_ones():
    frame = load_digits(as_frame=True).frame
    return (frame.iloc[:, 18:22] > 8).astype(int).assign(target=frame.target % 2), ["category"] * 4


@pytest.mark.parametrize("table", [iris, digits, zeros_and_ones])
def test_a_table_goes_from_its_file_to_metrics_with_no_option(page, tmp_path, table):
    frame, roles = table()
    frame.to_csv(path := tmp_path / "table.csv", index=False)
    data = nbcore.read(path)
    assert [column.role for column in data.fields.columns] == roles
    assert data.labels == list(map(str, frame.iloc[:, -1]))
    page.get_by_label("Training data").set_input_files(path)
    page.get_by_role("link", name="See its mistakes").click()
    expect_figures(page, nbcore.evaluate(data.texts, data.labels))
