"""Starting Python costs more than most tests do, so one worker serves test after test.

An idle page of the lab owns the worker. Each test gets a new tab, opened from that page, in which `new Worker` gives
a stand-in. The stand-in drops the orders that would start Python and passes on the rest, from "open" onwards, and
"open" makes a new session. A reload starts a Python of the tab's own.
"""

import contextlib
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.waiting import settle

# Runs before every page's own script, and does nothing unless its opener has a worker to lend.
BORROW_WORKER = """
if (location.protocol === "http:" && window.opener?.loan?.isOffered) {
  const { loan, startedWorkers: [worker] } = opener;
  loan.isOffered = false;
  window.Worker = class extends EventTarget {
    constructor() {
      super();
      worker.onerror = (event) => this.onerror(event);
      worker.onmessage = ({ data }) => {
        // Whatever comes before "ready" was meant for the last tab.
        this.isReady ||= data.kind === "ready";
        if (!this.isReady) return;
        const event = new MessageEvent("message", { data: structuredClone(data) });
        this.dispatchEvent(event);
        this.onmessage(event);
      };
    }
    postMessage(order, transfer) {
      this.isOpen ||= order.kind === "open";
      if (!this.isOpen) return;
      if (order.kind === "install") loan.hasInstalled = true;
      worker.postMessage(order, transfer);
    }
  };
}
"""

TAKE_BACK = """() => {
  const [worker] = startedWorkers;
  for (const id of worker.unanswered) worker.postMessage({ kind: "cancel", id });
  return loan.hasInstalled;
}"""


class KeptPython:
    def __init__(self, open_owner):
        """`open_owner()` gives a page with Python ready, in a new profile."""
        self.open_owner = open_owner
        self.owner = None

    def _start(self):
        owner = self.open_owner()
        # Reading any file installs chardet, and most tests read one.
        rows = {"name": "rows.tsv", "mimeType": "text/plain", "buffer": b"X\tred\nY\tblue\n"}
        owner.get_by_label("Training data").set_input_files(rows)
        expect(owner.get_by_role("banner")).to_contain_text("rows.tsv")
        settle(owner)
        return owner

    @contextlib.contextmanager
    def tab(self):
        """A blank tab, with nothing stored, that will borrow the worker."""
        owner = self.owner or self._start()
        self.owner = None
        with owner.expect_popup() as opened:
            owner.evaluate("() => { window.loan = { isOffered: true }; open(); }")
        opened.value.errors = owner.errors
        yield opened.value

        for page in owner.context.pages[1:]:
            page.close()
        # The next test must not inherit another library, or a fault.
        if owner.evaluate(TAKE_BACK) or owner.errors:
            owner.context.close()
            return
        everything = {"origin": urljoin(owner.url, "/"), "storageTypes": "all"}
        owner.context.new_cdp_session(owner).send("Storage.clearDataForOrigin", everything)
        self.owner = owner
