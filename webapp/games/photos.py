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
    """A bad file among good ones is named in a notice, and gives `None`. All bad is a refusal."""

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
