"""Opening input files within their limits, and decoding the typed ones."""

import os
import re
import stat
from pathlib import Path
from typing import BinaryIO

from scorer.common.errors import ScorerError
from scorer.common.messages import Message

MAX_TYPED_BYTES = 1_000_000

TYPED_SUFFIXES = frozenset({".txt", ".csv", ".tsv"})
"""The typed files that a search of a folder takes. A .md file is read only when it is named."""
PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".heic", ".heif", ".hif"}
    | {".avif", ".webp", ".tif", ".tiff", ".bmp", ".gif"}
)
RAW_SUFFIXES = frozenset(
    {".dng", ".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".sr2", ".srf", ".raf", ".orf"}
    | {".rw2", ".rwl", ".pef", ".srw", ".x3f", ".3fr", ".iiq", ".raw"}
)
RAW_ADVICE = Message(
    "A camera’s raw file cannot be read. Export it as a JPEG, or turn RAW off in the camera."
)
OUTPUT_MARK = ".scored"
"""Ends the stem of every file that `--annotate` writes."""

_MARKED = re.compile(re.escape(OUTPUT_MARK) + r"(?![a-z]).*", re.IGNORECASE | re.DOTALL)
"""A download or an editor may have added to the name, as in `Ana.scored (1).txt`."""
_TYPED_FILE = Message("A typed file")
# Excel, Word, LibreOffice and Numbers save a zip with one of these in it.
_DOCUMENT_PARTS = (b"[Content_Types].xml", b"vnd.oasis.opendocument", b"Index/Document.iwa")
_OLDER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
"""Tried in this order, after any that a byte order mark names. The last takes every byte."""


def is_typed(path: str | os.PathLike[str]) -> bool:
    """Whether the name says that this is a typed file. Anything else is tried as a photo."""
    return Path(path).suffix.lower() in TYPED_SUFFIXES | {".md"}


def is_output(path: str) -> bool:
    """Whether the name says that `--annotate` wrote this file."""
    return stem_before_mark(path) != Path(path).stem


def stem_before_mark(path: str) -> str:
    return _MARKED.sub("", Path(path).stem)


def check_length(length: int, limit: int, what: str) -> None:
    """Refuse a file that is empty or past its limit. `what` names its kind in the message."""
    if length == 0:
        raise ScorerError("unreadable", Message("The file is empty."))
    if length > limit:
        template = Message("{what} may have {megabytes} MB; this has {length} bytes.")
        message = template.filled(what=what, megabytes=limit // 1_000_000, length=f"{length:,}")
        raise ScorerError("too_large", message)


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
    with open_input(path, MAX_TYPED_BYTES, _TYPED_FILE) as file:
        return decode_typed(file.read(MAX_TYPED_BYTES + 1))


def decode_typed(data: bytes) -> str:
    """The text of a file in UTF-8 or Windows-1252, or in UTF-16 or UTF-32 with its mark."""
    check_length(len(data), MAX_TYPED_BYTES, _TYPED_FILE)
    refuse_documents(data)
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup
    if text is None or "\0" in text:
        message = Message("This is not a text file, or it was cut short. Save it as UTF-8 text.")
        raise ScorerError("unreadable", message)
    return text
