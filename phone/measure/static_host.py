"""A plain static host on loopback: a sub-path, no special headers and no compression."""

import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/games/kingdomino/"


class StaticHost:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sent: list[tuple[str, int]] = []
        """The name and length of each file that was sent."""
        self.spoil: Callable[[str, bytes], bytes] = lambda name, content: content
        """May cut or change a file on its way."""
        self.extra: dict[str, bytes] = {}
        """Files to serve beside those in the folder."""
        self._port = 0
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}{SUB_PATH}"

    def start(self) -> None:
        """After the first time, on the same port as before."""
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                host._answer(self)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        name = urlsplit(request.path).path.removeprefix(SUB_PATH) or "index.html"
        path = (self.folder / name).resolve()
        is_file = path.is_relative_to(self.folder.resolve()) and path.is_file()
        if name in self.extra or is_file:
            content = self.extra[name] if name in self.extra else path.read_bytes()
            request.send_response(200)
        elif (self.folder / "404.html").exists():
            name, content = "404.html", (self.folder / "404.html").read_bytes()
            request.send_response(404)
        else:
            request.send_error(404)
            return
        request.send_header("Content-Type", guess_type(name)[0] or "application/octet-stream")
        request.send_header("Content-Length", str(len(content)))
        request.end_headers()
        content = self.spoil(name, content)
        self.sent.append((name, len(content)))
        with suppress(ConnectionError):
            request.wfile.write(content)
