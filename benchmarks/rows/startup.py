"""Time and bytes until Python can answer, beside stock Pyodide; then a return visit, and the command's start."""

import gzip
import subprocess
import sys
from urllib.parse import urlsplit

from playwright.sync_api import Page

from benchmarks.files import write_csv
from benchmarks.lab import Lab
from benchmarks.report import Finding, Report, duration, megabytes, times
from benchmarks.timing import MOST_RUNS, Run, best, timed
from benchmarks.visit import open_site, ready_at
from tools.paths import ROOT

STOCK = """<!doctype html><script type="module">
import { loadPyodide } from "./stock/pyodide.mjs";
await loadPyodide();
performance.mark("engine-ready");
</script>"""


def first_visit(lab: Lab, address: str) -> tuple[float, int]:
    """Seconds from navigation to the mark, and the gzipped size of every file that was asked for by then."""
    with lab.profile() as profile:
        page = profile.new_page()
        page.goto(lab.url + address)
        ready = ready_at(page)
        paths = {address, *fetched_before(page, ready)}
    return ready / 1000, sum(len(gzip.compress((lab.scratch / path).read_bytes(), 6)) for path in paths)


def fetched_before(page: Page, time: float) -> list[str]:
    entries = page.evaluate("() => performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
    addresses = [urlsplit(entry["name"]) for entry in entries if entry["startTime"] < time]
    return [address.path[1:] for address in addresses if address.scheme == "http" and address.path != "/favicon.ico"]


def return_visit(lab: Lab) -> float:
    with lab.profile() as profile:
        page = open_site(lab, profile)
        page.evaluate("async () => { await navigator.serviceWorker.ready }")
        page.close()
        return ready_at(open_site(lab, profile)) / 1000


def command(lab: Lab) -> Run:
    write_csv(file := lab.scratch / "ten.csv", lab.largest.train.generated(10))
    line = [sys.executable, "-m", "nbcore", "train", str(file), "-o", str(lab.scratch / "ten.nb.json")]
    return Run(timed(lambda: subprocess.run(line, cwd=ROOT, check=True, capture_output=True))[0])


def measure(lab: Lab) -> Report:
    (lab.scratch / "stock.html").write_text(STOCK)
    visits = [(first_visit(lab, "site/index.html"), first_visit(lab, "stock.html")) for _ in range(MOST_RUNS)]
    (ours, our_bytes), (stock, stock_bytes) = map(min, zip(*visits, strict=True))
    return Report(
        "Start-up",
        ["Work", "Time", "Gzipped"],
        [
            ["First visit, to `engine-ready`", duration(ours), megabytes(our_bytes, 2)],
            ["Stock `loadPyodide()` alone", duration(stock), megabytes(stock_bytes, 2)],
            ["Return visit", duration(return_visit(lab)), ""],
            ["`nbcore train` on ten rows, native", duration(best(lambda: command(lab)).seconds), ""],
        ],
        [
            Finding(
                "First visit to `engine-ready`", "stock `loadPyodide()`", "2x", times(stock / ours), stock >= 2 * ours
            ),
            Finding(
                "Bytes before `engine-ready`, gzipped",
                f"stock Pyodide's {megabytes(stock_bytes, 2)}",
                "no more",
                megabytes(our_bytes, 2),
                our_bytes <= stock_bytes,
            ),
        ],
    )
