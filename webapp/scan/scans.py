"""The scans in progress. They live in memory, and nothing is stored until one ends."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scorer.scan.session import Scan

_MOST_SCANS = 16
"""Beyond that, the one that has rested longest is forgotten."""


class OpenScans:
    def __init__(self) -> None:
        self._scans: dict[str, tuple[Scan, threading.Lock]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def using(self, scan_id: str, begin: Callable[[], Scan]) -> Iterator[Scan]:
        """Hold a scan for one request. An id that is not known begins a new one."""
        with self._lock:
            is_open = scan_id in self._scans
            scan, turn = self._scans.pop(scan_id) if is_open else (begin(), threading.Lock())
            self._scans[scan_id] = scan, turn
            if len(self._scans) > _MOST_SCANS:
                del self._scans[next(iter(self._scans))]
        with turn:
            yield scan
