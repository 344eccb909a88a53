"""A player's edits to one kingdom."""

from flask import abort, request

from scorer.common.errors import ScorerError
from scorer.notation.grids import parse_grid, parse_square
from scorer.notation.typed_lines import numbered_lines
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.rulebook import Ruleset
from scorer.rules.rulesets import family_of
from scorer.table import mending
from scorer.table.boards import layout_of, with_marks_of
from scorer.table.places import notation, parse_place, place_key
from scorer.table.refusals import Refused
from scorer.table.standings import standings_of
from webapp.handling.forms import as_seen
from webapp.kingdomino.looks import fill, look_ahead
from webapp.kingdomino.sitting import RESULT, Query, Sitting, action


@action("players/<player_id>/square", before=look_ahead)
def square(play: Sitting, player_id: str) -> Query:
    """Only this square must be as the phone saw it, so two phones can mend one kingdom."""
    try:
        place, chosen = parse_place(request.form["place"]), parse_square(request.form["square"])
    except ValueError:
        abort(400)
    before, layout = play.table, layout_of(play.board(player_id))
    current = layout.squares.get(place)
    play.table = mending.mend_square(before, player_id, place, chosen)
    as_seen(notation(current), agreed=notation(with_marks_of(current, chosen)))
    if layout.blanks:  # Once all are filled in, nothing moves under the eyes of whoever checks.
        fill(play, player_id)
    if place in layout.blanks:
        # The next in reading order, going round, so that each square takes one tap.
        blanks = layout_of(play.table.board(player_id)).blanks
        onward = min(blanks, key=lambda one: (one < place, one), default=None)
        return _to_square(player_id, onward)
    if "in_card" in request.form:
        return RESULT
    asked = standings_of(before).questions if place in layout.doubts else ()
    if (player_id, place) in ((one.entry.seat.id, one.place) for one in asked):
        onward_questions = (one for one in standings_of(play.table).questions if one.place)
        following = next(onward_questions, None)
        return _to_square(following.entry.seat.id, following.place) if following else RESULT
    return None


@action("players/<player_id>/back", before=look_ahead)
def step_back(play: Sitting, player_id: str) -> Query:
    play.board(player_id)
    play.table, place = mending.step_back(play.table, player_id)
    fill(play, player_id)
    return _to_square(player_id, place)


@action("players/<player_id>/resize")
def resize(play: Sitting, player_id: str) -> None:
    verb, _separator, side = request.form["change"].partition("-")
    step = {"add": 1, "remove": -1}.get(verb) or abort(400)
    play.table = mending.resize(play.table, play.unchanged(player_id), side, step)


@action("players/<player_id>/typed")
def typed(play: Sitting, player_id: str) -> None:
    kingdom = _typed_kingdom(play.table.rules.options.ruleset)
    play.table = mending.retype(play.table, play.unchanged(player_id), kingdom)


@action("players/<player_id>/confirm")
def confirm(play: Sitting, player_id: str) -> Query:
    play.table = mending.confirm(play.table, play.unchanged(player_id))
    return RESULT if "in_card" in request.form else None


def _to_square(player_id: str, place: Position | None) -> Query:
    return {"player": player_id, "square": place and place_key(place)}


def _typed_kingdom(ruleset: Ruleset) -> Kingdom:
    text = request.form["grid"]
    rows = [line.split() for line in text.splitlines() if line.strip()]
    # A kingdom that is still to be entered is all dots, which no typed file may be.
    if rows and all(row == ["."] * len(rows[0]) for row in rows):
        return Kingdom(((None,) * len(rows[0]),) * len(rows))
    try:
        return parse_grid(numbered_lines(text), family_of(ruleset))
    except ScorerError as error:
        if error.code == "too_large":
            raise Refused(mending.OUT_OF_SIZE) from error
        raise
