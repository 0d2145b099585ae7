"""A test that borrows the kept Python finds nothing of the test before it."""

from playwright.sync_api import expect

from tests.browser.waiting import wait_for_engine

STORED = "async () => localStorage.length + (await indexedDB.databases()).length"


def test_the_next_tab_has_the_same_worker_but_a_new_session_and_empty_storage(kept_python, site_url):
    workers = []
    for labels in (["A", "B"], ["C", "D"]):
        with kept_python.tab() as page:
            page.goto(site_url)
            wait_for_engine(page)
            assert page.evaluate(STORED) == 0
            # Both files get the same name and id, so an old session would answer from its cache.
            content = "".join(f"{label}\tsome words\n" for label in labels).encode()
            page.get_by_label("Training data").set_input_files(
                {"name": "same.tsv", "mimeType": "text/plain", "buffer": content}
            )
            expect(page.get_by_role("table", name="Posterior").get_by_role("rowheader")).to_have_text(labels)
            page.get_by_role("button", name="Save", exact=True).click()
            page.get_by_role("switch", name="Remember on this device").check()
            expect(page.get_by_role("dialog")).to_contain_text("Your work is kept")
            assert (page.evaluate(STORED), page.workers, page.errors) == (2, [], [])
            workers += page.opener().workers
    assert workers[0] is workers[1]


def test_an_error_in_the_borrowed_worker_reaches_the_test(page):
    [worker] = page.opener().workers
    with page.context.expect_console_message():
        worker.evaluate("() => console.error('a fault')")
    assert page.errors.pop() == "a fault"
