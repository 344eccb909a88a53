"""Running the app on waitress."""

import errno
import logging
import socket
import sys
from contextlib import suppress
from typing import Any

import waitress
from flask import Flask

from webapp.serving.addresses import EVERY_ADDRESS, CannotListen, resolve
from webapp.serving.admission import CAPACITY
from webapp.serving.connections import MAX_CONNECTIONS, Connection

# Spare threads keep pages, and the answer "busy", coming while the scoring queue is full.
THREADS = CAPACITY + 6
# Waitress refuses in plain text, so it only backs up the app's own, lower limit.
BODY_BACKSTOP = 400_000_000
# An upload takes a socket and a file, and macOS allows 256 in all unless asked.
OPEN_FILES = 1024


def listen(host: str, port: int) -> socket.socket:
    """Open the socket. Waitress would set SO_REUSEADDR, which hides a busy port on Windows."""
    address = resolve(host)
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    ipv4_too = address == EVERY_ADDRESS and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=ipv4_too)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(
                f"Port {port} is in use, perhaps by another `kingdomino serve`. "
                "Stop that program, or choose another port with --port."
            ) from error
        raise CannotListen(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from error


def create_server(app: Flask, listener: socket.socket) -> Any:
    server = waitress.create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=BODY_BACKSTOP,
        connection_limit=2 * MAX_CONNECTIONS,  # Only reached if all of them are being served.
        # A download waits for its reader instead of filling a file, so a full disk can back up.
        outbuf_high_watermark=4_000_000,
        outbuf_overflow=100_000_000,
    )
    server.channel_class = Connection
    return server


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < OPEN_FILES:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, most))
    create_server(app, listener).run()
