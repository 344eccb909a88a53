"""Reading the photos of one request."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from flask import flash
from werkzeug.datastructures import FileStorage

from scorer.common.errors import ScorerError
from scorer.vision.decode.photo import Photo
from webapp.handling.refusals import UnusablePhotos, photo_fault, status_of
from webapp.handling.uploads import open_upload
from webapp.serving.admission import in_turn

T = TypeVar("T")

_LONGEST_NAME = 60


def read_each(files: Sequence[FileStorage], read: Callable[[Photo], T]) -> list[T | None]:
    """Read each uploaded photo.

    A file that cannot be read gives `None`, and a notice names it. If none can be read, the request
    is refused.
    """

    def attempt(file: FileStorage) -> T | ScorerError:
        try:
            return read(open_upload(file))
        except ScorerError as error:
            return error.with_traceback(None)  # Its frames hold the photo's pixels.

    outcomes = in_turn(lambda: [attempt(file) for file in files])
    faults, status = [], 422
    for file, outcome in zip(files, outcomes, strict=True):
        if isinstance(outcome, ScorerError):
            name = f"{(file.filename or '')[-_LONGEST_NAME:]}: " if len(files) > 1 else ""
            faults.append(name + photo_fault(outcome))
            status = status_of(outcome)
    if len(faults) == len(files):
        raise UnusablePhotos(" ".join(faults), status)
    for fault in faults:
        flash(fault)
    return [None if isinstance(outcome, ScorerError) else outcome for outcome in outcomes]
