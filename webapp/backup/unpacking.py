"""Opens a zip from anywhere, after making sure that it cannot unpack to much more than it holds."""

import json
import os
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

# Photos do not shrink at all, and a game's JSON shrinks about tenfold.
_MOST_GROWTH, _ANY_FILE_MAY_HOLD = 40, 1_000_000
_MOST_BYTES = {".jpg": 20_000_000, ".json": 4_000_000}
_MOST_JSON_OBJECTS = 20_000
"""A game with a hundred photos and a thousand edits has about half as many."""


class UnpacksHugely(Exception):
    """The zip claims or holds far more than any backup of its size."""


class BoundedZip:
    """Names are counted from the folder that holds `landmark`, however the zip was made."""

    def __init__(self, file: IO[bytes], landmark: str) -> None:
        """Raises `LookupError` if there is no landmark."""
        size = file.seek(0, os.SEEK_END)
        self._archive = ZipFile(file)
        entries = {one.filename.replace("\\", "/"): one for one in self._archive.infolist()}
        found = [name for name in entries if name.rpartition("/")[2] == landmark]
        if not found:
            raise LookupError(landmark)
        folder = min(found, key=len).removesuffix(landmark)
        self._entries = {n.removeprefix(folder): one for n, one in entries.items()}
        _check_sizes(self._entries, size)

    def size_of(self, name: str) -> int:
        return self._entries[name].file_size

    def read(self, name: str) -> bytes:
        with self._archive.open(self._entries[name]) as entry:
            return entry.read(self.size_of(name) + 1)

    def read_json(self, name: str) -> Any:
        data = self.read(name)
        if data.count(b"{") > _MOST_JSON_OBJECTS:
            raise UnpacksHugely
        return json.loads(data)


def _check_sizes(entries: dict[str, ZipInfo], file_size: int) -> None:
    """zipfile stops at an entry's stated size, but of the methods only Deflate stops in time."""
    if (
        any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in entries.values())
        or sum(one.compress_size for one in entries.values()) > file_size  # They share their data.
        or sum(one.file_size for one in entries.values())
        > _ANY_FILE_MAY_HOLD + _MOST_GROWTH * file_size
        or any(
            name.endswith(suffix) and one.file_size > most
            for name, one in entries.items()
            for suffix, most in _MOST_BYTES.items()
        )
    ):
        raise UnpacksHugely
