"""Runs long searches a few milliseconds at a time, so that none of them holds up a tap.

The page asks again and again until a search has ended. That works with one thread, as on a phone.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any, TypeVar

from scorer.best.search import Steps

T = TypeVar("T")

SLICE_SECONDS = 0.015
_MOST_RUNNING = 8
_MOST_REMEMBERED = 500


class SlicedSearches:
    def __init__(self) -> None:
        self._running: OrderedDict[Hashable, Steps[Any]] = OrderedDict()
        self._outcomes: OrderedDict[Hashable, Any] = OrderedDict()
        self._turn = threading.Lock()

    def outcome(self, key: Hashable) -> Any:
        """What the search of this name returned, or `None` if it has not ended."""
        return self._outcomes.get(key)

    def advance(self, key: Hashable, start: Callable[[], Steps[T]]) -> T | None:
        """Give the search of this name one slice, unless another search is having its own."""
        if key not in self._outcomes and self._turn.acquire(blocking=False):
            try:
                self._slice(key, self._running.pop(key) if key in self._running else start())
            finally:
                self._turn.release()
        return self.outcome(key)

    def _slice(self, key: Hashable, search: Steps[Any]) -> None:
        deadline = monotonic() + SLICE_SECONDS
        try:
            next(search)
            while monotonic() < deadline:
                next(search)
            _keep(self._running, key, search, _MOST_RUNNING)
        except StopIteration as end:
            _keep(self._outcomes, key, end.value, _MOST_REMEMBERED)


def _keep(latest: OrderedDict[Hashable, Any], key: Hashable, value: Any, most: int) -> None:
    latest[key] = value
    if len(latest) > most:
        latest.popitem(last=False)
