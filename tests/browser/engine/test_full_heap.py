"""Pyodide misreads addresses above 2 GiB. However much Python asks for, what goes in and out must be right."""

from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from tools.archives import zipped
from tools.bundle import bundle

CONTENT = Random(0).randbytes(3_000_000)

# Takes 2.4 GB in blocks of 1 MB, or as much of it as Python is given.
FILL = """
blocks = []
try:
    while len(blocks) < 2400:
        blocks.append(bytes(1_000_000))
except MemoryError:
    pass
blocks.sort(key=id)
"""


def put(page, file, content):
    page.evaluate("(file) => lab.put(file)", [file, b64encode(content).decode()])


def run(page, code):
    return page.evaluate("(code) => lab.run(code)", code)


def ask(page, view, **params):
    return page.evaluate("(request) => lab.ask(request)", {"view": view, "params": params})


def is_unpacked_whole(page, file):
    reply = ask(page, "save.unpack", file=file, name="1")
    assert list(reply) == ["download"], reply
    download = b64decode(reply["download"])
    return sha256(download).digest() == sha256(CONTENT).digest()


@pytest.fixture(scope="module")
def crowded(launch, site_url, facts):
    """Only the top 200 MB of the heap are free. If the heap can pass 2 GiB, they all lie above that."""
    options = ("--format=esm", "--external:node:*", "--external:ws", "--log-override:direct-eval=silent")
    script = bundle(str(Path(__file__).with_name("full_heap.mjs")), *options)["full_heap.js"]
    with launch("chromium").new_context() as context:
        page = context.new_page()
        # A file of the site's that has no security policy.
        page.goto(site_url + facts["notices"])
        page.add_script_tag(content=script.decode(), type="module")
        page.wait_for_function("() => window.lab")
        page.evaluate("(facts) => lab.start(facts)", facts)
        put(page, "early", zipped({"files/1": CONTENT}))
        put(page, "huge", zipped({"files/1": bytes(220_000_000)}))
        while module := ask(page, "save.unpack", file="early", name="1").get("needs"):
            page.evaluate("(module) => lab.install(module)", module)
        run(page, FILL + "del blocks[-200:]")
        assert run(page, "id(bytes(3_000_000))") > 1.8e9
        yield page


def test_a_download_has_the_right_bytes(crowded):
    assert is_unpacked_whole(crowded, "early")


def test_a_file_arrives_whole(crowded):
    put(crowded, "late", zipped({"files/1": CONTENT}))
    assert is_unpacked_whole(crowded, "late")


def test_a_long_request_and_its_reply_keep_their_text(crowded):
    label = "x" * 1_500_000
    training = {"name": "rows", "parts": [{"rows": [[label, "red"], ["other", "blue"]]}], "edits": []}
    reply = ask(crowded, "classify.text", work={"training": training}, text="red")
    assert reply["result"]["label"].count("x") == len(label)


def test_wheels_can_still_be_installed_and_used(crowded, facts):
    for package in facts["packages"]:
        crowded.evaluate("(module) => lab.install(module)", package["module"])
    run(crowded, Path(__file__).with_name("use_the_wheels.py").read_text(encoding="utf-8") + "use([])")


def test_work_that_does_not_fit_is_refused_and_the_session_goes_on(crowded):
    run(crowded, "more = bytes(120_000_000)")
    reply = ask(crowded, "save.unpack", file="huge", name="1")
    run(crowded, "del more")
    assert "needs more memory" in reply.get("error", "")
    assert is_unpacked_whole(crowded, "early")
