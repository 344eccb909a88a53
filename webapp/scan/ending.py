"""Turns the files that end a scan into a game's photos, with the kingdoms that the scan showed."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import msgspec
import numpy as np
from flask import abort, flash
from werkzeug.datastructures import FileStorage

from scorer.game.found import Found
from scorer.teaching.box import ABOUT_ARTWORK
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import Floats, Reading
from webapp.games.photos import read_each
from webapp.handling.refusals import UnusablePhotos
from webapp.kingdomino.views.kingdoms import ReadUpload

Point = tuple[float, float]
Uploads = list[ReadUpload | None]
Reader = Callable[[Photo], ReadUpload]

_FRAME_NAME = re.compile(r"\d+\.jpg")


def middles_in(best: Mapping[int, Found]) -> dict[str, list[Point]]:
    """Where each frame shows a kingdom that counts. The browser sends this back at the end."""
    return {
        name: [_middle(one).round(3).tolist() for one in found.readings]
        for name, found in _by_name(best).items()
    }


def readings_at(readings: Sequence[Reading], middles: Sequence[Point]) -> tuple[Reading, ...]:
    """One for each middle at most, since another's bounds may reach over it too."""
    chosen = set()
    for middle in middles:
        around = (one for one in readings if _surrounds(one, middle))
        apart = {one: np.hypot(*(_middle(one) - middle)) for one in around}
        chosen.add(min(apart, key=apart.__getitem__, default=None))
    return tuple(one for one in readings if one in chosen)


def read_uploads(
    files: Sequence[FileStorage], best: Mapping[int, Found], middles: str, read: Reader
) -> Uploads:
    """A file that is not named as a frame is a photo, taken from the viewfinder."""
    frames = [file for file in files if _FRAME_NAME.fullmatch(file.filename or "")]
    known = _by_name(best)
    wanted = [file for file in frames if file.filename in known]
    if not frames:
        abort(400)
    # The viewfinder knows no taught box, so what was strange to it is read again.
    causes = {cause for found in known.values() for one in found.readings for cause in one.causes}
    if known and len(wanted) == len(known) and causes.isdisjoint(ABOUT_ARTWORK):
        copies = zip(wanted, read_each(wanted, Photo.reduced_copy), strict=True)
        uploads = [copy and ReadUpload(copy, known[str(file.filename)]) for file, copy in copies]
    else:
        uploads = _read_again(frames, middles, read)
    return uploads + _photos([file for file in files if file not in frames], read)


def _read_again(frames: Sequence[FileStorage], sent_middles: str, read: Reader) -> Uploads:
    """After a restart the frames are read as photos, which must bring no removed kingdom back."""
    try:
        middles = msgspec.json.decode(sent_middles, type=dict[str, list[Point]])
    except msgspec.DecodeError:
        abort(400)
    uploads = read_each(frames, read)
    for index, (file, upload) in enumerate(zip(frames, uploads, strict=True)):
        if upload and (points := middles.get(file.filename or "")):
            readings = readings_at(upload.found.readings, points)
            uploads[index] = upload._replace(found=replace(upload.found, readings=readings))
    return uploads


def _photos(files: Sequence[FileStorage], read: Reader) -> Uploads:
    """A photo that cannot be opened must not take the scan down with it."""
    try:
        return read_each(files, read) if files else []
    except UnusablePhotos as refusal:
        flash(refusal.message)
        return [None]


def _by_name(best: Mapping[int, Found]) -> dict[str, Found]:
    return {f"{number}.jpg": found for number, found in best.items()}


def _corners(reading: Reading) -> Floats:
    return reading.corners[reading.filled].reshape(-1, 2)


def _middle(reading: Reading) -> Floats:
    return np.asarray(_corners(reading).mean(axis=0))


def _surrounds(reading: Reading, point: Point) -> bool:
    corners = _corners(reading)
    return bool(((corners.min(axis=0) < point) & (point < corners.max(axis=0))).all())
