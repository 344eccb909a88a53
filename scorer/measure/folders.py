"""Truth from a folder: photos with corrections beside them, and reports saved by the page."""

import atexit
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scorer.common.errors import ScorerError
from scorer.common.files import is_typed, open_input
from scorer.common.messages import Message
from scorer.common.zips import AnotherZip, GuardedZip
from scorer.inputs.corrections import GameFile, game_files
from scorer.inputs.folders import files_under
from scorer.inputs.found import UNCHECKED, find_kingdoms
from scorer.measure.truth import TrueKingdom, Truth, load_truth
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.scoring import score_kingdom

_TRUTH = "truth.jsonl"
_MOST_REPORT_BYTES, _MOST_FILES = 50_000_000, 10_000
"""The page saves six photos at most, each of under a megabyte."""


def load_labelled(path: Path) -> list[Truth]:
    """The labelled photos of a truth file, of a report, or of a folder and those below it.

    Raises `ScorerError` when there are none, or when a label cannot be read.
    """
    if not path.is_dir():
        return _unpacked(path) if _is_report(path) else load_truth(path)
    truths = []
    for file in map(Path, files_under(str(path), {".jsonl", ".zip"})):
        if file.name == _TRUTH or _is_report(file):
            name = file.relative_to(path)
            try:
                listed = load_labelled(file)
            except ScorerError as error:
                raise ScorerError(error.code, f"{name}: {error.message}") from None
            home = name.parent if file.name == _TRUTH else name
            truths += [replace(one, name=(home / one.name).as_posix()) for one in listed]
    known = {one.path for one in truths}
    truths += [one for one in _corrected_photos(path) if one.path not in known]
    if not truths:
        message = "The folder has no report, and no photo with a checked correction beside it."
        raise ScorerError("unreadable", message)
    return truths


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            GuardedZip(file, _TRUTH, _MOST_FILES)
    except AnotherZip:
        return False
    except (OSError, ScorerError):
        # A report that was cut short must be refused by name, rather than passed over.
        return path.suffix.lower() == ".zip"
    return True


def _unpacked(report: Path) -> list[Truth]:
    """The report's photos, in a temporary folder that lasts until the program ends."""
    folder = Path(tempfile.mkdtemp(prefix="kingdomino-report-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with open_input(report, _MOST_REPORT_BYTES, Message("A report")) as file:
        packed = GuardedZip(file, _TRUTH, _MOST_FILES)
        (folder / _TRUTH).write_bytes(packed.read(_TRUTH))
        truths = load_truth(folder / _TRUTH)
        photos = {photo for one in truths for photo in (one.path, *one.other_views)}
        names = {folder / name: name for name in packed.names}
        if lacking := photos - names.keys():
            raise ScorerError("unreadable", f"The report lacks its photo {min(lacking).name}.")
        if sum(packed.size_of(names[photo]) for photo in photos) > _MOST_REPORT_BYTES:
            raise ScorerError("too_large", "A report holds at most 50 MB.")
        # The zip's own names are never used as paths, since they may lead anywhere.
        copies = {photo: folder / f"{number}.photo" for number, photo in enumerate(photos)}
        for photo, copy in copies.items():
            copy.write_bytes(packed.read(names[photo]))
    return [
        replace(one, path=copies[one.path], other_views=tuple(copies[v] for v in one.other_views))
        for one in truths
    ]


def _corrected_photos(folder: Path) -> Iterator[Truth]:
    files, _written_elsewhere = game_files([str(folder)])
    for file in files:
        if not is_typed(file.path) and (kingdoms := _corrections_of(file)):
            photo = Path(file.path)
            yield Truth(photo.relative_to(folder).as_posix(), photo, kingdoms)


def _corrections_of(photo: GameFile) -> tuple[TrueKingdom, ...]:
    """Each of its kingdoms once. There are none while a reading of it is still unchecked."""
    kingdoms: dict[int | None, TrueKingdom | None] = {}
    for path, number in photo.typed:
        found = find_kingdoms(path)
        if found.error and not found.has_no_squares:
            raise ScorerError(found.error.code, f"{path}: {found.error.message}")
        if found.typed and kingdoms.get(number) is None:
            faces = Kingdom.from_squares({at: one.face for at, one in found.typed.squares()})
            castle = found.castle_colour if found.castle_colour in CASTLE_COLOURS else None
            true = TrueKingdom(faces, score_kingdom(faces).total, castle=castle)
            kingdoms[number] = None if UNCHECKED in found.notices else true
    return tuple(filter(None, kingdoms.values())) if all(kingdoms.values()) else ()
