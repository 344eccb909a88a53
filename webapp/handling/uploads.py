"""Photos as they arrive."""

import os

from flask import request
from flask_babel import gettext as _
from werkzeug.datastructures import FileStorage

from scorer.common.files import check_length
from scorer.common.messages import Message
from scorer.vision.decode.limits import MAX_BYTES
from scorer.vision.decode.photo import Photo, open_photo
from webapp.handling.refusals import Refusal

MAX_REQUEST_BYTES = 106_000_000
"""Room for the largest photo and its form, so that the scorer's own limit decides."""
MAX_PAGE_REQUEST_BYTES = 390_000_000
"""The page takes more, so that a photo that is too large does not take good ones down with it."""
MAX_PHOTOS = 20


def uploaded_files() -> list[FileStorage]:
    """The files in the form's `photo` fields, without the nameless ones that unused inputs send."""
    files = [file for file in request.files.getlist("photo") if file.filename]
    if not files:
        raise Refusal(_("Choose a photo first."))
    if len(files) > MAX_PHOTOS:
        raise Refusal(_("Send %(most)d photos at most at a time.", most=MAX_PHOTOS), 413)
    return files


def open_upload(file: FileStorage) -> Photo:
    """Decode an upload. Call it inside `admission.in_turn`, since it reads the whole file."""
    check_length(file.stream.seek(0, os.SEEK_END), MAX_BYTES, Message("A photo"))
    file.stream.seek(0)
    return open_photo(file.stream.read())
