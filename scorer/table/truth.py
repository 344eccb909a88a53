"""When a game's mended kingdoms can stand as the truth about its photos."""

from scorer.common.messages import Message
from scorer.table.boards import placed_photos, read_squares
from scorer.table.model import Board
from scorer.table.places import Picture
from scorer.table.players import RankedPlayer
from scorer.table.standings import TableStandings


def checked_photos(standings: TableStandings, board: Board) -> dict[Picture, list[RankedPlayer]]:
    """The photos of one kingdom, each with all the kingdoms that it shows."""
    entries = sorted(standings.entries, key=lambda one: standings.table.seats.index(one.seat))
    return {one: [e for e in entries if one in _photos_of(e.board)] for one in _photos_of(board)}


def why_no_truth(standings: TableStandings, board: Board) -> Message | None:
    """A reading that nobody has checked would only agree with itself."""
    shown = [entry for own in checked_photos(standings, board).values() for entry in own]
    if any(one.layout.is_unfinished or one.layout.causes for one in shown):
        return Message("First enter every kingdom in the photo, and answer what is asked about it.")
    if not any(map(_was_mended, shown)):
        return Message(
            "Nothing in this photo has been mended, so there is no misreading to report."
        )
    return None


def _was_mended(entry: RankedPlayer) -> bool:
    board = entry.board
    is_recoloured = board.seen and board.colour != board.seen.colour
    return bool(
        entry.layout.faces != read_squares(board) or entry.layout.confirmed or is_recoloured
    )


def _photos_of(board: Board) -> list[Picture]:
    """Those that a kingdom was read from, or the one that it was copied from by hand."""
    return [photo.picture for photo in placed_photos(board)] or [*filter(None, [board.photo])]
