"""Reading in the page: the same as natively, with a preview, a question when it is open, and a way to correct it."""

from collections import Counter

import pytest
from playwright.sync_api import expect

import nbcore
from tests.browser.test_data import choose, classes, press, texts
from tests.browser.waiting import settle
from tests.reading.test_cases import CASES, EXPECTED
from tests.reading.test_published_files import EXPECTED as PUBLISHED
from tests.reading.test_published_files import FILES
from tools.archives import zipped

OPEN = "".join(f"{('Rechnung', 'Technik')[n % 2]} bitte um Hilfe {n}\n" for n in range(8))


def sizes(page):
    counts = page.get_by_role("table", name="Class sizes").get_by_role("button", name=": show").all_inner_texts()
    return {
        label: int(count.replace(",", "")) for label, count in zip(classes(page).all_inner_texts(), counts, strict=True)
    }


@pytest.mark.parametrize(
    "paths",
    [
        pytest.param([CASES / name for name in EXPECTED], id="cases"),
        pytest.param(
            [FILES / name for name in PUBLISHED],
            id="published",
            marks=pytest.mark.skipif(not PUBLISHED, reason="../shared/data/files is absent"),
        ),
    ],
)
def test_every_file_reads_in_the_browser_as_it_does_natively(visit, paths):
    page = visit("#tab=data")
    for path in paths:
        name, content = path.name, None if path.is_dir() else path.read_bytes()
        if content is None:
            inside = {
                file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()
            }
            name, content = f"{name}.zip", zipped(inside)
        choose(page, content, name)
        try:
            native = Counter(filter(None, nbcore.read(path).labels))
        except nbcore.InputError as refusal:
            expect(page.get_by_role("alert")).to_contain_text(str(refusal)[-40:])
            continue
        expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        settle(page)
        if native:
            expect(page.get_by_role("main")).to_contain_text(f"{native.total():,} labelled rows in {len(native)} class")
            assert {}.items() < sizes(page).items() <= native.items(), name


def test_typed_rows_are_previewed_and_keep_every_word(visit, axe):
    page = visit("#tab=try")
    press(page, "Type or paste rows")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("comedy, fun, couple\nno label yet")
    expect(dialog.get_by_role("table", name="2 rows in 1 class, 1 with no label").get_by_role("cell")).to_have_text(
        ["comedy", "fun, couple", "no label", "no label yet"]
    )
    axe(page)
    dialog.get_by_role("textbox").fill((CASES / "typed-commas.txt").read_text())
    press(page, "Use these rows")
    expect(dialog).to_be_hidden()
    page.get_by_role("textbox", name="Text to classify").fill("fast, couple, shoot, fly")
    expect(page.get_by_role("table", name="Posterior")).to_contain_text("0.7007")


def test_pasted_rows_can_be_read_as_a_table(visit):
    page = visit("#tab=data")
    press(page, "type or paste rows")
    page.get_by_role("dialog").get_by_role("textbox").fill("a red rose,X\nthe blue sky,Y\npink,X")
    expect(page.get_by_role("table", name="3 rows in 3 classes")).to_be_visible()
    page.get_by_label("This is a table").check()
    expect(page.get_by_role("table", name="3 rows in 2 classes")).to_be_visible()
    press(page, "Use these rows")
    expect(classes(page)).to_have_text(["X", "Y"])


def test_an_open_reading_is_asked_about_and_changes_nothing_until_it_is_answered(visit, axe):
    page = visit("#tab=data")
    choose(page, OPEN, "mail.txt")
    dialog = page.get_by_role("dialog", name="Which reading is right?")
    expect(dialog.locator("caption")).to_have_text(["8 rows in 2 classes", "8 rows, with no labels"])
    axe(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    choose(page, OPEN, "mail.txt")
    press(page, "That word is the label")
    expect(classes(page)).to_have_text(["Rechnung", "Technik"])
    expect(texts(page).first).to_have_text("bitte um Hilfe 0")


def test_the_user_can_point_at_the_header(visit):
    page = visit("#tab=data")
    top = "Some words about all this,here\nIts place in our scheme of things,All that they had to say to us.\n"
    choose(page, top + "bug,it crashed again today\nidea,a dark mode would be nice\n" * 2)
    expect(classes(page)).to_contain_text(["Its place in our scheme of things"])
    page.get_by_text("Reading options").click()
    page.get_by_label("Header").select_option("2")
    expect(classes(page)).to_have_text(["bug", "idea"])
    expect(page.get_by_role("main")).to_contain_text("1 skipped, above the table: line 1")
    press(page, "Undo")
    expect(classes(page)).to_contain_text(["Its place in our scheme of things"])


@pytest.mark.parametrize(
    ("name", "rule", "usual", "without"),
    [
        ("own-output.csv", "Leave out labels", "8 labelled rows in 2", "12 labelled rows in 2"),
        ("two-labels-in-a-cell.csv", "take the first", "14 labelled rows in 2", "14 labelled rows in 4"),
    ],
)
def test_a_rule_on_labels_can_be_switched_off_and_on(visit, name, rule, usual, without):
    page = visit("#tab=data")
    choose(page, (CASES / name).read_bytes(), name)
    expect(page.get_by_role("main")).to_contain_text(usual)
    page.get_by_text("Reading options").click()
    for summary in (without, usual):
        page.get_by_label(rule).click()
        expect(page.get_by_role("main")).to_contain_text(summary)
