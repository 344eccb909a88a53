"""What new photos do to a game: they add kingdoms, add views of them, or retake one."""

from collections.abc import Sequence
from dataclasses import replace

from flask import flash
from flask_babel import gettext as _

from scorer.game.twins import look_alike
from webapp.kingdomino.boards import read_and_mended
from webapp.kingdomino.further_views import can_join, new_views, weighing_answers
from webapp.kingdomino.names import names
from webapp.kingdomino.seating import colour_chance, give, is_open, seat
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.sightings import ReadPhoto, Sighting, sight
from webapp.kingdomino.stored import Board, StoredPlayer, StoredTable
from webapp.language.verdicts import listed


class UnclearRetake(Exception):
    """The photo shows several kingdoms, and nothing says which is the player's."""


def receive(
    table: StoredTable,
    photos: Sequence[ReadPhoto],
    sender: StoredPlayer | None = None,
    subject: StoredPlayer | None = None,
) -> list[StoredPlayer]:
    """Add the photos' kingdoms and views to the game, and return the players whom they concern.

    `sender` is a player with no kingdom yet, whose own photo this is. `subject` is a player with
    a kingdom, of which another view was asked for.
    """
    sightings, left_out = sight(table, photos)
    if subject:
        sightings = _as_view_of(subject, sightings)
    shown, unseated = [], []
    if sender and (own := _own(sender, [one for one in sightings if _is_free(one)])):
        board = own.held or own.board
        shown.append(board)
        unseated += give(table, sender, board)
        sightings.remove(own)
        if own.is_further_view:
            _add_views(board, own.board)
    unseated += [one.board for one in sightings if one.holder is None]
    viewed: list[Board] = []
    repeated: list[Board] = []
    for one in sightings:
        if held := one.held:
            added = one.is_further_view and _add_views(held, one.board)
            (viewed if added else repeated).append(held)
    if shown or viewed or not all(one.is_further_view for one in sightings):
        table["left_out"] = left_out  # A photo that adds nothing asks nothing again either.
    seat(table, unseated)
    with weighing_answers(viewed):
        settle_table(table)

    called = names(table)
    if subject and not any(one.holder is subject for one in sightings):
        name = called[subject["id"]]
        flash(_("This photo does not seem to show the kingdom of %(name)s.", name=name))
    if viewed:
        whose = listed([called[owner["id"]] for owner in _owners(table, viewed)])
        flash(_("Another view was added for %(names)s.", names=whose))
    for owner in _owners(table, repeated):
        flash(_already_held(called[owner["id"]]))
    return _owners(table, shown or unseated or viewed or repeated)


def retake(table: StoredTable, photo: ReadPhoto, player: StoredPlayer) -> None:
    """Replace one player's kingdom. The neighbours that the photo caught are ignored."""
    sightings, _left_out = sight(table, [photo])
    others = [one for one in table["players"] if one is not player]

    def holder(one: Sighting) -> StoredPlayer | None:
        likes = (p for p in (player, *others) if _holds_its_like(p, one))
        return one.holder or next(likes, None)

    free = [one for one in sightings if holder(one) is None]
    own = next((one for one in sightings if holder(one) is player), None) or _own(player, free)
    if own:
        give(table, player, own.board)
        settle_table(table)
    elif free:
        raise UnclearRetake
    elif other := holder(sightings[0]):
        flash(_already_held(names(table)[other["id"]]))


def _holds_its_like(player: StoredPlayer, sighting: Sighting) -> bool:
    held = read_and_mended(player["board"]) if player["board"] else ()
    return any(look_alike(sighting.kingdom, one) for one in held)


def _is_free(sighting: Sighting) -> bool:
    return sighting.holder is None or is_open(sighting.holder)


def _own(player: StoredPlayer, sightings: Sequence[Sighting]) -> Sighting | None:
    """Pick the player's kingdom: the only whole one, or else the only one of their colour."""
    choices = [one for one in sightings if one.is_whole] or list(sightings)
    if len(choices) > 1:
        choices = [one for one in choices if _colour_chance(one, player["colour"]) > 0.5]
    return choices[0] if len(choices) == 1 else None


def _colour_chance(sighting: Sighting, colour: str | None) -> float:
    held = sighting.held if sighting.is_further_view else None
    return colour_chance(held or sighting.board, colour)


def _as_view_of(player: StoredPlayer, sightings: list[Sighting]) -> list[Sighting]:
    """Give the player the sighting that fits their kingdom, even though a domino may differ."""
    held = player["board"]
    if held is None or any(one.held is held and one.is_further_view for one in sightings):
        return sightings
    for one in sightings:
        if one.holder in (None, player) and can_join(held, one.board):
            theirs = replace(one, holder=player, held=held, is_further_view=True)
            return [theirs if other is one else other for other in sightings]
    return sightings


def _add_views(board: Board, further: Board) -> bool:
    """Add the views that the board lacks, and return whether there were any."""
    views = new_views(board, further)
    board["views"] += views
    return bool(views)


def _owners(table: StoredTable, boards: Sequence[Board]) -> list[StoredPlayer]:
    return [player for board in boards for player in table["players"] if player["board"] is board]


def _already_held(name: str) -> str:
    return _("%(name)s already has this kingdom, so it was not added again.", name=name)
