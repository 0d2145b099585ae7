"""Waiting for the page. `expect` retries; a plain read, or a check that something is absent, must `settle` first."""

# Runs before the page's own script. It keeps hold of each worker, and of the requests that it has yet to answer.
WATCH_WORKERS = """
window.startedWorkers = [];
window.Worker = class extends Worker {
  unanswered = new Set();
  constructor(...options) {
    super(...options);
    startedWorkers.push(this);
    this.addEventListener("message", ({ data: { id, reply } }) => {
      if (reply && !reply.progress && !reply.needs) this.unanswered.delete(id);
    });
  }
  postMessage(order, transfer) {
    if (order.kind === "start") this.unanswered.add(order.id);
    if (order.kind === "cancel") this.unanswered.delete(order.id);
    super.postMessage(order, transfer);
  }
};
"""

# Asked on each frame. One quiet frame is too few, because Preact runs effects only after it has painted.
IS_SETTLED = """(quiet) => {
  const isBusy = startedWorkers.at(-1)?.unanswered.size || document.querySelector(".waiting, [aria-busy=true]");
  quiet.frames = isBusy ? 0 : quiet.frames + 1;
  return quiet.frames > 3;
}"""


def settle(page):
    """Wait until Python has answered every request, and the page shows the answers."""
    page.wait_for_function(IS_SETTLED, arg={"frames": 0})


def wait_for_engine(page):
    """For use after a reload, or a visit with `ready=False`."""
    page.wait_for_function("() => performance.getEntriesByName('engine-ready').length > 0")
    settle(page)


def follow(page, fragment):
    """Change the address, as a link within the page does."""
    page.evaluate("(fragment) => { location.hash = fragment }", fragment)
    settle(page)
