"""The Quality screen shows the figures that the API gives."""

import csv
import random

import pytest
from playwright.sync_api import expect

import nbcore
from tests.browser.waiting import settle


def rows_of(classes, count, seed=0):
    chance = random.Random(seed)
    labels = [classes[row % len(classes)] for row in range(count)]

    def word(label):
        return f"w{classes.index(label if chance.random() < 0.45 else chance.choice(classes))}x{chance.randrange(4)}"

    return [" ".join(word(label) for _ in range(5)) for label in labels], labels


AWKWARD = ["<b>hi</b>", "=1+1", "__proto__", "constructor"]
TRAINING, TEST = rows_of(AWKWARD, 240), rows_of(AWKWARD, 80, seed=1)


def as_file(name, rows):
    content = "".join(f"{label}\t{text}\n" for text, label in zip(*rows, strict=True))
    return {"name": name, "mimeType": "text/plain", "buffer": content.encode()}


def train(page, rows, name="rows.tsv"):
    page.get_by_label("Training data").set_input_files(as_file(name, rows))
    expect(page.get_by_text(f"5-fold cross-validation of {name}")).to_be_visible()


def to_quality(page):
    page.get_by_role("link", name="See its mistakes").click()
    expect(page.get_by_role("table", name="Confusion matrix")).to_be_visible()


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def expect_figures(page, result):
    settle(page)
    rows = page.get_by_role("table", name="Per-class metrics").locator("tbody tr")
    expect(rows.get_by_role("rowheader")).to_have_text(list(result.classes))
    for at, each in enumerate(result.classes.values()):
        shown = [float(text) for text in rows.nth(at).get_by_role("button").all_inner_texts()]
        assert shown == pytest.approx([each.precision, each.recall, each.f], abs=0.00051)


@pytest.fixture
def quality(page):
    train(page, TRAINING)
    to_quality(page)
    return page


def test_try_shows_the_figures_and_a_confidence(page):
    result = nbcore.evaluate(*TRAINING)
    train(page, TRAINING)
    expect_figures(page, result)
    page.get_by_label("Text to classify").fill("w0x1 w0x2 w1x1")
    confidence = result.model.classify("w0x1 w0x2 w1x1").confidence
    expect(page.get_by_text("Calibrated confidence:")).to_contain_text(f"{confidence:.0%}")


def test_a_handful_of_rows_is_too_few(page):
    train(page, (["red", "red rose", "blue", "blue sky"], list("XXYY")), "few.tsv")
    page.get_by_label("Text to classify").fill("red")
    expect(page.get_by_text("Too few to judge by")).to_be_visible()
    expect(page.get_by_text("can’t be calibrated: too few rows")).to_be_visible()


def test_a_figure_opens_to_its_fraction(quality):
    each = nbcore.evaluate(*TRAINING).classes["__proto__"]
    table = quality.get_by_role("table", name="Per-class metrics")
    table.get_by_role("row", name="__proto__").get_by_role("button").first.click()
    expect(table.locator("mfrac > *")).to_have_text([str(each.hits), str(each.predicted)])
    expect(quality.locator(".scores > div", has_text="Training-set score")).to_contain_text("/ 240 rows")


def test_a_cell_lists_its_texts_and_a_text_is_explained_by_the_model_that_held_it_out(quality, axe):
    result = nbcore.evaluate(*TRAINING)
    rows = result.confusion["<b>hi</b>", "=1+1"]
    quality.get_by_role("table", name="Confusion matrix").get_by_role(
        "button", name="<b>hi</b> predicted as =1+1"
    ).click()
    dialog = quality.get_by_role("dialog")
    expect(dialog.get_by_role("listitem")).to_have_count(min(rows, 10))
    text = dialog.locator(".tested-text").first.inner_text()
    dialog.locator(".tested-text").first.click()
    prediction = result.held_out.predictions[result.held_out.rows.index(TRAINING[0].index(text))]
    expect(dialog.get_by_role("row", name="=1+1")).to_contain_text(f"{prediction.posterior['=1+1']:.4f}")
    axe(quality)
    quality.keyboard.press("Escape")
    quality.get_by_role("button", name="Most confident mistakes").click()
    expect(dialog).to_contain_text(f"{result.rows - result.correct} texts")


def test_every_chart_draws(quality, axe):
    result = nbcore.evaluate(*TRAINING)
    unfold(quality, "Can its confidence be trusted?")
    expect(quality.get_by_text("The posterior is off by")).to_contain_text(f"{result.calibration_error:.3f}")
    unfold(quality, "Charts")
    expect(quality.get_by_role("img", name="Precision against recall").locator("circle")).to_have_count(4)
    for name in ("learning", "smoothing", "vocabulary"):
        quality.get_by_role("radio", name=name).check()
        dots = quality.get_by_role("img", name=name).locator("circle:not(.curve-now)")
        expect(dots).to_have_count(len(result.curve(name)))
    axe(quality)


def test_many_classes_fit_a_phone(page, axe):
    rows = rows_of([f"a_rather_long_class_name_{number}" for number in range(205)], 1025)
    train(page, rows, "many.tsv")
    to_quality(page)
    page.get_by_label("One class, and those most confused").select_option("a_rather_long_class_name_7")
    matrix = page.get_by_role("table", name="Confusion matrix")
    expect(matrix.get_by_role("rowheader").first).to_have_text("a_rather_long_class_name_7")
    page.get_by_role("button", name="Show all 205 classes").click()
    expect(page.get_by_role("table", name="Per-class metrics").locator("tbody tr")).to_have_count(205)
    page.get_by_role("button", name="Show fewer").click()
    page.locator(".overview-cell").last.click()
    expect(page.get_by_role("dialog").get_by_role("listitem").first).to_be_visible()
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 360, "height": 740})
    settle(page)
    page.wait_for_function("() => document.documentElement.scrollWidth <= 360")
    axe(page)


def test_other_methods_are_pinned_compared_and_exported(page):
    def expect_and_pin(pinned, **method):
        result = nbcore.evaluate(*TRAINING, **method)
        expect(page.locator(".quality-verdict")).to_contain_text(
            f"Tested by {'the ' * ('test' in method)}{result.tested_on}"
        )
        expect_figures(page, result)
        page.get_by_role("button", name="Pin this run").click()
        expect(page.get_by_role("list", name="Pinned runs").get_by_role("listitem")).to_have_count(pinned)
        return result

    train(page, TRAINING)
    to_quality(page)
    in_folds = expect_and_pin(1)
    unfold(page, "Test it another way")
    page.get_by_role("radio", name="Leave one out").check()
    one_by_one = expect_and_pin(2, leave_one_out=True)
    expect(page.get_by_text("McNemar").locator("..")).to_contain_text(in_folds.compare(one_by_one).verdict[:25])

    page.get_by_role("radio", name="Hold-out").check()
    page.get_by_label("Percent held out").focus()
    for key in ("ControlOrMeta+a", "4", "0", "Tab", "ControlOrMeta+a", "3", "Tab"):
        page.keyboard.press(key)
    expect_and_pin(3, hold_out=0.4, seed=3)
    expect(page.get_by_text("can't be paired")).to_be_visible()

    page.get_by_role("radio", name="Test file").check()
    page.get_by_label("Test data").set_input_files(as_file("other.tsv", TEST))
    on_test = expect_and_pin(4, test=TEST)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    runs = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [float(runs[at]["accuracy"]) for at in (0, 3)] == pytest.approx(
        [in_folds.accuracy, on_test.accuracy], abs=1e-6
    )


@pytest.mark.parametrize("way_back", ["Back", "Undo"])
def test_the_number_of_folds_follows_the_work(quality, way_back):
    unfold(quality, "Test it another way")
    folds = quality.get_by_label("Number of folds")
    folds.fill("10")
    folds.press("Tab")
    expect(quality.locator(".quality-verdict")).to_contain_text("10-fold")
    if way_back == "Back":
        quality.go_back()
    else:
        quality.get_by_role("button", name="Undo", exact=True).click()
    expect(quality.locator(".quality-verdict")).to_contain_text("5-fold")
    expect(folds).to_have_value("5")


def test_figures_for_searched_settings_say_that_these_rows_chose_them(page):
    texts = [f"{order} {row}" for row in range(60) for order in ("dog bites man", "man bites dog")]
    train(page, (texts, ["X", "Y"] * 60))
    to_quality(page)
    page.get_by_role("button", name="Find better settings").click()
    page.get_by_role("button", name="Use these settings").click()
    expect(page.locator(".quality-verdict")).to_contain_text("The search chose these settings")
