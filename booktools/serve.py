"""Serve the built site on this computer, since a page on disk cannot start Python.

Usage: ``python -m booktools.serve [FOLDER] [--port PORT]``.
"""

import argparse
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from booktools.notebooks import ROOT


class QuietHandler(SimpleHTTPRequestHandler):
    # A page has dozens of files, which then share a few connections.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(
    folder: Path, port: int = 0, kind: type[QuietHandler] = QuietHandler
) -> Iterator[str]:
    """Serve a folder to this computer alone, and yield its address."""
    handler = partial(kind, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m booktools.serve")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "_build/html")
    # A browser keeps answers by address, so the port must not vary by itself.
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"there is no folder {options.folder}: run `make book` first")
    try:
        with serving(options.folder, options.port) as address:
            print(f"The book is at {address} (press Ctrl+C to stop).", flush=True)
            with suppress(KeyboardInterrupt):
                while True:
                    time.sleep(3600)
    except (OSError, OverflowError) as error:
        parser.exit(
            1,
            f"Port {options.port} cannot be used: {error}.\nChoose another, as in "
            "`make serve PORT=8001`. The browser keeps each port's answers apart.\n",
        )


if __name__ == "__main__":
    main()
