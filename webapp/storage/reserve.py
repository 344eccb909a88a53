"""Room set aside on the disk, because deleting a game first needs room for its journal."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

RESERVE_NAME = "games.reserve"
RESERVE_BYTES = 32_000_000
"""The journal holds the game's pages and those that move into their place: twice 25 photos."""


class DiskReserve:
    def __init__(self, folder: Path) -> None:
        """Set room aside, but never more than half of what the disk has free."""
        self._path = folder / RESERVE_NAME
        held = self._path.stat().st_size if self._path.exists() else 0
        self._size = min(RESERVE_BYTES, max(held, (held + shutil.disk_usage(folder).free) // 2))
        if held < self._size:
            self.take()

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def take(self) -> None:
        """Fill the reserve as far as the disk allows. Failing to is not an error."""
        with suppress(OSError), self._path.open("wb") as file:
            try:
                os.posix_fallocate(file.fileno(), 0, self._size)
            except (AttributeError, OSError):
                file.write(os.urandom(self._size))  # A disk that compresses would not keep zeros.
