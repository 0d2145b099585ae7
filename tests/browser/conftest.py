"""The built site, served from a sub-path on loopback, in real browsers.

`page` is a fresh visit with the engine ready; `shared_page` is one visit for all the tests of a module, which saves
a start of Python each; `visit` opens pages to order. A test marked `firefox` runs in Firefox as well as in Chromium.
Any console error, uncaught exception or breach of the content security policy fails the test, and so does any request
but a plain GET for one of the site's files: every journey that is tested is also shown to be private.
"""

import contextlib
import functools
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import browsers, site
from tools.paths import NODE_MODULES
from tools.server import serving

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS / 2)

STATIC_FILE = r"assets/[0-9a-f]{12}/[\w.-]+|index\.html|naive-bayes-lab\.html|notices\.txt|service-worker\.js"

# Keeps hold of each worker that the page starts, and makes breaches of the policy console errors in every browser.
INSTRUMENTS = """
window.startedWorkers = [];
window.Worker = class extends Worker {
  constructor(...options) { super(...options); startedWorkers.push(this); }
};
addEventListener("securitypolicyviolation", (e) => console.error(`${e.violatedDirective} blocked ${e.blockedURI}`));
"""


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox"):
        metafunc.parametrize("browser_name", browsers.NAMES)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The site, built from the sources as they are now."""
    folder = tmp_path_factory.mktemp("site") / "dist"
    site.build(folder)
    return folder


@pytest.fixture(scope="session")
def site_url(dist):
    with serving(dist, "/courses/lab/") as server:
        yield server.url


@pytest.fixture(scope="session")
def launch():
    """The browser of a given name, started on first use."""

    @functools.cache
    def launch(name):
        browsers.provide(name)
        return stack.enter_context(browsers.launch(playwright, name))

    with sync_playwright() as playwright, contextlib.ExitStack() as stack:
        yield launch


@pytest.fixture
def browser_name():
    return "chromium"


@contextlib.contextmanager
def visiting(browser, url, ready=True, script="", **options):
    """A page in a profile of its own. `page.errors` collects what went wrong: a test that expects some clears it."""
    defaults = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block", "locale": "en-GB"}
    with browser.new_context(**defaults | options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(INSTRUMENTS + script)
        page = context.new_page()
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        context.on("request", lambda request: _is_private(request, url) or page.errors.append(f"Sent {request}"))
        page.goto(url)
        if ready:
            _wait_for_engine(page)
        yield page


def _is_private(request, page_url):
    # blob: and data: addresses name the page's own memory.
    if request.url.startswith(("blob:", "data:")):
        return True
    root = urljoin(page_url, ".")
    is_static = request.is_navigation_request() or re.fullmatch(STATIC_FILE, request.url.removeprefix(root))
    return request.method == "GET" and request.url.startswith(root) and is_static


def _wait_for_engine(page):
    page.wait_for_function("() => performance.getEntriesByName('engine-ready').length > 0")


@pytest.fixture
def wait_for_engine():
    """`wait_for_engine(page)`, for use after a reload or a visit with `ready=False`."""
    return _wait_for_engine


@pytest.fixture
def visit(launch, browser_name, site_url):
    """`visit(address="", ready=True, script="", **context_options)` opens a page.

    The address is a whole URL, or what follows the site's own, such as a fragment. The script runs before the page's.
    """
    pages = []

    def visit(address="", **options):
        url = address if address.startswith(("http:", "file:")) else site_url + address
        pages.append(stack.enter_context(visiting(launch(browser_name), url, **options)))
        return pages[-1]

    with contextlib.ExitStack() as stack:
        yield visit
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(visit):
    return visit()


@pytest.fixture(scope="module")
def module_page(launch, site_url):
    """The page behind `shared_page`, for module-scoped fixtures that prepare it."""
    with visiting(launch("chromium"), site_url) as page:
        yield page


@pytest.fixture
def shared_page(module_page):
    yield module_page
    errors, module_page.errors = module_page.errors, []
    assert errors == []


@pytest.fixture
def kill_worker():
    """`kill_worker(page)` ends the worker without a word, as a browser short of memory does, and awaits the next."""

    def kill_worker(page):
        count = page.evaluate("() => { startedWorkers.at(-1).terminate(); return startedWorkers.length; }")
        page.wait_for_function("(count) => startedWorkers.length > count", arg=count)

    return kill_worker


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any breach of WCAG 2.2 AA that axe-core finds in the page as it stands, light or dark."""
    source = (NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8")
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "preload": False}

    def axe(page):
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(f"() => {{ {source} }}")
        found = []
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            # Colours in mid-transition would be measured as they are.
            page.evaluate("() => document.getAnimations().forEach((a) => a instanceof CSSTransition && a.finish())")
            for violation in page.evaluate("(options) => axe.run(options)", options)["violations"]:
                found += [f"{scheme}, {node['target']}: {node['failureSummary']}" for node in violation["nodes"]]
        assert not found, "\n".join(found)

    return axe
