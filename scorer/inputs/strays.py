"""The files in a game's folder that are not scored. Any of them may be a player's, but clutter."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path

from scorer.common.errors import ScorerError
from scorer.common.files import (
    PHOTO_SUFFIXES,
    RAW_ADVICE,
    RAW_SUFFIXES,
    is_output,
    is_typed,
    open_input,
)
from scorer.common.messages import Message
from scorer.game.results import Notice
from scorer.inputs.folders import files_under

ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz")

_SYSTEM_FILES = re.compile(r"(eh)?thumbs\.db|desktop\.ini|icon\r|.*zone\.identifier", re.I)
_PHOTO_COMPANIONS = RAW_SUFFIXES | {".mov", ".mp4", ".xmp"}
"""A camera's raw file, a live photo's film and an editor's notes have the name of their photo."""
_NOTES = re.compile(
    r"(?<![^\W\d_])(?:notes?|appunti|read ?me|lisez.?moi|leggimi|rules|r[eè]gles|regole|log"
    r"|players|entrants|joueurs|giocatori|results|r[eé]sultats|risultati|scores)(?![^\W\d_])",
    re.IGNORECASE,
)
_OUR_RESULTS = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:source,kingdom,|game,rank,|rank,player,"
    rb'|\{"(?:source|game|standings|round|photo)": '
    rb"|\s*<!doctype html>.*default-src 'none'; img-src data:)",
    re.DOTALL,
)
_LONGEST_RESULTS, _START = 10**12, 500


def stray_files(folder: str, scored: Collection[str], skip: Callable[[str], bool]) -> Iterator[str]:
    """The files under the folder that are not among those `scored`, and are not known clutter."""
    known = set(scored)
    names = {Path(path).parent / Path(path).stem for path in known}
    for path in files_under(folder, None):
        if not (path in known or skip(path) or _is_clutter(Path(path), names)):
            yield path


def is_nobodys(path: str) -> bool:
    """Whether a file that holds no kingdom is plainly notes, or results that this program wrote."""
    return is_our_results(path) or (is_typed(path) and bool(_NOTES.search(Path(path).stem)))


def is_our_results(path: str) -> bool:
    with suppress(ScorerError, OSError), open_input(path, _LONGEST_RESULTS, "") as file:
        return bool(_OUR_RESULTS.match(file.read(_START)))
    return False


def not_scored(path: str) -> Notice:
    suffix = Path(path).suffix.lower()
    if suffix in ARCHIVES:
        template = Message("{path} was not scored. Unpack it, and remove the archive.")
    elif suffix in RAW_SUFFIXES:
        template = Message("{path} was not scored. {advice}")
    elif is_output(path) and is_typed(path):
        template = Message("{path} was not scored. Put it beside its photo, or remove it.")
    else:
        template = Message(
            "{path} was not scored. Save it as a photo, as CSV or as plain text, "
            "or move it out of the folder."
        )
    return Notice(template.filled(path=path, advice=RAW_ADVICE), needs_review=True)


def _is_clutter(path: Path, scored_names: Collection[Path]) -> bool:
    suffix = path.suffix.lower()
    return (
        suffix == ".aae"
        or (suffix in _PHOTO_COMPANIONS and path.with_suffix("") in scored_names)
        or (suffix in PHOTO_SUFFIXES and is_output(str(path)))
        or bool(_SYSTEM_FILES.fullmatch(path.name))
    )
