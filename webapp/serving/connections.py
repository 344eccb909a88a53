"""Waitress's connections, changed so that stalled uploads and a full disk stop nothing else."""

import io
import socket
from contextlib import suppress
from copy import copy
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from webapp.serving.limits import MAX_BACKUP_BYTES, RESTORE_PATH
from webapp.storage.database import DiskFull

MAX_CONNECTIONS = 200
"""Past this, each new one closes the one that has been silent longest. The page then resends."""
MAX_WAITING_DOWNLOADS = 3
"""A download holds a thread while its reader is behind. Past this, the longest silent is cut."""


class _LostBody(io.RawIOBase):
    def readinto(self, buffer: Any) -> int:
        raise DiskFull


class _BodyBuffer(OverflowableBuffer):
    """Holds a request's body. If the disk has no room for it, reading raises `DiskFull`."""

    is_lost = False

    def append(self, data: bytes) -> None:
        try:
            if not self.is_lost:
                super().append(data)
        except OSError:
            self.is_lost = True
            self.close()

    def getfile(self) -> Any:
        return _LostBody() if self.is_lost else super().getfile()

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _RequestParser(HTTPRequestParser):
    adj: Any

    def parse_header(self, header: bytes) -> None:
        super().parse_header(header)
        if self.body_rcv is not None:
            self.body_rcv.buf = _BodyBuffer(self.adj.inbuf_overflow)
        if self.path == RESTORE_PATH:
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = MAX_BACKUP_BYTES


class Connection(HTTPChannel):
    parser_class = _RequestParser

    def __init__(self, server: Any, *args: Any, **kwargs: Any) -> None:
        others = list(server.active_channels.values())
        super().__init__(server, *args, **kwargs)
        unserved = [other for other in others if not other.requests]
        if len(others) >= MAX_CONNECTIONS and unserved:
            min(unserved, key=lambda other: other.last_activity).handle_close()

    def waits_for_reader(self) -> bool:
        return bool(self.requests) and self.total_outbufs_len > self.adj.outbuf_high_watermark

    def readable(self) -> bool:
        """Waitress asks this in every round of its loop, so it is also where downloads are cut."""
        if self.waits_for_reader():
            waiting = filter(Connection.waits_for_reader, self.server.active_channels.values())
            livelier = sum(other.last_activity > self.last_activity for other in waiting)
            if livelier >= MAX_WAITING_DOWNLOADS:
                with suppress(OSError):
                    self.socket.shutdown(socket.SHUT_RDWR)
        return bool(super().readable())
