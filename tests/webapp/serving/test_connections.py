import socket
from contextlib import ExitStack

import pytest

from webapp.serving.connections import MAX_CONNECTIONS
from webapp.serving.server import BODY_BACKSTOP

pytestmark = pytest.mark.slow


def begin_upload(server, path, length):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


def test_stalled_uploads_give_way_to_the_front_page(server):
    with ExitStack() as stalled:
        uploads = []
        for _ in range(MAX_CONNECTIONS + 20):
            uploads.append(stalled.enter_context(begin_upload(server, "/kingdomino/photos", 999)))
        assert server.request("/")[0] == 200
        assert uploads[0].recv(1) == b""
        uploads[-1].sendall(bytes(999))
        assert uploads[-1].recv(12) == b"HTTP/1.1 422"


def test_only_a_backup_may_pass_the_backstop(server):
    with begin_upload(server, "/api/score", BODY_BACKSTOP) as photo:
        assert photo.recv(12) == b"HTTP/1.1 413"
    with begin_upload(server, "/restore", BODY_BACKSTOP) as backup:
        backup.sendall(bytes(1000))
        backup.shutdown(socket.SHUT_WR)
        assert backup.recv(12) == b""  # It waited for the rest, and refused nothing.
