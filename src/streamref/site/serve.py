"""Serves a fresh build on loopback."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

from streamref.replay.loopback import LoopbackServer, Tell
from streamref.site.build import build_site
from streamref.site.signals import unwinding_on_signals


class SiteHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        is_text = str(path).endswith((".txt", ".sse"))
        return "text/plain; charset=utf-8" if is_text else super().guess_type(path)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code == 404 and page.is_file():
            self.error_message_format = page.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)

    def log_message(self, format: str, *args: Any) -> None:
        """Logs no requests: a line for each asset would scroll the site's URL out of sight."""


@contextmanager
def serving(port: int, tell: Tell) -> Iterator[str]:
    with unwinding_on_signals(), tempfile.TemporaryDirectory() as folder:
        # Bound first, so that a busy port is reported before the build.
        server = LoopbackServer(port, partial(SiteHandler, directory=folder))
        tell("Building the site...")
        build_site(Path(folder))
        with server:
            yield f"{server.url}/"
