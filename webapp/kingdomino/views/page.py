"""The game's page."""

import base64
from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorer.rules.kingdom import CASTLE, Position, Square, Terrain
from scorer.rules.options import Options
from scorer.rules.ranking import DYNASTY_GAMES
from scorer.table.boards import MAX_SIDE, likeliest, placed_photos, read_squares
from scorer.table.dynasty import Dynasty
from scorer.table.model import COLOURS, Seat, Table
from scorer.table.naming import question_about
from scorer.table.people import MAX_NAME_LENGTH
from scorer.table.pieces.parts import parts_in_play
from scorer.table.places import notation, place_key
from scorer.table.seating import TOO_MANY, most_seats
from scorer.table.standings import RankedPlayer, TableStandings
from scorer.table.truth import checked_photos, why_no_truth
from webapp.games.overlay import Overlay
from webapp.kingdomino import wording
from webapp.kingdomino.bg_stats import bg_stats_link
from webapp.kingdomino.count_up import count_up
from webapp.kingdomino.expansions.views import FOR_TEMPLATES
from webapp.kingdomino.overview import overviews
from webapp.kingdomino.picture import result_svg
from webapp.kingdomino.regulars import Regulars
from webapp.kingdomino.sitting import Sitting, last_step, version
from webapp.kingdomino.verdict import verdict_of
from webapp.storage.store import Game

_CLOSE_UPS = 4
_FUNCTIONS = (bg_stats_link, checked_photos, count_up, notation, place_key, question_about, version)
_FOR_TEMPLATES: dict[str, Any] = {
    one.__name__: one for one in (*_FUNCTIONS, why_no_truth, Overlay, Square, Terrain)
}
_FOR_TEMPLATES |= FOR_TEMPLATES | {
    "wording": wording,
    "CASTLE": CASTLE,
    "COLOURS": COLOURS,
    "DYNASTY_GAMES": DYNASTY_GAMES,
    "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
    "MAX_SIDE": MAX_SIDE,
    "TOO_MANY": TOO_MANY,
}


class Picker(NamedTuple):
    """The choices for the square that was tapped."""

    place: Position
    current: Square | None
    likeliest: list[Square | None]
    faces: frozenset[Square]
    close_ups: list[Overlay]
    """Of each photo that shows the place."""


def show(game: Game) -> ResponseReturnValue:
    play = Sitting(game)
    table, standings = play.table, play.standings()
    # Only a player whom the address names gets a sheet, so none can act on someone else.
    named = table.find(request.args.get("player"))
    player = named or next((one for one in table.seats if one.board), None)
    entry = standings.entry_of(player.id) if player else None
    dynasty = play.dynasty(standings)
    return render_template(
        "kingdomino/game.html",
        game=game,
        table=table,
        standings=standings,
        company=play.company,
        regulars=Regulars(play),
        dynasty=dynasty,
        verdict=verdict_of(standings, dynasty),
        has_rematch=play.succession.rematch is not None,
        in_play=[part.name for part in parts_in_play(standings.options)],
        most_seats=most_seats(table),
        overviews=overviews(standings),
        result_picture=_picture_url(standings, dynasty) if standings.entries else None,
        player=player,
        is_named=named is not None,
        entry=entry,
        **(_details(entry, standings.options) if entry else {}),
        **_FOR_TEMPLATES,
    )


def after_undo(table: Table, replaced: Table) -> dict[str, str]:
    """Settling touches the neighbours too, so a kingdom that was itself changed is shown first."""

    def is_only_settled(seat: Seat) -> bool:
        was = replaced.find(seat.id)
        return bool(
            was and was.board and seat.board and last_step(was.board) == last_step(seat.board)
        )

    changed = [seat for seat in table.seats if seat != replaced.find(seat.id)]
    return {"player": min(changed, key=is_only_settled).id} if changed else {}


def _picture_url(standings: TableStandings, dynasty: Dynasty | None) -> str:
    """The picture itself: neither printing nor the share sheet would wait for a request."""
    encoded = base64.b64encode(result_svg(standings, dynasty).encode()).decode()
    return f"data:image/svg+xml;base64,{encoded}"


def _details(entry: RankedPlayer, options: Options) -> Mapping[str, Any]:
    board, layout, seen = entry.board, entry.layout, entry.board.seen
    return {
        "board": board,
        "problems": entry.problems,
        "marks": {
            layout.place_of(position): "faulty" if problem in entry.grave_problems else "misplaced"
            for problem in entry.problems
            for position in problem.positions
        },
        "picker": _picker(entry, options),
        "overlay": Overlay(seen.picture, seen.places) if seen else None,
        "pictured": {*read_squares(board), *layout.squares, *layout.doubts},
    }


def _picker(entry: RankedPlayer, options: Options) -> Picker | None:
    key = request.args.get("square")
    for place in (*entry.layout.frame.places, *entry.layout.doubts):
        if place_key(place) == key:
            photos = placed_photos(entry.board)
            showing = [photo for photo in photos if key in photo.places] or photos[:1]
            return Picker(
                place,
                entry.layout.squares.get(place),
                likeliest(entry.board, place),
                frozenset(half for domino in options.box for half in domino),
                [Overlay(photo.picture, photo.places) for photo in showing[:_CLOSE_UPS]],
            )
    return None
