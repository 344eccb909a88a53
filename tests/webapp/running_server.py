"""A real `kingdomino serve` process on loopback, for browser tests and benchmarks."""

import subprocess
import sys
import urllib.error
import urllib.request

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

SERVE = [sys.executable, "-m", "scorer", "serve"]

# Browsers treat loopback as a secure origin. Under this name it is as insecure as on a phone.
MAPPED_NAME = "table.test"

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class RunningServer:
    def __init__(self, data, launcher=(), serve=SERVE):
        """`launcher` is a command that runs the rest of its words, such as `env`."""
        self.data, self.command = data, [*launcher, *serve]
        self.port = 0
        self.start()

    def start(self):
        """After the first time, on the same port as before."""
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        command = [*self.command, *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        announcement = self.process.stdout.readline()
        assert "http://127.0.0.1:" in announcement, "The server did not start."
        self.port = int(announcement.rpartition(":")[2])

    def kill(self):
        """As `kill -9` does, with no chance to tidy up."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def url(self):
        """For the browser."""
        return f"http://{MAPPED_NAME}:{self.port}"

    def request(self, path, fields=None, photo=None, headers=()):
        return request_to(self.port, path, fields, photo, headers)


def request_to(port, path, fields=None, photo=None, headers=()):
    """A GET, or a POST if there is anything to send. Redirects are left to the caller."""
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", headers=dict(headers))
    request.add_header("X-In-Place", "1")
    if fields is not None or photo is not None:
        files = {} if photo is None else {"photo": FileStorage(photo, "photo.jpg")}
        boundary, request.data = encode_multipart({**(fields or {}), **files})
        request.add_header("Content-Type", f'multipart/form-data; boundary="{boundary}"')
    try:
        answer = _DIRECT.open(request, timeout=300)
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.headers, answer.read()
