"""Next month's file, under a model that was saved with its columns."""

from playwright.sync_api import expect

from tests.browser.test_label import open_tab, upload
from tests.model.test_remembered_columns import CHOSEN, NO_SUBJECT, table, trained_on


def test_an_opened_model_reads_its_own_columns_and_says_when_one_is_missing(page, tmp_path):
    (path := tmp_path / "train.tsv").write_text(table("Id Subject Body Queue"))
    upload(page, "Training data", "tickets.nb.json", trained_on(path, **CHOSEN).to_bytes())
    expect(page.get_by_role("banner")).to_contain_text("tickets.nb.json")
    main = page.get_by_role("main")

    open_tab(page, "Label")
    upload(page, "Rows to label", "whole.tsv", table("Body Id Subject").encode())
    expect(main).to_contain_text("Text from “Subject” and “Body”")
    expect(page.get_by_role("row").filter(has_text="crash number19")).to_contain_text("bugs")
    expect(main).not_to_contain_text("has no column")
    upload(page, "Rows to label", "next.tsv", table("Id Body").encode())
    expect(page.get_by_text(NO_SUBJECT)).to_be_visible()

    open_tab(page, "Quality")
    upload(page, "Test data", "next.tsv", table("Body Queue").encode())
    expect(page.get_by_text(NO_SUBJECT)).to_be_visible()
