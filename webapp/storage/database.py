"""One connection for all threads, its transactions, and the ways in which writing fails."""

import errno
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any


class CannotSave(Exception):
    """Nothing of the transaction was saved."""


class StorageFull(CannotSave):
    """The change would take the database past its cap."""


class DiskFull(CannotSave):
    """There is no room for the change, or for its journal."""


class Unwritable(CannotSave):
    """The file or its folder is read-only or gone, or the disk has failed."""


def is_disk_full(error: Exception) -> bool:
    """Whether the database, or a temporary file such as an upload's, ran out of room."""
    no_room = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return no_room or isinstance(error, DiskFull)


_FAILURES = {
    sqlite3.SQLITE_FULL: DiskFull,
    sqlite3.SQLITE_READONLY: Unwritable,
    sqlite3.SQLITE_CANTOPEN: Unwritable,
    sqlite3.SQLITE_IOERR: Unwritable,
}


class _ThreadState(threading.local):
    held: ExitStack | None = None
    """Ends this thread's transaction, where that waits for the end of a request."""
    is_writing = False


class Database:
    """A SQLite connection that threads share.

    A transaction may add to `notes`. They are passed to `before_commit`, which may still write.
    """

    def __init__(
        self, connection: sqlite3.Connection, before_commit: Callable[[list[Any]], None]
    ) -> None:
        self.commits = 0
        self.notes: list[Any] = []
        self._connection = connection
        self._before_commit = before_commit
        self._lock = threading.RLock()
        self.held_still = self._lock
        """Inside it, no other thread writes."""
        self._thread = _ThreadState()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def write_each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(statement, rows)

    def write(self, statement: str, *values: object) -> None:
        """Run a statement. Call it inside a transaction."""
        self._connection.execute(statement, values)

    def size(self) -> int:
        query = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(self.rows(query)[0][0])

    @property
    def is_writing(self) -> bool:
        """Whether this thread is in a transaction."""
        return self._thread.is_writing

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Join the transactions inside into one. Nothing is locked before the first begins."""
        with ExitStack() as held:
            self._thread.held = held
            try:
                yield
            finally:
                self._thread.held = None

    @contextmanager
    def own_commit(self) -> Iterator[None]:
        """A transaction that is committed at once, for a long request that has not yet written."""
        with self._savepoint() if self.is_writing else self._outermost():
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside happens together or not at all. Inner ones commit with the outer."""
        if self._thread.held is not None and not self.is_writing:
            self._thread.held.enter_context(self._outermost())
        with self.own_commit():
            yield

    @contextmanager
    def _outermost(self) -> Iterator[None]:
        with self._lock, _named_failures():
            self._connection.execute("BEGIN IMMEDIATE")
            self._thread.is_writing = True
            try:
                yield
                self._before_commit(self.notes)
                self._connection.execute("COMMIT")
                self.commits += 1
            except BaseException:
                self._connection.rollback()
                raise
            finally:
                self.notes = []
                self._thread.is_writing = False

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        noted = len(self.notes)
        self._connection.execute("SAVEPOINT inner")
        try:
            yield
        except BaseException:
            del self.notes[noted:]
            if self._connection.in_transaction:  # A full disk may have ended it already.
                self._connection.execute("ROLLBACK TO inner")
            raise
        finally:
            if self._connection.in_transaction:
                self._connection.execute("RELEASE inner")


@contextmanager
def _named_failures() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        # The low byte is the kind of failure, and the rest its detail.
        if failure := _FAILURES.get(error.sqlite_errorcode & 0xFF):
            raise failure(str(error)) from error
        raise
