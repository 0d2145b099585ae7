"""A static file server on the loopback address, for `serve`, the tests and the benchmarks."""

import contextlib
import os
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

# Stated here because the Windows registry can override Python's own table.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class Files(SimpleHTTPRequestHandler):
    """Answers with the files of the server's folder, at the server's prefix."""

    server: "Server"

    def __init__(self, request: Any, address: Any, server: "Server") -> None:
        super().__init__(request, address, server, directory=server.folder)

    def translate_path(self, path: str) -> str:
        inside = path.startswith(self.server.prefix)
        return super().translate_path(path.removeprefix(self.server.prefix)) if inside else ""

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return CONTENT_TYPES.get(Path(path).suffix, "application/octet-stream")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        # A browser that leaves the page hangs up in the middle of downloads.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


class Server(ThreadingHTTPServer):
    # On Windows, reusing an address would let two servers take the same port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, folder: Path, prefix: str = "/", port: int = 0, handler: type[Files] = Files) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.folder = folder
        self.prefix = prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"


@contextlib.contextmanager
def serving(folder: Path, prefix: str = "/", handler: type[Files] = Files) -> Iterator[Server]:
    """Serve a folder from another thread, on a free port."""
    with Server(folder, prefix, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def serve_until_interrupted(folder: Path, port: int) -> None:
    try:
        server = Server(folder, port=port)
    except OSError:
        server = Server(folder)
    with server:
        print(f"Naive Bayes Lab is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
