"""The game's page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorer.rules.kingdom import CASTLE, Position, Square, Terrain
from scorer.rules.options import Options
from scorer.rules.ranking import DYNASTY_GAMES
from webapp.games.kinds import game_blueprint
from webapp.games.overlay import Overlay
from webapp.games.stored import notation, place_key
from webapp.handling.names import MAX_NAME_LENGTH
from webapp.kingdomino import identities, stored, wording
from webapp.kingdomino.boards import MAX_SIDE, likeliest, placed_photos, read_squares
from webapp.kingdomino.dynasty import dynasty_of
from webapp.kingdomino.overview import overviews
from webapp.kingdomino.people import existing_table, person_of
from webapp.kingdomino.renaming import question_about
from webapp.kingdomino.seating import is_open, too_many_players
from webapp.kingdomino.standings import RankedPlayer, is_grave, standings_of
from webapp.kingdomino.verdict import verdict_of
from webapp.storage.store import Game

blueprint = game_blueprint("kingdomino")

_CLOSE_UPS = 4


@dataclass(frozen=True)
class Picker:
    """The choices for the square that was tapped."""

    place: Position
    current: Square | None
    likeliest: list[Square | None]
    faces: frozenset[Square]
    close_ups: list[Overlay]
    """Of each photo that shows the place."""


def show(game: Game) -> ResponseReturnValue:
    table = stored.table_of(game)
    standings = standings_of(table)
    players = {player["id"]: player for player in table["players"]}
    # Only a player whom the address names gets a sheet, so none can act on someone else.
    named = players.get(request.args.get("player", ""))
    player = named or next((one for one in players.values() if one["board"]), None)
    entry = standings.entry_of(player) if player else None
    dynasty = dynasty_of(game, standings)
    return render_template(
        "kingdomino/game.html",
        game=game,
        table=table,
        standings=standings,
        dynasty=dynasty,
        verdict=verdict_of(standings, dynasty),
        has_rematch=existing_table(table["rematch"]) is not None,
        overviews=overviews(standings),
        player=player,
        is_named=named is not None,
        entry=entry,
        **(_details(entry, standings.options) if entry else {}),
        is_open=is_open,
        identities=identities,
        person_of=person_of,
        question_about=question_about,
        notation=notation,
        overlay_of=Overlay,
        place_key=place_key,
        stored=stored,
        too_many_players=too_many_players,
        wording=wording,
        CASTLE=CASTLE,
        DYNASTY_GAMES=DYNASTY_GAMES,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        MAX_SIDE=MAX_SIDE,
        Square=Square,
        Terrain=Terrain,
    )


def _details(entry: RankedPlayer, options: Options) -> Mapping[str, Any]:
    board, layout, seen = entry.board, entry.layout, entry.board["seen"]
    return {
        "board": board,
        "problems": entry.problems,
        "marks": {
            layout.place_of(position): "faulty" if is_grave(problem) else "misplaced"
            for problem in entry.problems
            for position in problem.positions
        },
        "picker": _picker(entry, options),
        "overlay": Overlay(seen["picture"], seen["places"]) if seen else None,
        "pictured": {*read_squares(board), *layout.squares, *layout.doubts},
    }


def _picker(entry: RankedPlayer, options: Options) -> Picker | None:
    key = request.args.get("square")
    for place in (*entry.layout.frame.places, *entry.layout.doubts):
        if place_key(place) == key:
            photos = placed_photos(entry.board)
            showing = [photo for photo in photos if key in photo["places"]] or photos[:1]
            return Picker(
                place,
                entry.layout.squares.get(place),
                likeliest(entry.board, place),
                frozenset(half for domino in options.box for half in domino),
                [Overlay(photo["picture"], photo["places"]) for photo in showing[:_CLOSE_UPS]],
            )
    return None
