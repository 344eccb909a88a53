"""Photos as they arrive."""

from flask import request
from flask_babel import gettext as _
from werkzeug.datastructures import FileStorage

from scorer.vision.decode.photo import Photo, open_photo
from webapp.handling.refusals import Refusal

MAX_REQUEST_BYTES = 106_000_000
"""Room for the largest photo and its form, so that the scorer's own limit decides."""
MAX_PHOTOS = 5


def uploaded_files() -> list[FileStorage]:
    """The files in the form's `photo` fields, without the nameless ones that unused inputs send."""
    files = [file for file in request.files.getlist("photo") if file.filename]
    if not files:
        raise Refusal(_("Choose a photo first."))
    if len(files) > MAX_PHOTOS:
        raise Refusal(_("Send %(most)d photos at most at a time.", most=MAX_PHOTOS))
    return files


def open_upload(file: FileStorage) -> Photo:
    """Decode an upload. Call it inside `admission.in_turn`, since it reads the whole file."""
    file.stream.seek(0)
    return open_photo(file.stream.read())
