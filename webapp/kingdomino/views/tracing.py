"""Entering kingdoms of unknown artwork over their photos."""

from flask import request

from scorer.table import mending, settings, tracing
from scorer.table.boards import layout_of
from scorer.table.places import place_key
from webapp.kingdomino.looks import fill, look_ahead
from webapp.kingdomino.sitting import RESULT, Query, Sitting, action


@action("trace")
def trace(play: Sitting) -> Query:
    """The form may say which game it is, since the camera cannot tell."""
    play.table = tracing.trace_strange_boards(play.table)
    usual = play.table.rules.options.ruleset.name
    if (rules := request.form.get("rules", usual)) != usual:
        play.table = settings.choose_ruleset(play.table, rules)
    return _to_next_kingdom(play)


@action("players/<player_id>/enter", before=look_ahead)
def enter(play: Sitting, player_id: str) -> Query:
    return _to_first_blank(play, player_id)


@action("players/<player_id>/accept", before=look_ahead)
def accept(play: Sitting, player_id: str) -> Query:
    """Stay with a kingdom that the rules object to, and otherwise go on to the next."""
    play.table = mending.confirm(play.table, play.unchanged(player_id))
    entry = play.standings().entry_of(player_id)
    return None if entry and entry.breaks_a_rule else _to_next_kingdom(play)


def _to_next_kingdom(play: Sitting) -> Query:
    seat = tracing.next_to_enter(play.table)
    return _to_first_blank(play, seat.id) if seat else RESULT


def _to_first_blank(play: Sitting, player_id: str) -> Query:
    fill(play, player_id)
    first = min(layout_of(play.table.board(player_id)).blanks, default=None)
    return {"player": player_id, "square": first and place_key(first), "_anchor": "top"}
