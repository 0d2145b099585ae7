"""A seeded walk over the page's actions: each is one step of the history, and the end reopens equal."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_data import DRAGGED
from tests.browser.test_remember import expect_kept, switch
from tests.browser.test_save import choose, download, press, saved_project
from tests.browser.waiting import follow, settle, wait_for_engine

# Keystrokes join one step until there is a pause, so the walk says when time passes.
HOLD_CLOCK = "() => { window.now = (window.now ?? performance.now()) + 5000; performance.now = () => now; }"


class Walk:
    def __init__(self, page, seed, kill_worker):
        self.page, self.draw, self.kill_worker = page, random.Random(seed), kill_worker

    def word(self):
        return f"w{self.draw.randrange(1000)}"

    def rows(self):
        """Only the order of two words tells the classes apart, so a search finds better settings."""
        pairs = [("dog bites", "old"), ("bites dog", "news")] * 20 + [("dog bites", "")] * 4
        return "text,label\n" + "".join(f"{self.word()} {pair} {self.word()},{label}\n" for pair, label in pairs)

    def on(self, tab):
        self.page.get_by_role("banner").get_by_role("link", name=tab, exact=True).click()
        settle(self.page)

    def press_any(self, name):
        """Presses one of the buttons whose names match, if the work as it stands offers any."""
        settle(self.page)
        if found := self.page.get_by_role("button", name=re.compile(name), disabled=False).all():
            self.draw.choice(found).click()
        return bool(found)

    def step(self, name):
        self.on("Label")
        self.page.get_by_role("navigation", name="Steps").get_by_role("button", name=name).click()
        settle(self.page)

    def bring(self, slot, content):
        file = {"name": f"{self.word()}.csv", "mimeType": "text/csv", "buffer": content.encode()}
        self.page.get_by_label(slot).set_input_files(file)
        self.press_any("Learn from it alone")

    def load(self):
        self.on("Try")
        self.bring("Training data", self.rows())

    def load_test_file(self):
        self.on("Try")
        self.bring("Test data", self.rows())

    def load_batch(self):
        self.step("Choose rows")
        self.bring("Rows to label", "text\n" + "".join(f"{self.word()} bites\n" for _ in range(4)))

    def drop(self):
        dropped = self.page.evaluate_handle(DRAGGED, [self.rows(), f"{self.word()}.csv"])
        self.page.get_by_role("heading", level=1).dispatch_event("drop", {"dataTransfer": dropped})
        self.press_any("^(Test on it|Classify it|Add it) .*\\.$")

    def refuse(self):
        self.on("Try")
        self.bring("Training data", self.draw.choice(["", "%PDF-1.7\n"]))
        expect(self.page.get_by_role("alert")).to_be_visible()

    def type(self):
        self.on("Try")
        self.page.get_by_label("Text to classify").fill(f"{self.word()} dog")

    def edit(self):
        self.on("Data")
        self.press_any("^Remove row")

    def rename(self):
        self.on("Data")
        if self.press_any("^Change (old|news)$"):
            self.page.get_by_label("New name").fill(self.word())
            press(self.page, "Rename")

    def review(self):
        self.step("Review")
        if choices := self.page.locator(".label-choice").all():
            self.draw.choice(choices).click()

    def search(self):
        self.on("Quality")
        self.press_any("^(Find better settings|Search again)$")
        self.press_any("^Use these settings$")

    def link(self):
        rows = "".join(f"&row={label}%09{self.word()}" for label in ["old", "news"] * 3)
        follow(self.page, f"set.smoothing={self.draw.randrange(2, 99)}" + self.draw.choice(["", rows]))

    def restart(self):
        self.kill_worker(self.page)


CHANGES = ["load", "load_test_file", "load_batch", "drop", "type", "edit", "rename", "review", "search", "link"]
HARMLESS = ["refuse", "restart"]


def state_of(page):
    """The work with its files, and the model that Python makes of it."""
    settle(page)
    return saved_project(page), download(page, "Download the model", "Model").path().read_bytes()


@pytest.mark.parametrize("seed", [0, 1])
def test_every_step_is_undone_and_redone_and_the_end_reopens_equal(page, visit, kill_worker, seed):
    walk = Walk(page, seed, kill_worker)
    switch(page, True)
    actions = [*CHANGES, *HARMLESS, "review", "review", "edit", "load_batch"]
    walk.draw.shuffle(actions)
    states, effective = [state_of(page)], set()
    for action in ["load", *actions]:
        page.evaluate(HOLD_CLOCK)
        getattr(walk, action)()
        if (state := state_of(page)) != states[-1]:
            states.append(state)
            effective.add(action)
    assert effective == set(CHANGES)

    for button, expected in [("Undo", states[-2::-1]), ("Redo", states[1:])]:
        for state in expected:
            press(page, button)
            assert state_of(page) == state
        expect(page.get_by_role("button", name=button, exact=True)).to_be_disabled()

    other = visit()
    choose(other, download(page, "Download the project").path().read_bytes(), "walk.nbproject")
    expect(other.get_by_text("Opened the project")).to_be_visible()
    assert state_of(other) == states[-1]

    expect_kept(page)
    page.reload()
    wait_for_engine(page)
    assert state_of(page) == states[-1]
