import io
import re

import pytest
import xlsxwriter
from playwright.sync_api import expect

from tests.browser.waiting import settle

TICKETS = """Ticket export
id,Priority,Subject,Description,Category
1,Low,crash,The app crashes on start,bug
2,High,charge,I was charged twice,billing
3,Low,export,Export gives an empty page,Bug
4,High,invoice,Please send my invoice,billing
5,Low,search,Search finds <b>nothing</b>,bug
6,Low,again,I was charged twice,TBD
7,High,later,Nobody has looked at this,
"""


def choose(page, content, name="tickets.csv", slot="Training data"):
    buffer = content.encode() if isinstance(content, str) else content
    page.get_by_label(slot).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": buffer})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def classes(page):
    return page.get_by_role("table", name="Class sizes").get_by_role("rowheader")


def texts(page):
    return page.get_by_role("table", name="Rows", exact=True).locator("td[dir]")


@pytest.fixture
def data(visit):
    """The Data tab with the tickets loaded."""
    page = visit("#tab=data")
    choose(page, TICKETS)
    expect(classes(page)).to_have_text(["bug", "billing", "TBD"])
    settle(page)
    return page


def test_every_row_is_accounted_for(data, axe):
    for words in [
        "6 labelled rows in 3 classes, and 1 not labelled yet",
        "1 skipped, above the table: line 1",
        "“Bug” into “bug”",
        "1 text has more than one label",
        "comma between cells · header on line 2",
    ]:
        expect(data.get_by_role("main")).to_contain_text(words)
    expect(texts(data).nth(4)).to_have_text("Search finds <b>nothing</b>")
    data.get_by_text("Reading options").click()
    axe(data)
    press(data, "Show these rows")
    expect(texts(data)).to_have_text(["I was charged twice"] * 2)


def test_guesses_can_be_changed(data):
    press(data, "Keep them apart")
    expect(classes(data)).to_have_count(4)
    data.get_by_label("Label column").select_option(label="Priority")
    expect(classes(data)).to_have_text(["Low", "High"])
    data.get_by_label("Subject").click()
    expect(texts(data).first).to_have_text("crash The app crashes on start")
    data.get_by_text("Reading options").click()
    data.get_by_label("Separator").select_option(label="None: a text on each line")
    expect(texts(data).last).to_have_text("7,High,later,Nobody has looked at this,")


def test_rows_can_be_searched_edited_added_and_removed(data, axe):
    data.get_by_label("Search the texts").fill("INVOICE")
    expect(texts(data)).to_have_text(["Please send my invoice"])
    press(data, "Edit row 6")
    dialog = data.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Text").fill("Where is my invoice")
    axe(data)
    press(data, "Keep the change")
    expect(texts(data)).to_have_text(["Where is my invoice"])
    press(data, "Add a row")
    dialog.get_by_role("textbox", name="Text").fill("Add a dark mode")
    dialog.get_by_label("Class").fill("__proto__")
    data.keyboard.press("Enter")
    expect(texts(data).first).to_have_text("Add a dark mode")
    expect(classes(data).last).to_have_text("__proto__")
    press(data, "Remove row 3")
    expect(texts(data)).to_have_count(7)
    press(data, "Undo")
    expect(texts(data)).to_have_count(8)


def test_classes_can_be_unlabelled_merged_and_left_out(data):
    press(data, "Change TBD")
    data.get_by_role("button", name="Treat as not labelled").click()
    expect(data.get_by_role("main")).to_contain_text("5 labelled rows in 2 classes, and 2 not labelled yet")
    press(data, "Change billing")
    data.get_by_label("New name").fill("bug")
    press(data, "Merge")
    expect(classes(data)).to_have_text(["bug"])
    press(data, "Change bug")
    data.get_by_role("button", name="Leave it out").click()
    expect(texts(data)).to_have_count(2)


def test_edits_that_another_label_column_outdates_can_be_had_back(data):
    press(data, "Change TBD")
    data.get_by_role("button", name="Leave it out").click()
    data.get_by_label("Label column").select_option(label="Priority")
    expect(classes(data)).to_have_text(["Low", "High"])
    press(data, "Undo")
    expect(classes(data)).to_have_text(["bug", "billing"])


def test_the_offer_to_undo_a_replacement_ends_with_the_first_edit(data):
    choose(data, "X\ta\nY\tb\n", "other.tsv")
    expect(data.get_by_role("main")).to_contain_text("other.tsv has replaced tickets.csv")
    press(data, "Remove row 1")
    expect(data.get_by_role("main")).not_to_contain_text("has replaced")


def test_a_bad_file_changes_nothing(data):
    choose(data, b"%PDF-1.7", "paper.pdf")
    expect(data.get_by_role("alert")).to_contain_text("is a PDF")
    settle(data)
    expect(classes(data)).to_have_text(["bug", "billing", "TBD"])


def test_an_unclear_file_lets_the_user_pick(data):
    choose(
        data,
        "label,team,text\n" + "".join(f"c{n // 4},{'AB'[n % 2]},some words {n}\n" for n in range(4004)),
        "many.csv",
    )
    expect(data.get_by_role("alert")).to_contain_text("1,001 different labels")
    press(data, "Choose how to read it")
    data.get_by_role("dialog").get_by_label("Label column").select_option(index=1)
    press(data, "Read it again")
    expect(data.get_by_role("main")).to_contain_text("4,004 not labelled yet")
    data.get_by_label("Label column").select_option(label="label")
    expect(data.get_by_role("alert")).to_contain_text("1,001 different labels")
    expect(data.get_by_label("Label column").locator(":checked")).to_have_text("None: no labels yet")
    data.get_by_label("Label column").select_option(label="team")
    expect(classes(data)).to_have_text(["A", "B"])


def test_a_legacy_encoding_is_mentioned_and_can_be_corrected(data):
    data.get_by_role("link", name="Try", exact=True).click()
    choose(data, "X\tun café\nY\tun thé\n".encode("cp850"), "old.txt")
    press(data, "See how it was read")
    data.get_by_label("Encoding").select_option(label="Western European (DOS)")
    expect(texts(data)).to_have_text(["un café", "un thé"])


def test_a_test_file_follows_the_training_columns(data):
    data.get_by_label("Label column").select_option(label="Priority")
    expect(classes(data)).to_have_text(["Low", "High"])
    choose(data, "Category,Description,Priority\nbug,It broke,Low\nbug,It broke again,Low\n", "more.csv", "Test data")
    data.get_by_label("Test rows").check()
    expect(classes(data)).to_have_text(["Low"])


def test_a_second_file_can_be_added_and_taken_out(data):
    choose(data, "idea\tAdd a calendar\nBUG\tIt froze\n", "more.tsv")
    press(data, "Add it instead")
    expect(classes(data)).to_have_text(["bug", "billing", "TBD", "idea"])
    press(data, "Take this file out")
    expect(texts(data)).to_have_text(["Add a calendar", "It froze"])


def test_a_workbook_offers_its_sheets(data):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        for name, labels in {"May": [1, 0], "June": ["a", "b"]}.items():
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, ["text", "some words", "more words"])
            sheet.write_column(0, 1, ["label", *labels])
    choose(data, out.getvalue(), "book.xlsx")
    expect(classes(data)).to_have_text(["0", "1"])
    data.get_by_label("Sheet").select_option(label="June")
    expect(classes(data)).to_have_text(["a", "b"])


@pytest.fixture
def folder(tmp_path):
    for label in ("müde", "wach " * 30 + "!"):
        (tmp_path / "moods" / label).mkdir(parents=True)
        for n in range(120):
            (tmp_path / "moods" / label / f"{n}.txt").write_text("word " * n + "end")
    return tmp_path / "moods"


def test_a_folder_can_be_chosen(data, folder):
    with data.expect_file_chooser() as chooser:
        press(data, "choose a folder")
    chooser.value.set_files(folder)
    expect(data.get_by_role("main")).to_contain_text("240 labelled rows in 2 classes")
    expect(classes(data).first).to_have_text("müde")
    press(data, "Next")
    expect(data.get_by_role("main")).to_contain_text("21–40 of 240")


def test_a_folder_can_be_dropped(data, folder):
    slot = data.get_by_label("Training data")
    slot.scroll_into_view_if_needed()
    box, browser = slot.bounding_box(), data.context.new_cdp_session(data)
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "data": dragged})
    expect(data.get_by_role("main")).to_contain_text("240 labelled rows in 2 classes")


@pytest.mark.firefox
def test_several_files_and_pasted_cells(page):
    page.get_by_role("link", name="Data", exact=True).click()
    files = [
        {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": b"one line\nanother\n"} for name in ("no", "sí")
    ]
    page.get_by_label("Training data").set_input_files(files)
    expect(classes(page)).to_have_text(["no", "sí"])
    press(page, "type or paste rows")
    page.get_by_role("dialog").get_by_role("textbox").fill('X\t"two\nlines"\nY\tsay "hi"\n')
    press(page, "Use these rows")
    page.get_by_role("button", name="Replace").click()
    expect(texts(page)).to_have_text(["two lines", 'say "hi"'])


MORE = """id,Priority,Subject,Description,Category
8,Low,froze,It froze again today,BUG
9,High,who,Who can say what this is,TBD
"""
DRAGGED = """([content, name]) => {
  const dragged = new DataTransfer();
  dragged.items.add(new File([content], name));
  return dragged;
}"""


def add_file(page, content=MORE, name="more.csv"):
    """Drops a file on the page, and answers the question of what it is for."""
    dropped = page.evaluate_handle(DRAGGED, [content, name])
    page.get_by_role("heading", level=1).dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^Add")).click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    settle(page)


def edit_row(page, name, text=None, label=None):
    press(page, f"Edit row {name}")
    dialog = page.get_by_role("dialog")
    if text:
        dialog.get_by_role("textbox", name="Text").fill(text)
    if label:
        dialog.get_by_label("Class").fill(label)
    press(page, "Keep the change")
    settle(page)


def rename(page, label, name, button="Rename"):
    press(page, f"Change {label}")
    page.get_by_label("New name").fill(name)
    press(page, button)
    settle(page)


def test_a_double_click_removes_one_row(data):
    press(data, "Remove row 3")
    expect(texts(data)).to_have_count(6)
    # The second click comes once the next row has moved up under the pointer.
    data.get_by_role("button", name="Remove row 4").hover()
    data.mouse.down(click_count=2)
    data.mouse.up(click_count=2)
    settle(data)
    expect(texts(data)).to_have_count(6)
    press(data, "Undo")
    expect(texts(data)).to_have_count(7)


def test_one_undo_takes_back_a_rows_text_and_class(data):
    edit_row(data, "3", "Make it blue", "idea")
    expect(classes(data)).to_have_count(4)
    press(data, "Undo")
    expect(classes(data)).to_have_count(3)
    expect(texts(data).first).to_have_text("The app crashes on start")


@pytest.mark.parametrize(("out", "first_text", "count"), [(0, "Edited second", 2), (1, "Edited first", 7)])
def test_taking_a_file_out_keeps_the_edits_to_the_other(data, out, first_text, count):
    add_file(data)
    edit_row(data, "tickets.csv:3", "Edited first")
    edit_row(data, "more.csv:2", "Edited second")
    rename(data, "bug", "defect")
    data.get_by_role("button", name="Take this file out").nth(out).click()
    expect(data.get_by_text("was taken out, with your 1 change")).to_be_visible()
    expect(texts(data)).to_have_count(count)
    expect(texts(data).first).to_have_text(first_text)
    expect(classes(data).filter(has_text=re.compile("defect|bug", re.IGNORECASE))).to_have_text(["defect"])
    press(data, "Undo")
    expect(texts(data).filter(has_text="Edited")).to_have_count(2)


def test_edits_come_back_with_their_reading_and_later_ones_stay(data, axe):
    rename(data, "bug", "defect")
    data.get_by_label("Label column").select_option(label="Priority")
    expect(data.get_by_text("sets aside 1 change of yours")).to_be_visible()
    axe(data)
    edit_row(data, "3", "Edited later")
    data.get_by_label("Label column").select_option(label="Category")
    expect(classes(data)).to_have_text(["defect", "billing", "TBD"])
    expect(texts(data).first).to_have_text("Edited later")


def test_a_class_that_was_left_out_is_kept_in_a_later_file(data):
    press(data, "Change TBD")
    data.get_by_role("button", name="Leave it out").click()
    add_file(data)
    expect(classes(data)).to_have_text(["bug", "billing", "TBD"])
    expect(texts(data)).to_have_count(8)


def test_a_class_typed_in_another_case_makes_no_twin_unless_that_is_meant(data):
    edit_row(data, "9", label="BILLING")
    rename(data, "TBD", "Billing", "Merge")
    expect(classes(data)).to_have_text(["billing", "bug"])
    rename(data, "billing", "Billing")
    expect(classes(data)).to_have_text(["Billing", "bug"])
    press(data, "Keep them apart")
    settle(data)
    edit_row(data, "3", label="BUG")
    expect(classes(data)).to_have_text(["Billing", "BUG", "Bug", "bug"])


def test_a_test_file_follows_later_changes_to_the_training_data(data):
    choose(data, MORE, "more.csv", "Test data")
    expect(data.get_by_label("Test rows")).to_be_visible()
    data.get_by_label("Label column").select_option(label="Priority")
    rename(data, "Low", "Calm")
    data.get_by_label("Test rows").check()
    expect(classes(data)).to_have_text(["Calm", "High"])
