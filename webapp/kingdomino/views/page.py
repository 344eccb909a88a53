"""The game's page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorer.rules.kingdom import CASTLE, Position, Square, Terrain
from scorer.rules.options import Options
from scorer.rules.ranking import DYNASTY_GAMES
from scorer.table.advising import may_advise
from scorer.table.boards import MAX_SIDE, likeliest, placed_photos
from scorer.table.counting import territories_to_count
from scorer.table.model import COLOURS, Seat, Table
from scorer.table.naming import question_about
from scorer.table.people import MAX_NAME_LENGTH
from scorer.table.pieces.parts import parts_in_play
from scorer.table.places import notation, place_key
from scorer.table.players import RankedPlayer
from scorer.table.seating import TOO_MANY, most_seats
from scorer.table.tracing import next_to_enter, strange_boards
from scorer.table.truth import checked_photos, why_no_truth
from webapp.games.overlay import Overlay
from webapp.kingdomino import wording
from webapp.kingdomino.advice import AdviceSheet
from webapp.kingdomino.bg_stats import bg_stats_link
from webapp.kingdomino.count_up import count_up
from webapp.kingdomino.expansions.views import FOR_TEMPLATES
from webapp.kingdomino.figures import KingdomFigure
from webapp.kingdomino.lead_chart import lead_chart
from webapp.kingdomino.picture import ResultPicture
from webapp.kingdomino.regulars import Regulars
from webapp.kingdomino.scene import table_photos, whole_table
from webapp.kingdomino.sitting import Sitting, last_step, version
from webapp.kingdomino.verdict import verdict_of
from webapp.language.words import speak_of
from webapp.storage.store import Game

_CLOSE_UPS = 4
_FUNCTIONS = (bg_stats_link, checked_photos, count_up, notation, place_key, question_about, version)
_FOR_TEMPLATES: dict[str, Any] = {
    one.__name__: one for one in (*_FUNCTIONS, why_no_truth, Overlay, Square, Terrain)
}
_FOR_TEMPLATES |= FOR_TEMPLATES | {
    "wording": wording,
    "lead_chart": lead_chart,
    "may_advise": may_advise,
    "next_to_enter": next_to_enter,
    "strange_boards": strange_boards,
    "AdviceSheet": AdviceSheet,
    "territories_to_count": territories_to_count,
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
    speak_of(standings.options.ruleset)
    # Only a player whom the address names gets a sheet, so none can act on someone else.
    named = table.find(request.args.get("player"))
    is_alone = len(table.seats) == 1 == len(table.boards)
    player = table.seats[0] if is_alone else named
    is_opened = player is not None and not is_alone
    entry = standings.entry_of(player.id) if player else None
    dynasty = None if is_opened or standings.hides_result else play.dynasty(standings)
    photos = [] if is_opened else table_photos(standings)
    scene = whole_table(standings, photos)
    figures = {one.seat.id: KingdomFigure(one) for one in standings.entries}
    has_picture = standings.entries and not (is_opened or standings.hides_result)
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
        photos=photos,
        scene=scene,
        figures=figures,
        result_picture=ResultPicture(game, standings, dynasty, scene) if has_picture else None,
        is_opened=is_opened,
        player=player,
        is_named=named is not None,
        entry=entry,
        **(_details(figures[entry.seat.id], standings.options) if entry else {}),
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


def _details(figure: KingdomFigure, options: Options) -> Mapping[str, Any]:
    entry, layout = figure.entry, figure.entry.layout
    return {
        "board": entry.board,
        "problems": entry.problems,
        "marks": {
            layout.place_of(position): "faulty" if problem in entry.grave_problems else "misplaced"
            for problem in entry.problems
            for position in problem.positions
        },
        "picker": _picker(entry, options),
        "overlay": figure.overlay,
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
                likeliest(entry.board, place, options),
                frozenset(half for domino in options.box for half in domino),
                [Overlay(photo.picture, photo.places) for photo in showing[:_CLOSE_UPS]],
            )
    return None
