import socket
from contextlib import ExitStack

import pytest

from tests.webapp.games.tally import TallyGame
from webapp.serving.connections import MAX_CONNECTIONS
from webapp.serving.server import BODY_BACKSTOP, THREADS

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


def test_stalled_downloads_give_way_to_the_front_page(server, client, store):
    with store.editing(TallyGame(client).id) as game:
        game.state["photo"] = store.add_photo(game.id, bytes(15_000_000))
    cookie = client.get_cookie("kingdomino_browser")
    request = f"GET /backup HTTP/1.1\r\nHost: x\r\nCookie: {cookie.key}={cookie.value}\r\n\r\n"
    with ExitStack() as stalled:
        for _ in range(THREADS):
            download = stalled.enter_context(
                socket.create_connection(("127.0.0.1", server.port), 60)
            )
            download.sendall(request.encode())
            assert download.recv(12) == b"HTTP/1.1 200"
        assert server.request("/")[0] == 200
