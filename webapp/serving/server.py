"""Running the app on waitress."""

import errno
import logging
import socket

import waitress
from flask import Flask

from webapp.serving.addresses import EVERY_ADDRESS, CannotListen, resolve
from webapp.serving.admission import CAPACITY

# Spare threads keep pages, and the answer "busy", coming while the scoring queue is full.
THREADS = CAPACITY + 6
# Waitress refuses in plain text, so it only backs up the app's own, lower limit.
BODY_BACKSTOP = 400_000_000


def listen(host: str, port: int) -> socket.socket:
    """Bound here, because waitress's own SO_REUSEADDR hides a busy port on Windows."""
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


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.create_server(
        app, sockets=[listener], threads=THREADS, max_request_body_size=BODY_BACKSTOP
    ).run()
