"""Bad Wi-Fi: a proxy on loopback that makes replies late, loses them or holds them."""

import http.client
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.webapp.running_server import MAPPED_NAME

_OWN_HEADERS = ("connection", "content-length", "transfer-encoding")


@dataclass
class Mishap:
    kind: str
    method: str
    path: str
    times: int


class Network:
    """Stands between the phones and the server at `port`.

    A mishap befalls the next `times` requests with its method whose address contains its `path`.
    """

    def __init__(self, port):
        self.server_port = port
        self.delay = 0
        """Seconds by which each reply is late, or a function that gives them."""
        self.requests = []
        """The method and address of each one that a phone sent."""
        self._mishaps = []
        self._is_cut = False
        self._mended = threading.Event()
        self._lock = threading.Lock()
        self._proxy = _Proxy(("127.0.0.1", 0), _Relay)
        self._proxy.network = self
        threading.Thread(target=self._proxy.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def url(self):
        return f"http://{MAPPED_NAME}:{self._proxy.server_address[1]}"

    def lose_request(self, method="POST", path="", times=1):
        """The server never hears of it."""
        self._mishaps.append(Mishap("lose request", method, path, times))

    def lose_reply(self, method="POST", path="", times=1):
        """The server acts on it, and the phone never hears."""
        self._mishaps.append(Mishap("lose reply", method, path, times))

    def stall(self, method="POST", path="", times=1):
        """It reaches the server only after `mend`."""
        self._mishaps.append(Mishap("stall", method, path, times))

    def cut(self):
        """Every request is lost until `mend`."""
        self._is_cut = True

    def mend(self):
        with self._lock:
            self._is_cut, self._mishaps = False, []
            self._mended.set()
            self._mended = threading.Event()

    def close(self):
        self._proxy.shutdown()
        self._proxy.server_close()
        self.mend()

    def fate_of(self, method, path):
        """The kind of its mishap, if any. A stalled request waits here."""
        with self._lock:
            self.requests.append((method, path))
            if self._is_cut:
                return "lose request"
            due = (m for m in self._mishaps if m.times and m.method == method and m.path in path)
            mishap, mended = next(due, None), self._mended
            if mishap is None:
                return None
            mishap.times -= 1
        if mishap.kind == "stall":
            mended.wait()
        return mishap.kind


class _Proxy(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for all its scripts at once.


class _Relay(BaseHTTPRequestHandler):
    """One request a connection, since a browser repeats by itself what fails on a reused one."""

    def relay(self):
        network = self.server.network
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        fate = network.fate_of(self.command, self.path)
        if fate == "lose request" or len(body) < length:
            self._break_off()
            return
        with closing(http.client.HTTPConnection("127.0.0.1", network.server_port)) as server:
            server.request(self.command, self.path, body or None, dict(self.headers))
            reply = server.getresponse()
            content = reply.read()
        time.sleep(network.delay() if callable(network.delay) else network.delay)
        if fate == "lose reply":
            self._break_off()
            return
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in _OWN_HEADERS:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = relay

    def _break_off(self):
        """After a start, because a browser may repeat a request that got nothing at all."""
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 1\r\n\r\n")

    def handle(self):
        with suppress(OSError):  # The phone gave up, or the server is down.
            super().handle()
