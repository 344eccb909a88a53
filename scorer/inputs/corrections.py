"""A game's files: which typed ones correct a photo, which are players, and which are neither."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from scorer.common.errors import ScorerError
from scorer.common.files import is_output, is_typed, read_typed
from scorer.common.messages import Message
from scorer.game.found import Correction, Found
from scorer.game.names import name_in, name_key
from scorer.game.results import Notice
from scorer.inputs.folders import entries_of, files_under, folder_of, is_folder, read_input
from scorer.inputs.found import UNCHECKED, found_total
from scorer.inputs.strays import is_nobodys, is_our_results, not_scored, stray_files
from scorer.notation.typed_lines import split_lines
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import same_kingdom

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

# How `--annotate` numbers a name that was taken, and then each kingdom of a photo.
_NUMBERED = re.compile(r"(?P<copy>(?P<photo>.*?)(?:-[0-9]+)?)(?:\.(?P<kingdom>[1-9][0-9]?))?", re.S)


@dataclass(frozen=True)
class GameFile:
    """A photo or typed kingdom to read, with the typed files that stand for it."""

    path: str
    given: str
    """The path that was given: this one, or a folder above it."""
    typed: tuple[tuple[str, int | None], ...] = ()
    """Each correction, and the number of the kingdom that its name gives."""
    player: str | None = None
    must_count: bool = False
    """Whether passing it over as notes, or one of its corrections, makes the game provisional."""
    may_be_table: bool = False
    """Whether a photo of several kingdoms is the whole table's, rather than `player`'s."""
    owners: tuple[tuple[str, str], ...] = ()
    """For a photo of the whole table, each castle's colour or number, with its player."""
    is_stray: bool = False
    """Whether it is of a kind that cannot be scored, though it may be a player's."""

    @property
    def paths(self) -> list[str]:
        return [self.path, *(path for path, _ in self.typed)]

    @property
    def searched(self) -> bool:
        """Whether it was found by searching a folder. Only such a file may be mere notes."""
        return self.path != self.given


def game_files(
    paths: Iterable[str], skip: Callable[[str], bool] = lambda path: False
) -> tuple[list[GameFile], list[str]]:
    """The files in and at these paths, and the written readings that were passed over."""
    listed: list[GameFile] = []
    strays: list[GameFile] = []
    for path in paths:
        found = list(files_under(path)) if is_folder(path) else []
        others = stray_files(path, found, skip) if is_folder(path) else ()
        strays += [GameFile(one, path, is_stray=True) for one in others if not is_nobodys(one)]
        found = [one for one in found if not skip(one) and (is_typed(one) or not is_output(one))]
        listed += [GameFile(one, path) for one in found or [path]]
    listed = [one for one in listed if not skip(one.path)]
    named = {_real(one.path) for one in listed}
    copies = _copies_elsewhere(listed)
    files = with_corrections([one for one in listed if one.path not in copies], skip)
    return files + [one for one in strays if _real(one.path) not in named], copies


def with_corrections(files: Sequence[GameFile], skip: Callable[[str], bool]) -> list[GameFile]:
    """Attach to each photo the typed files that correct it, and take those out of the list."""
    by_folder: dict[str, list[GameFile]] = defaultdict(list)
    for one in files:
        if not is_folder(one.path):
            by_folder[_real(folder_of(one.path))].append(one)
    typed: dict[str, list[tuple[str, int | None]]] = defaultdict(list)
    for listed in by_folder.values():
        beside = [path for path in _files_beside(listed[0].path) if not skip(path)]
        own = [one.path for one in listed]
        owners, photos = _owners(own), _owners([one for one in beside if not is_typed(one)])
        given = set(map(_real, own))
        for path in sorted(filter(is_typed, beside), key=lambda path: (is_output(path), len(path))):
            key, number = _claim(path, photos)
            owner = owners.get(key)
            if owner is None or _real(owner) == _real(path):
                continue
            # With the photo gone, a written reading still belongs to the typed file of its name.
            if not is_typed(owner) or (is_output(path) and _real(path) in given):
                typed[owner].append((path, number))
    taken = {_real(path) for own in typed.values() for path, _ in own}
    return [
        replace(one, typed=tuple(typed.get(one.path, ())))
        for one in files
        if _real(one.path) not in taken
    ]


def read_game_file(
    file: GameFile, box: "TaughtBox | None" = None
) -> tuple[list[Found], list[Notice]]:
    """Read a file with its corrections. A correction that fails is returned as an input too."""
    if file.is_stray:
        return [], [not_scored(file.path)]
    found = _read_or_total(file.path, box)
    is_table = file.may_be_table and len(found.readings) > 1
    found = replace(found, player=None if is_table else file.player)
    failures, notices = [], []
    chosen: dict[int | None, Correction] = {}
    if found.typed:
        chosen[None] = Correction(found.source, found.typed)
    for path, number in file.typed:
        typed = _read_or_total(path)
        is_total = typed.bare_total is not None
        if is_total and not chosen and (found.player or len(found.readings) < 2):
            found = replace(typed, player=found.player)
            chosen[None] = Correction(path, Kingdom(()))
        elif is_total or _is_notes(typed):
            notices.append(_passed_over(path, file.must_count or is_total))
        elif typed.typed is None:
            failures.append(typed)
        elif UNCHECKED not in typed.notices:
            correction = Correction(path, typed.typed, number, typed.castle_colour)
            first = chosen.setdefault(number, correction)
            if not same_kingdom(first.kingdom, correction.kingdom):
                message = Message(
                    "{first} was scored, but {other} differs from it. Keep one.",
                    first=first.source,
                    other=path,
                )
                notices.append(Notice(message, needs_review=True))
    if chosen and not found.typed:
        found = _corrected(found, chosen)
    elif file.searched and _is_notes(found):
        may_be_players = file.must_count or not is_nobodys(file.path)
        return failures, [_passed_over(file.path, may_be_players), *notices]
    return [found, *failures], notices


def _read_or_total(path: str, box: "TaughtBox | None" = None) -> Found:
    found = read_input(path, box)
    if found.error and found.error.code == "bad_grid":
        with suppress(ScorerError):
            return found_total(read_typed(path), path) or found
    return found


def _corrected(found: Found, corrections: Mapping[int | None, Correction]) -> Found:
    if found.error and found.error.code == "no_kingdom":  # It is still evidence.
        found = replace(found, photo=_real(found.source))
    if None in corrections and (found.player is not None or len(found.readings) < 2):
        # It stands for the whole photo, so the photo's own doubt has been looked at.
        seen = tuple(Notice(one.message) for one in found.left_out)
        found = replace(found, left_out=(), notices=seen)
    return replace(found, corrections=tuple(corrections.values()), error=None)


def _is_notes(found: Found) -> bool:
    if found.error is None or not is_typed(found.source):
        return False
    with suppress(OSError, ScorerError):
        return (
            found.has_no_squares
            or Path(found.source).stat().st_size == 0
            or is_our_results(found.source)
        )
    return False


def _passed_over(path: str, needs_review: bool) -> Notice:
    message = Message("{path} holds no kingdom, and was passed over.", path=path)
    if needs_review:
        template = Message("{notice} If it is no player’s, move it out of the folder.")
        message = template.filled(notice=message)
    return Notice(message, needs_review)


def _real(path: str) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (a link beside a photo is beside that photo)


def _files_beside(path: str) -> list[str]:
    with suppress(OSError):
        names = [Path(one).name for one in entries_of(folder_of(path)) if not is_folder(one)]
        return [path.removesuffix(Path(path).name) + name for name in names]
    return []


def _owners(paths: Sequence[str]) -> dict[str, str]:
    """For each name, the file that others of that name belong to: a photo before a typed file."""
    ordered = sorted(paths, key=lambda path: (is_output(path), is_typed(path)))
    originals = (path for path in ordered if is_typed(path) or not is_output(path))
    owners: dict[str, str] = {}
    for path in originals:
        owners.setdefault(name_key(name_in(path)), path)
    return owners


def _claim(path: str, photos: Mapping[str, str]) -> tuple[str, int | None]:
    """The name that a typed file goes under, and which kingdom of that photo it is."""
    name = name_key(name_in(path))
    parts = _NUMBERED.fullmatch(name)
    assert parts is not None
    number = int(parts["kingdom"]) if parts["kingdom"] else None
    if name not in photos:
        if parts["copy"] in photos:
            return parts["copy"], number
        # Alice-2 may as well be another player, so the reading itself must name the photo.
        if parts["photo"] in photos and _names(path, photos[parts["photo"]]):
            return parts["photo"], number
    return name, None


def _names(path: str, photo: str) -> bool:
    with suppress(ScorerError):
        return f"{Path(photo).name}." in split_lines(read_typed(path))[0]
    return False


def _copies_elsewhere(files: Sequence[GameFile]) -> list[str]:
    """The readings that `--annotate` wrote into a folder of their own, for photos listed here."""
    originals = [one.path for one in files if not is_output(one.path)]
    in_use = set(map(folder_of, originals))
    photos = _owners([path for path in originals if not is_typed(path)])
    return [
        one.path
        for one in files
        if one.searched
        and folder_of(one.path) not in in_use
        and _claim(one.path, photos)[0] in photos
    ]
