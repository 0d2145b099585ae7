"""The worker keeps the files that the present work names, and the page those that Undo and Redo can reach."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import settle

# Follows which files the worker holds, and the page's copies of them. A worker that `isMuted` is not heard.
WATCH_FILES = """
window.Worker = class extends Worker {
  sizes = new Map();
  sent = [];
  set onmessage(hear) {
    super.onmessage = (event) => this.isMuted || hear(event);
  }
  postMessage(order, transfer) {
    if (order.kind === "put") this.sizes.set(order.file, order.content.byteLength);
    if (order.kind === "put") this.sent.push(order.content.byteLength);
    if (order.kind === "drop") this.sizes.delete(order.file);
    super.postMessage(order, transfer);
  }
};
window.copies = [];
const { blob } = Response.prototype;
Response.prototype.blob = async function () {
  const copy = await blob.call(this);
  copies.push(new WeakRef(copy));
  return copy;
};
"""

WATCH_HEAP = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    globalThis.memory = this;
    return grow.call(this, pages);
  };
}"""


def rows(number, padding=0):
    """A file whose classes, and size, tell it from the others."""
    pair = f"zoology{number},okapi{' ' * padding} grazes\nmusic{number},oboe{' ' * padding} plays\n"
    content = "label,text\n" + pair * (100 + number)
    return {"name": f"rows{number}.csv", "mimeType": "text/csv", "buffer": content.encode()}


def size(number):
    return len(rows(number)["buffer"])


def shows_model(page, number):
    expect(page.get_by_role("table", name="Per-class metrics")).to_contain_text(f"zoology{number}")
    settle(page)


def train(page, number, padding=0):
    page.get_by_label("Training data", exact=True).set_input_files(rows(number, padding))
    shows_model(page, number)


def press(page, name):
    page.get_by_role("banner").get_by_role("button", name=name, exact=True).click()


def in_worker(page):
    settle(page)
    return page.evaluate("() => [...startedWorkers.at(-1).sizes.values()]")


def in_page(page):
    page.request_gc()
    return page.evaluate("() => copies.map((copy) => copy.deref()?.size)")


@pytest.fixture
def page(visit):
    return visit(script=WATCH_FILES)


def test_the_heap_levels_off_and_undo_still_reaches_the_first_file(page):
    worker = page.workers[0]
    worker.evaluate(WATCH_HEAP)
    heaps = []
    for number in range(11):
        train(page, number, padding=30_000)
        heaps.append(worker.evaluate("() => globalThis.memory?.buffer.byteLength"))
    # Seven more files of 6 MB, each of which takes twice that once it is read.
    assert heaps[-1] - heaps[3] < 20e6, heaps
    for _ in range(10):
        press(page, "Undo")
    shows_model(page, 0)
    assert in_worker(page) == [len(rows(0, padding=30_000)["buffer"])]


def test_undo_redo_and_a_new_worker_are_sent_only_the_file_in_use(page, kill_worker):
    train(page, 1)
    train(page, 2)
    assert in_worker(page) == [size(2)]
    press(page, "Undo")
    shows_model(page, 1)
    assert in_worker(page) == [size(1)]
    kill_worker(page)
    press(page, "Redo")
    shows_model(page, 2)
    page.get_by_role("textbox", name="Text to classify").press_sequentially("okapi")
    assert in_worker(page) == [size(2)]
    assert page.evaluate("() => startedWorkers.at(-1).sent") == [size(2)]


def test_the_page_lets_go_of_a_file_once_redo_cannot_reach_it(page):
    train(page, 1)
    train(page, 2)
    press(page, "Undo")
    shows_model(page, 1)
    assert size(2) in in_page(page)
    train(page, 3)
    assert {size(1), size(2), size(3)} & set(in_page(page)) == {size(1), size(3)}


def test_a_download_under_way_outlives_its_file_and_its_worker(page, kill_worker):
    train(page, 1)
    train(page, 2)
    press(page, "Save")
    page.get_by_role("dialog").locator("summary", has_text=re.compile("^Model")).click()
    settle(page)
    page.evaluate("() => { startedWorkers.at(-1).isMuted = true }")
    page.get_by_role("button", name="Download the model").click()
    page.keyboard.press("Escape")
    press(page, "Undo")
    page.get_by_role("textbox", name="Text to classify").fill("this ends what Redo could reach")
    with page.expect_download() as started:
        kill_worker(page)
    assert b"zoology2" in started.value.path().read_bytes()
    assert in_worker(page) == [size(1)]
