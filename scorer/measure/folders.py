"""Truth from a folder: photos with corrections beside them, and reports saved by the page."""

import atexit
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from scorer.common.errors import ScorerError
from scorer.common.files import is_typed, open_input, read_typed
from scorer.common.messages import Message
from scorer.common.zips import AnotherZip, GuardedZip
from scorer.inputs.corrections import GameFile, game_files
from scorer.inputs.folders import files_under
from scorer.inputs.found import UNCHECKED, find_kingdoms, unchecked_mark
from scorer.measure.truth import TrueKingdom, Truth, load_truth
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.scoring import score_kingdom

_TRUTH = "truth.jsonl"
_REPORTED, _UNCHECKED = "reported", "unchecked"
_MOST_REPORT_BYTES, _MOST_FILES = 50_000_000, 10_000
"""The page saves six photos at most, each of under a megabyte."""


def load_labelled(
    path: Path, unchecked: Callable[[str], object] = lambda name: None
) -> list[Truth]:
    """The labelled photos of a truth file, of a report, or of a folder and those below it.

    `unchecked` is told the name of each photo that is left out because nobody checked its labels.
    Raises `ScorerError` when there are none, or when a label cannot be read.
    """
    truths = []
    for one in _in_folder(path) if path.is_dir() else _in_file(path):
        # The page once saved a report even if no square had been entered.
        if one.kingdoms or one.kind not in (_REPORTED, _UNCHECKED):
            truths.append(one)
        else:
            unchecked(one.name)
    if not truths:
        message = (
            "There is no report with a kingdom, and no photo with a checked correction beside it. "
            "In each file that --annotate wrote, mend a square or delete the Unchecked line."
        )
        raise ScorerError("unreadable", message)
    return truths


def _in_file(path: Path) -> list[Truth]:
    return _unpacked(path) if _is_report(path) else load_truth(path)


def _in_folder(folder: Path) -> list[Truth]:
    truths = []
    for file in map(Path, files_under(str(folder), {".jsonl", ".zip"})):
        if file.name == _TRUTH or _is_report(file):
            name = file.relative_to(folder)
            try:
                listed = _in_file(file)
            except ScorerError as error:
                raise ScorerError(error.code, f"{name}: {error.message}") from None
            home = name.parent if file.name == _TRUTH else name
            truths += [replace(one, name=(home / one.name).as_posix()) for one in listed]
    known = {one.path for one in truths}
    return truths + [one for one in _corrected_photos(folder) if one.path not in known]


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
            truth = Truth(photo.relative_to(folder).as_posix(), photo, (), _UNCHECKED)
            checked = tuple(filter(None, kingdoms))
            yield replace(truth, kingdoms=checked, kind="") if all(kingdoms) else truth


def _corrections_of(photo: GameFile) -> list[TrueKingdom | None]:
    """Each of its kingdoms once, or `None` for one that nobody has checked."""
    kingdoms: dict[int | None, TrueKingdom | None] = {}
    for path, number in photo.typed:
        found = find_kingdoms(path)
        if found.error and not found.has_no_squares:
            raise ScorerError(found.error.code, f"{path}: {found.error.message}")
        if found.typed and kingdoms.get(number) is None:
            faces = Kingdom.from_squares({at: one.face for at, one in found.typed.squares()})
            castle = found.castle_colour if found.castle_colour in CASTLE_COLOURS else None
            true = TrueKingdom(faces, score_kingdom(faces).total, castle=castle)
            mark = unchecked_mark(found.typed, in_games=False)
            is_unchecked = UNCHECKED in found.notices or mark in read_typed(path)
            kingdoms[number] = None if is_unchecked else true
    return list(kingdoms.values())
