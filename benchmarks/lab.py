"""The harness: one browser, and a served scratch folder that holds the built site."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from benchmarks.corpora import Corpus
from benchmarks.documents import Documents
from benchmarks.timing import Run
from tools.browsers import launch
from tools.bundle import bundle
from tools.paths import DIST, PYODIDE
from tools.server import serving

HERE = Path(__file__).parent
IN_PYODIDE = ("__init__.py", "documents.py", "timing.py", "workloads.py")
PATIENCE_MS = 900_000


@dataclass(frozen=True)
class Lab:
    corpora: Sequence[Corpus]
    scale: float  # of the generated inputs
    browser: Browser
    url: str  # of the scratch folder, which has the site in site/ and npm's Pyodide in stock/
    scratch: Path

    @property
    def largest(self) -> Corpus:
        return max(self.corpora, key=lambda corpus: corpus.characters)

    def scaled(self, count: int) -> int:
        return round(count * self.scale)

    def profile(self, **options: Any) -> BrowserContext:
        """A browser profile with nothing stored, whose pages carry the probes of web/probes.ts."""
        context = self.browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=self.scratch / "probes.js")
        return context

    @contextlib.contextmanager
    def blank_page(self, script: str, inputs: Mapping[str, Documents | Path]) -> Iterator[Page]:
        """A new page that has run one of the scripts in web/, and can fetch each input by its name."""
        for name, content in inputs.items():
            (self.scratch / name).write_bytes(content.read_bytes() if isinstance(content, Path) else content.tsv())
        with self.profile() as profile:
            page = profile.new_page()
            page.goto(f"{self.url}blank.html")
            page.evaluate(f"async () => {{ window.script = await import('./{script}.js') }}")
            yield page

    def in_pyodide(self, workload: str, inputs: Mapping[str, Documents | Path], **arguments: Any) -> Run:
        """Run a function of workloads.py in a new interpreter, which starts from the site's runtime and wheel."""
        order = {
            "modules": [(name, (HERE / name).read_text("utf-8")) for name in IN_PYODIDE],
            "inputs": list(inputs),
            "workload": workload,
            "arguments": json.dumps(arguments),
        }
        with self.blank_page("ours", inputs) as page:
            seconds, accuracy, _ = json.loads(page.evaluate("order => script.run(order)", order))
            return Run(seconds, accuracy, page.evaluate("() => probes.heap"))

    def in_javascript(self, package: str, corpus: Corpus) -> Run:
        with self.blank_page("peers", {"train": corpus.train, "test": corpus.test}) as page:
            seconds, predicted = page.evaluate("name => script.trainAndClassify(name)", package)
        return Run(seconds, corpus.test.accuracy(predicted))


@contextlib.contextmanager
def open_lab(corpora: Sequence[Corpus], scale: float) -> Iterator[Lab]:
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        options = ("--format=esm", "--external:node:*", "--external:ws", "--log-override:direct-eval=silent")
        scripts = {
            **bundle(str(HERE / "web/probes.ts")),
            **bundle(str(HERE / "web/ours.ts"), *options),
            **bundle(str(HERE / "web/peers.ts"), *options),
        }
        for name, content in {**scripts, "blank.html": b"<!doctype html>"}.items():
            (scratch / name).write_bytes(content)
        shutil.copytree(DIST, scratch / "site")
        shutil.copytree(PYODIDE, scratch / "stock")
        server = stack.enter_context(serving(scratch))
        browser = stack.enter_context(launch(stack.enter_context(sync_playwright())))
        yield Lab(corpora, scale, browser, server.url, scratch)
