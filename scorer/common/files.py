"""Opening input files within their limits, and decoding the typed ones."""

import codecs
import os
import stat
from pathlib import Path
from typing import BinaryIO

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.typed_lines import MAX_BYTES, too_many_bytes

TYPED_SUFFIXES = frozenset({".txt", ".csv", ".tsv"})
"""Those that a search of a folder takes. A .md file is read only when it is named."""
PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".heic", ".heif", ".hif"}
    | {".avif", ".webp", ".tif", ".tiff", ".bmp", ".gif"}
)
OUTPUT_MARK = ".scored"
"""Ends the stem of every file that `--annotate` writes."""

_TYPED_FILE = Message("A typed file")
# Excel, Word, LibreOffice and Numbers save a zip with one of these in it.
_DOCUMENT_PARTS = (b"[Content_Types].xml", b"vnd.oasis.opendocument", b"Index/Document.iwa")
_OLDER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def is_typed(path: str | os.PathLike[str]) -> bool:
    """Whether the name says that this is a typed file. Anything else is tried as a photo."""
    return Path(path).suffix.lower() in TYPED_SUFFIXES | {".md"}


def is_output(path: str) -> bool:
    """Whether the name says that `--annotate` wrote this file."""
    return Path(path).stem.lower().endswith(OUTPUT_MARK)


def check_length(length: int, limit: int, what: str) -> None:
    if length == 0:
        raise ScorerError("unreadable", Message("The file is empty."))
    if length > limit:
        raise too_many_bytes(what, limit, length)


def refuse_documents(data: bytes) -> None:
    """Say what to do with a spreadsheet's or a word processor's own format."""
    is_zipped = data.startswith(b"PK\x03\x04") and any(part in data for part in _DOCUMENT_PARTS)
    if is_zipped or data.startswith(_OLDER_DOCUMENTS):
        message = Message(
            "This is a spreadsheet or a document. Save it as CSV or as plain text, "
            "and score that file."
        )
        raise ScorerError("unreadable", message)


def open_input(path: str | os.PathLike[str], limit: int, what: str) -> BinaryIO:
    """Open an ordinary file of at most `limit` bytes. `what` names its kind in messages."""
    try:
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            raise ScorerError("unreadable", Message("This is not an ordinary file."))
        check_length(status.st_size, limit, what)
        return Path(path).open("rb")
    except FileNotFoundError:
        raise ScorerError("unreadable", Message("There is no such file.")) from None
    except OSError as error:
        message = Message("The file cannot be read: {reason}.", reason=error.strerror)
        raise ScorerError("unreadable", message) from None


def read_typed(path: str | os.PathLike[str]) -> str:
    with open_input(path, MAX_BYTES, _TYPED_FILE) as file:
        return decode_typed(file.read(MAX_BYTES + 1))


def decode_typed(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""
    check_length(len(data), MAX_BYTES, _TYPED_FILE)
    refuse_documents(data)
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise ScorerError("unreadable", Message("This is not a text file, or it was cut short."))
    return text


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of the notation is zero.
    if data[1::2].count(0) > len(data) / 4:
        return "utf-16-le"
    if data[::2].count(0) > len(data) / 4:
        return "utf-16-be"
    return "utf-8-sig"
