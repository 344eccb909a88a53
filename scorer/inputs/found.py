"""Reads one photo or typed file into a `Found`."""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from scorer.common.errors import ScorerError
from scorer.common.files import is_typed, read_typed
from scorer.common.messages import Message
from scorer.game.found import Found
from scorer.game.results import Notice
from scorer.notation.grids import castle_colour_in, parse_kingdom
from scorer.notation.totals import parse_total
from scorer.rules.kingdom import Kingdom

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.teaching.box import TaughtBox
    from scorer.vision.decode.photo import Photo

UNCHECKED = Notice(
    Message("This reading of a doubtful photo has not been checked yet."), needs_review=True
)


def found_in(
    photo: "Photo",
    source: str = "",
    kept: str | bytes | None = None,
    box: "TaughtBox | None" = None,
) -> Found:
    """Read a photo. Raises `ScorerError` when it shows no kingdom."""
    from scorer.vision.pipeline import read_table

    table = box.read_table(photo) if box else read_table(photo)
    return Found(
        source,
        readings=table.kingdoms,
        left_out=table.left_out,
        photo=kept,
        spares=tuple(one.faces for one in table.spares),
    )


def found_in_text(text: str, source: str) -> Found:
    """Read a typed kingdom. Raises `ScorerError` when it is none."""
    kingdom = parse_kingdom(text)
    notices = (UNCHECKED,) if unchecked_mark(kingdom) in text else ()
    return Found(source, kingdom, castle_colour=castle_colour_in(text), notices=notices)


def found_total(text: str, source: str) -> Found | None:
    """A player's bare total, if that is all that the text holds."""
    total = parse_total(text)
    return None if total is None else Found(source, Kingdom(()), bare_total=total)


def unchecked_mark(kingdom: Kingdom, *, in_games: bool = True) -> str:
    """Words for a written reading's comment. They stop counting once any square is changed.

    `evaluate` takes no such reading for the truth. With `in_games`, it is no correction either.
    """
    checksum = zlib.crc32("/".join(kingdom.lines()).encode())
    return f"Unchecked{'' if in_games else ' for evaluate'} ({checksum:08x})"


def found_in_photo_file(path: str, box: "TaughtBox | None" = None) -> Found:
    from scorer.vision.decode.photo import open_photo

    return found_in(open_photo(path), path, str(Path(path).absolute()), box)


def find_kingdoms(path: str, box: "TaughtBox | None" = None) -> Found:
    """Read a typed file or a photo, keeping any error as part of the answer."""
    try:
        if is_typed(path):
            return found_in_text(read_typed(path), path)
        return found_in_photo_file(path, box)
    except ScorerError as error:
        return failed(path, error)


def failed(source: str, error: ScorerError) -> Found:
    # A fresh error, since the traceback of the one raised holds on to the photo.
    return Found(source, error=type(error)(error.code, error.message))
