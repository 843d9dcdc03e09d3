"""Serves the files of a build as a static host would."""

from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any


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
