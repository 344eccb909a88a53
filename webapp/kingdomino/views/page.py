"""The game's page, and its line among past games."""

from dataclasses import dataclass
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorer.rules.expansions import EXPANSIONS, MARKS
from scorer.rules.kingdom import CASTLE, Position, Square, Terrain
from scorer.rules.options import Options
from scorer.rules.ranking import DYNASTY_GAMES
from webapp.games.kinds import GameKind, PlayerResult, game_blueprint, register_kind
from webapp.games.overlay import Overlay
from webapp.games.stored import notation, place_key
from webapp.handling.names import MAX_NAME_LENGTH
from webapp.kingdomino import stored, wording
from webapp.kingdomino.boards import MAX_SIDE, MendedBoard, likeliest, read_squares
from webapp.kingdomino.seating import too_many_players
from webapp.kingdomino.standings import dynasty_of, is_grave, standings_of
from webapp.language.messages import translated
from webapp.storage.store import Game

blueprint = game_blueprint("kingdomino")

QUEST_CHOICES = {quest.key: quest for one in EXPANSIONS for quest in one.quests}


@dataclass(frozen=True)
class Picker:
    """The choices for the square that was tapped."""

    place: Position
    current: Square | None
    likeliest: list[Square | None]
    faces: frozenset[Square]


def show(game: Game) -> ResponseReturnValue:
    table = stored.table_of(game)
    standings = standings_of(table)
    players = {player["id"]: player for player in table["players"]}
    player = players.get(request.args.get("player", ""), next(iter(players.values()), None))
    entry = standings.entry_of(player) if player else None
    details: dict[str, Any] = {}
    if entry and (board := entry.player["board"]):
        problems, seen = entry.problems, board["seen"]
        details = {
            "board": board,
            "problems": problems,
            "marks": {
                entry.layout.place_of(position): "faulty" if is_grave(problem) else "misplaced"
                for problem in problems
                for position in problem.positions
            },
            "picker": _picker(board, entry.layout, standings.options),
            "overlay": Overlay(seen["picture"], seen["places"]) if seen else None,
            "pictured": {*read_squares(board), *entry.layout.squares, *entry.layout.doubts},
        }
    return render_template(
        "kingdomino/game.html",
        game=game,
        table=table,
        standings=standings,
        dynasty=dynasty_of(game, standings),
        player=player,
        is_named=request.args.get("player") in players,
        entry=entry,
        stored=stored,
        notation=notation,
        place_key=place_key,
        wording=wording,
        translated=translated,
        too_many_players=too_many_players,
        **details,
        CASTLE=CASTLE,
        DYNASTY_GAMES=DYNASTY_GAMES,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        MARKS=MARKS,
        MAX_SIDE=MAX_SIDE,
        QUEST_CHOICES=QUEST_CHOICES,
        Square=Square,
        Terrain=Terrain,
    )


def _picker(board: stored.Board, layout: MendedBoard, options: Options) -> Picker | None:
    for place in layout.frame.places:
        if place_key(place) == request.args.get("square"):
            faces = frozenset(half for domino in options.box for half in domino)
            return Picker(place, layout.squares.get(place), likeliest(board, place), faces)
    return None


def results(game: Game) -> list[PlayerResult]:
    """A kingdom whose entry by hand was never begun is no result, and would spoil an average."""
    entries = [one for one in standings_of(stored.table_of(game)).entries if one.layout.squares]
    return [
        PlayerResult(
            entry.name,
            entry.score.total,
            entry.rank if len(entries) > 1 else None,
            " / ".join(entry.kingdom.trimmed().lines()),
        )
        for entry in entries
    ]


register_kind(blueprint, GameKind(stored.KIND, lambda: "Kingdomino", "castle", show, results))
