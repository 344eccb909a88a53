"""A player's name, castle, extra points and seat."""

from flask import request
from flask_babel import gettext as _

from scorer.game.names import same_person
from scorer.notation.totals import parse_total
from scorer.table import naming, seats
from scorer.table.people import typed_name
from scorer.table.refusals import Stale
from webapp.handling.context import browser_id, store
from webapp.handling.forms import as_seen, merged
from webapp.handling.refusals import Refusal
from webapp.kingdomino.sitting import RESULT, Query, Sitting, action


@action("players/<player_id>/name")
def rename(play: Sitting, player_id: str) -> Query:
    """Set a seat's castle, and its person: a regular who was tapped, or the name that was typed."""
    form, seat = request.form, play.table.seat(player_id)
    colour = merged(seat.colour or "", form.get("colour", ""), "was_colour")
    play.table = seats.change_castle(play.table, player_id, colour or None)
    tapped, called = typed_name(form.get("known", "")), play.company.name_at(seat)
    name = merged(called, tapped or typed_name(form["name"]), "was_name")
    meaning = "other" if tapped and seat.person else form.get("meaning")
    if name != called:
        if not meaning and naming.question_about(play.company, player_id, name):
            return {"player": player_id, "sheet": "who", "name": name}
        play.take_names(naming.name_seat(play.company, player_id, name, meaning or "same"))
    return None


@action("names")
def name_seats(play: Sitting) -> Query:
    """Name several seats at once. Each field is `name-` and a seat's id.

    `chosen` is a seat's id and the name that was tapped for it. The sheet then stays open, until
    the last seat has a name.
    """
    company, meaning = play.company, "other" if "newcomers" in request.form else "same"
    chosen_seat, _space, chosen = request.form.get("chosen", "").partition(" ")
    for seat in (one for one in play.table.seats if one.id != chosen_seat):
        name = typed_name(request.form.get(f"name-{seat.id}", ""))
        if name and not same_person(name, company.name_at(seat)):
            if seat.person:  # Another phone has named this seat meanwhile.
                raise Stale
            is_taken = company.seat_of(company.find(name))
            company = naming.name_seat(company, seat.id, name, "namesake" if is_taken else meaning)
    if chosen_seat:
        seat, name = company.table.seat(chosen_seat), typed_name(chosen)
        as_seen(company.name_at(seat), agreed=name, guard=f"was_{seat.id}")
        if name != company.name_at(seat):
            company = naming.name_seat(company, seat.id, name, "other" if seat.person else meaning)
    play.take_names(company)
    goes_on = chosen_seat and not all(seat.person for seat in play.table.seats)
    return {"sheet": "names"} if goes_on else RESULT


@action("players/<player_id>/head-start")
def head_start(play: Sitting, player_id: str) -> None:
    points = parse_total(request.form["points"].strip() or "0")
    if points is not None:
        points = int(merged(str(play.table.seat(player_id).head_start), str(points)))
    play.take_names(naming.give_head_start(play.company, player_id, points))


@action("seat")
def seat_person(play: Sitting) -> None:
    """Add a seat for a regular or a new name, with last time's castle."""
    if not (name := typed_name(request.form["name"])):
        raise Refusal(_("Type a name first."))
    regulars = store().records(browser_id(), play.company.people).regulars()
    colour = next((one.colour for one in regulars if same_person(one.name, name)), None)
    play.take_names(naming.add_person(play.company, name, colour or None))


@action("players/<player_id>/extra")
def extra(play: Sitting, player_id: str) -> None:
    points = parse_total(request.form["points"].strip() or "0")
    if points is not None:
        points = int(merged(str(play.table.seat(player_id).extra), str(points)))
    play.table = seats.give_extra_points(play.table, player_id, points)


@action("players/<player_id>/swap")
def swap(play: Sitting, player_id: str) -> Query:
    play.table = seats.swap_kingdoms(play.table, play.unchanged(player_id), request.form["other"])
    return {"player": request.form["other"]}


@action("players/<player_id>/owner")
def owner(play: Sitting, player_id: str) -> Query:
    play.take(seats.say_whose(play.table, play.board(player_id).id, request.form["owner"] or None))
    return RESULT


@action("players/<player_id>/nobodys")
def nobodys(play: Sitting, player_id: str) -> Query:
    play.table = seats.say_it_is_nobodys(play.table, play.unchanged(player_id))
    return RESULT


@action("players/<player_id>/remove")
def remove(play: Sitting, player_id: str) -> Query:
    play.table = seats.remove(play.table, play.unchanged(player_id))
    return RESULT
