"""A bounded queue in front of photo reading, so that a crowd cannot grow the server."""

import contextvars
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from flask import current_app

WORKERS = min(os.cpu_count() or 1, 3)
CAPACITY = 12
"""Requests being read or waiting to be."""
RETRY_SECONDS = 2

T = TypeVar("T")


class Busy(Exception):
    """The queue is full."""


class ScoringQueue:
    """Reads photos on a few threads of its own, because a thread that decodes keeps its memory."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._places = threading.BoundedSemaphore(capacity)
        self._workers = ThreadPoolExecutor(WORKERS, thread_name_prefix="scoring")

    def run(self, job: Callable[[], T]) -> T:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            return self._workers.submit(contextvars.copy_context().run, job).result()
        finally:
            self._places.release()


def in_turn(job: Callable[[], T]) -> T:
    """Run `job`, which decodes or reads photos, when its turn comes. Raises `Busy`.

    The job sees the current request. Call this before the request's first write to the store.
    """
    queue: ScoringQueue | None = current_app.extensions["scoring"]
    return queue.run(job) if queue else job()
