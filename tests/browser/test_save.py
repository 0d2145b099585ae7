import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import nbcore
from tests.browser.waiting import follow, settle, wait_for_engine

FROZEN = Path(__file__).parents[1] / "stored" / "frozen"
ROWS = b"text,label\r\ndog bites man,old\r\nman bites dog,news\r\ncat naps,old\r\nfish flies,\r\npig sings,\r\n"
STORED = "async () => [...Object.keys(localStorage), ...(await indexedDB.databases()).map(({ name }) => name)]"
# Notes what is written, and fails on demand as a full store does.
WATCH_WRITES = """
window.writes = [];
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (value, key) {
  if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
  this.transaction.addEventListener("complete", () => writes.push(this.name));
  if (window.version && value.project) value.project.version = version;
  return put.call(this, value, key);
};
"""
WATCH_BLOBS = """() => {
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => create((window.offered = blob));
}"""
NOT_KEPT = "This work is not being remembered."


def choose(page, content, name):
    page.get_by_role("link", name="Try", exact=True).click()
    page.get_by_label("Training data").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def load_rows(page):
    choose(page, ROWS, "headlines.csv")
    expect(page.locator(".data-name")).to_have_text("headlines.csv")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def download(page, button, fold=None):
    press(page, "Save")
    if fold:
        page.get_by_role("dialog").locator("summary", has_text=re.compile(f"^{fold}")).click()
    with page.expect_download() as started:
        press(page, button)
    press(page, "Close")
    return started.value


def saved_project(page):
    """Taken from the blob that is offered, because Playwright reports no download from a stock Firefox."""
    page.evaluate(WATCH_BLOBS)
    press(page, "Save")
    press(page, "Download the project")
    expect(page.get_by_text("It is with your downloads")).to_be_visible()
    press(page, "Close")
    content = page.evaluate("async () => [...new Uint8Array(await offered.arrayBuffer())]")
    with zipfile.ZipFile(io.BytesIO(bytes(content))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(members.pop("nbcore-project.json")), members


def review(page, waiting):
    page.get_by_role("link", name="Label", exact=True).click()
    page.get_by_role("navigation", name="Steps").get_by_role("button", name="Review").click()
    expect(page.get_by_text(f"Needs a label ({waiting})")).to_be_visible()


def decide(page, waiting):
    page.locator(".label-review [aria-keyshortcuts='1']:not([aria-busy=true] *)").click()
    expect(page.get_by_text(f"Needs a label ({waiting})")).to_be_visible()


def warns_on_leaving(page):
    settle(page)
    return page.evaluate("() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def switch(page, on):
    press(page, "Save")
    page.get_by_role("switch", name="Remember on this device").set_checked(on)
    if on:
        expect(page.get_by_text("Your work is kept in this browser")).to_be_visible()
    press(page, "Close")


def posterior(page):
    return page.get_by_role("table", name="Posterior")


def test_a_model_keeps_its_settings_and_its_posteriors(visit):
    page = visit("#set.ngrams=1-2")
    load_rows(page)
    page.get_by_label("Text to classify").fill("man bites")
    file = download(page, "Download the model", "Model")
    assert file.suggested_filename == "headlines.nb.json"
    expected = nbcore.train(["dog bites man", "man bites dog", "cat naps"], ["old", "news", "old"], ngrams="1-2")
    assert file.path().read_bytes() == expected.to_bytes()
    settle(page)
    with_pairs = posterior(page).inner_text()

    follow(page, "set.variant=bernoulli")
    expect(posterior(page)).not_to_have_text(with_pairs, use_inner_text=True)
    choose(page, file.path().read_bytes(), "renamed.json")
    expect(page.get_by_text("Using the model renamed.json")).to_be_visible()
    expect(posterior(page)).to_have_text(with_pairs, use_inner_text=True)


@pytest.mark.firefox
def test_a_project_comes_back_whole_and_asks_before_replacing_unsaved_work(page):
    load_rows(page)
    assert not warns_on_leaving(page)
    review(page, 2)
    decide(page, 1)
    assert warns_on_leaving(page)
    frozen = (FROZEN / "colours-1.nbproject").read_bytes()
    choose(page, frozen, "colours.nbproject")
    press(page, "Cancel")
    project, files = saved_project(page)
    assert (len(project["training"]["edits"]), files) == (1, {"files/1": ROWS})
    assert not warns_on_leaving(page)

    choose(page, frozen, "colours.nbproject")
    expect(posterior(page)).to_contain_text("0.8333")
    with zipfile.ZipFile(FROZEN / "colours-1.nbproject") as archive:
        expected = json.loads(archive.read("nbcore-project.json"))
        assert saved_project(page) == (expected, {name: archive.read(name) for name in archive.namelist()[1:]})
    assert page.evaluate(STORED) == []


def test_bad_files_change_nothing(page):
    load_rows(page)
    before = saved_project(page)
    model, project = (FROZEN / "counts-1.nb.json").read_bytes(), (FROZEN / "colours-1.nbproject").read_bytes()
    for content, message in [
        (model.replace(b'"version": 1', b'"version": 99'), "comes from a newer version"),
        (model[:50] + b"[" * 200_000, "This model file is damaged"),
        (project[:-30], "This project file is damaged"),
        (project.replace(b"files/3", b"files/9"), "one of its files is missing"),
    ]:
        choose(page, content, "saved")
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert saved_project(page) == before


def test_the_dialog_offers_the_wheel_the_program_and_the_offline_copy(page, dist, axe):
    load_rows(page)
    for button, fold in [("Download the wheel", "Python"), ("Download the lab", "Offline copy")]:
        file = download(page, button, fold)
        assert file.path().read_bytes() in [each.read_bytes() for each in dist.rglob(file.suggested_filename)]
    press(page, "Save")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("button")).to_have_text(["Close", "Download the project"])
    settle(page)
    for summary in reversed(dialog.locator("summary").all()):
        summary.click()
    expect(dialog).to_contain_text("nbcore.read('headlines.csv')")
    expect(dialog).to_contain_text("It holds words from your data")
    axe(page)
    dialog.get_by_label("Project or model file").set_input_files(FROZEN / "tables-1.nb.json")
    expect(page.get_by_text("Using the model tables-1.nb.json")).to_be_visible()
    expect(dialog).to_be_hidden()


@pytest.mark.firefox
def test_remembered_work_outlasts_a_visit_until_it_is_forgotten(visit, site_url):
    page = visit("#set.smoothing=0.25", script=WATCH_WRITES)
    load_rows(page)
    page.get_by_label("Text to classify").fill("my own words")
    review(page, 2)
    press(page, "Remember on this device")
    page.wait_for_function("() => writes.length === 2")
    decide(page, 1)
    page.wait_for_function("() => writes.length === 3")
    assert page.evaluate("() => writes") == ["files", "work", "work"]
    assert not warns_on_leaving(page)
    before = saved_project(page)

    page.goto(site_url)
    expect(page.locator(".data-name")).to_have_text("headlines.csv")
    assert saved_project(page) == before
    assert page.evaluate("() => writes") == []

    press(page, "Save")
    page.locator("summary", has_text="Forget everything").click()
    press(page, "Forget everything")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Sort text with Naive Bayes")
    wait_for_engine(page)
    assert page.evaluate(STORED) == []


def test_work_that_is_not_being_remembered_says_so_and_overwrites_nothing(visit, site_url):
    page = visit(script=WATCH_WRITES)
    load_rows(page)
    switch(page, True)
    review(page, 2)

    page.evaluate("() => { window.isFull = true }")
    decide(page, 1)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    assert warns_on_leaving(page)
    page.evaluate("() => { window.isFull = false }")
    decide(page, 0)
    expect(page.get_by_text(NOT_KEPT)).to_be_hidden()

    choose(page, b"a\tx\nb\ty\n", "other.tsv")
    page.get_by_role("button", name="Learn from it alone").click()
    expect(page.get_by_role("alert")).to_contain_text("This device still holds headlines.csv")
    press(page, "Bring that back")
    expect(page.get_by_text(NOT_KEPT)).to_be_hidden()

    other = page.context.new_page()
    other.goto(site_url)
    expect(other.locator(".data-name")).to_have_text("headlines.csv")
    other.get_by_label("Text to classify").fill("from the second tab")
    other.wait_for_function("() => writes.length > 0")
    page.get_by_label("Text to classify").fill("from the first")
    expect(page.get_by_role("alert")).to_contain_text("Another tab has stored its work")
    page.evaluate("() => { window.version = 3 }")
    press(page, "Remember this instead")
    expect(page.get_by_text(NOT_KEPT)).to_be_hidden()

    other.reload()
    expect(other.get_by_role("alert")).to_contain_text("comes from a newer version")
    expect(posterior(other)).to_be_visible()
    settle(other)
    assert other.evaluate("() => writes") == []
    switch(other, False)
    expect(page.get_by_role("alert")).to_contain_text("switched off in another tab")
    page.wait_for_function("() => localStorage.length === 0")
    assert page.evaluate(STORED) == []


def test_the_program_for_an_example_runs_on_the_file_that_comes_with_it(page, tmp_path, monkeypatch, capsys):
    press(page, "Save")
    page.locator("summary", has_text="the same model in code").click()
    settle(page)
    program = page.get_by_role("dialog").locator("pre").inner_text()
    with page.expect_download() as started:
        page.get_by_role("button", name=re.compile(r"Download \S+\.")).click()
    started.value.save_as(tmp_path / started.value.suggested_filename)
    monkeypatch.chdir(tmp_path)
    exec(program, {})
    assert capsys.readouterr().out.startswith("Accuracy 0.")


def test_a_blocked_store_is_reported(visit):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
    page = visit(ready=False, script=blocked)
    press(page, "Save")
    page.get_by_role("switch").click()
    expect(page.get_by_role("alert")).to_contain_text("does not let this page store it")
    expect(page.get_by_role("switch")).not_to_be_checked()
