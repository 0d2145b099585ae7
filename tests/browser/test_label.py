"""The analyst's job, from a sheet of tickets to the same sheet with labels."""

import csv
import io
import random
import re
from datetime import date, timedelta

import pytest
import xlsxwriter
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.browser.waiting import settle

TOPICS = {
    "billing": ["invoice", "refund", "charge", "price", "Größe"],
    "__proto__": ["password", "locked", "account", "reset", "constructor"],
    "=ship": ["parcel", "late", "courier", "address", "<b>box</b>"],
}
EVERY_WORD = [word for words in TOPICS.values() for word in words]
HEADER = ["Ticket", "Opened", "Amount", "Description", "Category"]


def tickets(size, labelled_every):
    """The rows, and each one's true category. Texts have line breaks, and some start like a formula."""
    draw = random.Random(0)
    truth = draw.choices(list(TOPICS), k=size)
    rows = []
    for at, topic in enumerate(truth):
        words = [draw.choice(TOPICS[topic] if draw.random() < 0.5 else EVERY_WORD) for _ in range(6)]
        text = draw.choice(["", "", "=", "+"]) + " ".join(words[:3]) + draw.choice(" \n") + " ".join(words[3:])
        amount = 100_000_000_000_000.0 + at if at % 2 else at / 8
        opened = date(2024, 1, 1) + timedelta(at % 400)
        rows.append([f"{at:06}", opened, amount, text, "" if at % labelled_every else topic])
    return rows, truth


def as_workbook(rows):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"strings_to_formulas": False, "default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet("Tickets")
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return out.getvalue()


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def upload(page, slot, name, content):
    page.get_by_label(slot).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def start(page, name, content):
    upload(page, "Training data", name, content)
    expect(page.get_by_role("banner")).to_contain_text(name)
    page.get_by_role("banner").get_by_text("Label", exact=True).click()


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("button", name=name).click()


def shown_row(page):
    """The row under review. Until it has come, the last one stays in view, marked as busy."""
    return int(page.locator(".label-shown strong:not([aria-busy=true] *)").inner_text().removeprefix("Row "))


def press(page, key):
    """Presses a key that moves on from the row in view, and waits until it has."""
    row = shown_row(page)
    page.keyboard.press(key)
    expect(page.get_by_text(f"Row {row}", exact=True)).to_have_count(0)
    return row


def decide(page, label):
    """Chooses a label by its number key, and gives the row's number."""
    choice = page.locator(".label-choice:not([aria-busy=true] *)").filter(has=page.get_by_text(label, exact=True))
    return press(page, choice.get_attribute("aria-keyshortcuts"))


def download(page, format):
    step(page, "Download")
    page.get_by_role("radio", name=format).check()
    with page.expect_download(timeout=180_000) as started:
        page.get_by_role("button", name=re.compile("^Download .*-labelled")).click()
    return started.value.path().read_bytes()


def download_csv(page):
    return list(csv.reader(io.StringIO(download(page, "CSV").decode("utf-8-sig"), newline="")))


def test_the_whole_job_on_a_workbook_of_50_000_rows(page, axe):
    rows, truth = tickets(50_000, labelled_every=10)
    sheet = [["Tickets of 2024", "", "", "", ""], [""] * 5, HEADER, *rows]
    truth = dict(enumerate(truth, 4))
    start(page, "tickets.xlsx", as_workbook(sheet))
    expect(page.get_by_role("main")).to_contain_text("45,000 of the 50,000 rows")

    page.get_by_role("button", name="Next: set a target").click()
    page.get_by_label("Other, in %").fill("97")
    figures = page.locator(".label-figures dt + dd")
    settle(page)
    expect(figures.nth(1)).to_have_text(re.compile(r"97\.\d%"), timeout=120_000)
    promised = float(figures.nth(1).inner_text().removesuffix("%")) / 100
    expect(page.get_by_role("table", name="Results")).to_be_visible()
    axe(page)

    page.get_by_role("button", name="Next: review").click()
    decided = {decide(page, truth[shown_row(page)]) for _ in range(30)}
    undone = press(page, "2")
    press(page, "u")
    assert shown_row(page) == undone
    axe(page)

    step(page, "Download")
    expect(page.get_by_text("Formats, formulas and other sheets are not carried over")).to_be_visible(timeout=120_000)
    axe(page)
    book = CalamineWorkbook.from_filelike(io.BytesIO(download(page, "Excel")))
    written = book.get_sheet_by_name("Tickets", load_merged_cells=False).to_python(skip_empty_area=False)
    assert len(written) == len(sheet)
    for ours, theirs in zip(written, sheet, strict=True):
        assert [(type(cell), cell) for cell in ours[:5]] == [(type(cell), cell) for cell in theirs]
    assert written[2][5:] == ["label", "confidence", "source"]

    sources = {"given": {}, "reviewed": {}, "predicted": {}, "": {}}
    for number, row in enumerate(written[3:], 4):
        sources[row[7]][number] = row[5]
    assert sources["given"] == {number: row[4] for number, row in enumerate(rows, 4) if row[4]}
    assert sources["reviewed"] == {number: truth[number] for number in decided}
    assert set(sources[""].values()) == {""}
    expect(figures).to_have_text([f"{len(each):,}" for each in sources.values()])
    right = [label == truth[number] for number, label in sources["predicted"].items()]
    assert len(right) > 22_500
    assert sum(right) / len(right) == pytest.approx(promised, abs=0.02)


def test_killing_the_worker_in_mid_review_loses_no_decision(page, kill_worker):
    rows, _ = tickets(1500, labelled_every=3)
    start(page, "tickets.csv", as_csv([HEADER, *rows]))
    step(page, "Review")
    decided = [decide(page, "billing") for _ in range(3)]
    kill_worker(page)
    decided += [decide(page, "billing") for _ in range(2)]
    # This one is made while no worker is there to hear of it.
    page.evaluate("() => startedWorkers.at(-1).terminate()")
    decided += [decide(page, "billing") for _ in range(2)]
    reviewed = {number: row[5] for number, row in enumerate(download_csv(page), 1) if row[7] == "reviewed"}
    assert reviewed == dict.fromkeys(decided, "billing")
    assert len(reviewed) == 7


def test_a_sheet_with_no_labels_is_labelled_from_nothing(page, axe):
    texts = [f"{colour} thing number {n}" for n in range(6) for colour in ("red", "blue")]
    start(page, "things.csv", as_csv([["Text"], *zip(texts)]))
    page.get_by_role("button", name="Start labelling").click()
    page.get_by_label("Name the classes").fill("warm, cold")
    axe(page)
    page.keyboard.press("Enter")
    expect(page.locator(".label-choice bdi")).to_have_text(["warm", "cold"])
    skipped = press(page, "s")
    for _ in range(11):
        decide(page, "cold" if shown_row(page) % 2 else "warm")
    page.get_by_role("button", name="Go through them again").click()
    assert shown_row(page) == skipped
    expect(page.locator(".label-choice").first).to_contain_text("cold" if skipped % 2 else "warm")

    step(page, "Set a target")
    expect(page.get_by_text("too few labelled rows")).to_be_visible()
    page.get_by_role("radio", name="Label every row").check()
    rows = download_csv(page)[1:]
    assert [row[1] for row in rows] == ["warm", "cold"] * 6
    assert sorted(row[3] for row in rows) == ["predicted"] + ["reviewed"] * 11


def test_a_wrong_label_is_found_and_corrected(page):
    rows, _ = tickets(600, labelled_every=1)
    rows[100][3:] = ["invoice refund charge price " * 4, "=ship"]
    start(page, "tickets.csv", as_csv([HEADER, *rows]))
    page.get_by_role("button", name="Look for wrong labels").click()
    assert shown_row(page) == 102
    page.keyboard.press("l")
    page.keyboard.type("BILL")
    press(page, "Enter")
    kept = press(page, "k")
    written = download_csv(page)
    assert written[101][4:] == ["'=ship", "billing", "", "reviewed"]
    assert written[kept - 1][5:] == [written[kept - 1][4], "", "reviewed"]


@pytest.mark.firefox
def test_other_rows_are_classified_explained_and_teach_the_model(page, axe):
    start(page, "tickets.csv", as_csv([HEADER, *tickets(600, labelled_every=1)[0]]))
    page.get_by_text("Paste lines instead").click()
    page.get_by_label("One text on each line").fill("<b>box</b>, late parcel\nHacked, virus\nvirus virus hacked virus")
    page.get_by_role("button", name="Label these lines").click()
    expect(page.get_by_text("words in these rows are new to the model")).to_be_visible()
    table = page.get_by_role("table", name="Results")
    texts, labels = table.locator("tbody th"), table.locator("td.label-label")
    expect(texts.first).to_have_text("<b>box</b>, late parcel")
    expect(labels.first).to_have_text("=ship")

    for label in ("billing", "security"):
        texts.nth(1).click()
        settle(page)
        page.get_by_label("Find or add a label").fill(label)
        axe(page)
        page.keyboard.press("Enter")
        expect(labels.nth(1)).to_have_text(label)
    expect(labels).to_have_text(["=ship", "security", "security"])

    page.get_by_label("Search the texts").fill("VIRUS")
    table.get_by_role("button", name="Text", exact=True).click()
    table.get_by_role("button", name="Text", exact=True).click()
    expect(texts).to_have_text(["virus virus hacked virus", "Hacked, virus"])

    step(page, "Set a target")
    page.get_by_label("Other, in %").fill("99,99")
    expect(page.get_by_text("99.99% can’t be reached")).to_be_visible()
    expect(page.get_by_text("1 reviewed row only taught the model")).to_be_visible()

    step(page, "Choose rows")
    upload(page, "Rows to label", "long.csv", as_csv([["Description", "Type"], ["late " * 7000, "a"], ["price", "b"]]))
    expect(page.get_by_text("was put away, with your 2 decisions")).to_be_visible()
    step(page, "Download")
    page.get_by_role("radio", name="Excel").check()
    expect(page.get_by_role("alert").filter(has_text="Cell A2 is over")).to_be_visible()
