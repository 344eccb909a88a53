"""The one way to open a zip that came from somebody else."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from scorer.common.errors import ScorerError
from scorer.common.messages import Message

# Photos do not shrink at all, and a game's JSON shrinks about tenfold.
_MOST_GROWTH, _ANY_ZIP_MAY_HOLD = 40, 1_000_000
_MOST_BYTES: Mapping[str, int] = {".json": 4_000_000, ".jsonl": 4_000_000}
_MOST_OTHER_BYTES = 20_000_000
_MOST_JSON_OBJECTS = 20_000
"""A game with a hundred photos and a thousand edits has about half as many."""
_INDEX_BYTES_PER_FILE, _LONGEST_END_RECORD = 128, 65_600

_TOO_MUCH = Message("The zip holds far more than this program ever saves in one.")
_DAMAGED = Message("The zip is damaged, cut short or locked with a password.")


class AnotherZip(ScorerError):
    """The zip is whole, but is not the kind that was asked for."""


class GuardedZip:
    """A zip that can unpack to little more than it holds, one file at a time.

    Names are counted from the folder that holds the file `landmark`, so a zip that was unpacked
    and packed again is fine. Every call may raise `ScorerError`: `too_large` for a zip past a
    limit, and `unreadable` for a damaged one. Opening raises `AnotherZip` if there is no landmark.
    """

    def __init__(self, file: IO[bytes], landmark: str, most_files: int = 100_000) -> None:
        size = file.seek(0, os.SEEK_END)
        source = _IndexLimit(file, most_files * _INDEX_BYTES_PER_FILE + _LONGEST_END_RECORD)
        with _damage_reported():
            self._archive = ZipFile(source)
        source.most_bytes = size
        listed = self._archive.infolist()
        entries = {one.filename.replace("\\", "/"): one for one in listed}
        found = [name for name in entries if name.rpartition("/")[2] == landmark]
        if not found:
            raise AnotherZip("unreadable", Message("The zip holds no {name}.", name=landmark))
        if len(listed) > most_files:
            raise ScorerError("too_large", _TOO_MUCH)
        _check_sizes(listed, size)
        folder = min(found, key=len).removesuffix(landmark)
        self._entries = {name.removeprefix(folder): one for name, one in entries.items()}

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def size_of(self, name: str) -> int:
        if name not in self._entries:
            raise ScorerError("unreadable", Message("The zip holds no {name}.", name=name))
        return self._entries[name].file_size

    def read(self, name: str) -> bytes:
        size = self.size_of(name)
        with _damage_reported(), self._archive.open(self._entries[name]) as entry:
            return entry.read(size + 1)

    def read_json(self, name: str) -> Any:
        data = self.read(name)
        if data.count(b"{") > _MOST_JSON_OBJECTS:
            raise ScorerError("too_large", _TOO_MUCH)
        with _damage_reported():
            return json.loads(data)


class _IndexLimit:
    """zipfile reads a zip's whole index in one call, and makes an object of each line."""

    def __init__(self, file: IO[bytes], most_bytes: int) -> None:
        self._file, self.most_bytes = file, most_bytes

    def read(self, size: int = -1, /) -> bytes:
        if size > max(self.most_bytes, _LONGEST_END_RECORD):
            raise ScorerError("too_large", _TOO_MUCH)
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True


@contextmanager
def _damage_reported() -> Iterator[None]:
    """A changed byte can raise almost anything, in zipfile, zlib or json."""
    try:
        yield
    except (ScorerError, MemoryError):
        raise
    except Exception as error:
        raise ScorerError("unreadable", _DAMAGED) from error


def _check_sizes(entries: Sequence[ZipInfo], zip_size: int) -> None:
    # zipfile stops at an entry's stated size, but with other methods only after unpacking it all.
    if any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in entries):
        message = Message("The zip is packed in an unusual way. Pack it again as an ordinary zip.")
        raise ScorerError("unreadable", message)
    if (
        sum(one.compress_size for one in entries) > zip_size  # They share their data.
        or sum(one.file_size for one in entries) > _ANY_ZIP_MAY_HOLD + _MOST_GROWTH * zip_size
        or any(one.file_size > _most_bytes(one.filename) for one in entries)
    ):
        raise ScorerError("too_large", _TOO_MUCH)


def _most_bytes(name: str) -> int:
    return _MOST_BYTES.get("." + name.rpartition(".")[2], _MOST_OTHER_BYTES)
