"""Nothing of the user's leaves the machine, and the browser would not let it."""

import re

import pytest
from playwright.sync_api import expect

from tools.server import Files, serving


def recording(log):
    class Handler(Files):
        def parse_request(self):
            understood = super().parse_request()
            log.append((self.command, self.path, str(self.headers)))
            return understood

    return Handler


def test_the_server_hears_only_of_its_own_files(visit, dist, journey, workbook_file):
    """The fixtures watch what the browser sends, to any host, in every test. This looks from the other end."""
    received = []
    with serving(dist, "/lab/", recording(received)) as server:
        page = visit(server.url, service_workers="allow")
        journey(page, workbook_file)
        for tab in ("Data", "Quality", "Label", "Learn"):
            page.get_by_role("navigation", name="Screens").get_by_role("link", name=tab).click()
            expect(page).to_have_title(re.compile(tab))
        page.wait_for_function("() => navigator.serviceWorker.controller")

    files = {"", *(path.relative_to(dist).as_posix() for path in dist.rglob("*") if path.is_file())}
    assert any("calamine" in path for _, path, _ in received)
    assert {(method, path) for method, path, _ in received} <= {("GET", "/lab/" + file) for file in files}
    assert not any(word in headers for _, _, headers in received for word in ("okapi", "zoology", "Content-Length"))


def test_the_fixtures_would_notice_a_request_from_the_worker(page, site_url):
    [worker] = page.workers
    with page.context.expect_event("requestfinished", lambda request: "okapi" in request.url):
        worker.evaluate("(url) => fetch(url).then((response) => response.text())", site_url + "index.html?okapi")
    assert "okapi" in page.errors.pop()


@pytest.mark.parametrize("form", ["site", "single file"])
def test_the_policy_keeps_the_page_and_its_worker_from_another_server(visit, dist, facts, tmp_path, form):
    reach = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'stopped')"
    received = []
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">A page with no policy')
    with serving(tmp_path) as unguarded, serving(tmp_path, handler=recording(received)) as other:
        page = visit("" if form == "site" else (dist / facts["singleFile"]).as_uri())
        [worker] = page.workers
        assert [page.evaluate(reach, other.url), worker.evaluate(reach, other.url)] == ["stopped", "stopped"]
        assert received == []
        page.close()  # first, because the browser reports the breaches in its own time
        page.errors.clear()

        control = visit(unguarded.url, ready=False)
        assert control.evaluate(reach, other.url) == "reached"
        assert len(received) == 1
        assert other.url in control.errors.pop()
