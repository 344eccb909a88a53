"""A person's page with its renaming and merging, and seating people at a game."""

from collections import defaultdict

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.game.names import same_person
from scorer.rules.kingdom import CASTLE, Square, Terrain
from webapp.games.kinds import game_blueprint
from webapp.games.views import to_game
from webapp.handling.context import browser_id, store
from webapp.handling.names import MAX_NAME_LENGTH, typed_name
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import identities, stored
from webapp.kingdomino.people import person_of
from webapp.kingdomino.record import variant_title
from webapp.kingdomino.renaming import change_name
from webapp.kingdomino.seating import add_player
from webapp.people.profile import Profile, TotalsPlot
from webapp.storage.records import KnownPerson, PlayedGame

blueprint = game_blueprint("people")

_RIVALS_SHOWN = 12


@blueprint.get("/<person_id>")
def show(person_id: str) -> ResponseReturnValue:
    people = _people()
    known = _find(people, person_id)
    by_variant: defaultdict[str, list[PlayedGame]] = defaultdict(list)
    for game in store().records.games(browser_id(), person_id):
        by_variant[game.variant].append(game)
    variants = sorted(by_variant, key=lambda one: -len(by_variant[one]))
    variant = request.args.get("variant", "")
    variant = variant if variant in variants else next(iter(variants), "")
    profile = Profile(by_variant[variant])
    return render_template(
        "people/person.html",
        known=known,
        others=[one for one in people if one.id != person_id],
        variants=variants,
        variant=variant,
        person=profile,
        plot=TotalsPlot(profile) if len(profile.counted) > 1 else None,
        rivals=store().records.rivalries(browser_id(), person_id, variant)[:_RIVALS_SHOWN],
        variant_title=variant_title,
        CASTLE=CASTLE,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        Square=Square,
        Terrain=Terrain,
    )


@blueprint.post("/<person_id>/name")
def rename(person_id: str) -> ResponseReturnValue:
    people, name = _people(), typed_name(request.form["name"])
    _find(people, person_id)
    if not name:
        raise Refusal(_("Type a name first."))
    if any(same_person(name, one.name) for one in people if one.id != person_id):
        raise Refusal(_("Someone else has that name. If they are one person, merge them."))
    with store().transaction():
        renamed = KnownPerson(person_id, name, "")
        identities.replace_person(person_id, renamed, identities.games_of(person_id))
    return redirect(url_for(".show", person_id=person_id), 303)


@blueprint.post("/<person_id>/merge")
def merge(person_id: str) -> ResponseReturnValue:
    """Give another person's games to this one."""
    people = _people()
    kept, merged = _find(people, person_id), _find(people, request.form["other"])
    with store().transaction():
        identities.replace_person(merged.id, kept, identities.games_of(merged.id))
    flash(_("The games of %(other)s now count for %(name)s.", other=merged.name, name=kept.name))
    return redirect(url_for(".show", person_id=person_id), 303)


@blueprint.post("/at/<game_id>/seat")
def seat(game_id: str) -> ResponseReturnValue:
    """Add a seat for a regular or a new name, with last time's castle if that is free."""
    name = typed_name(request.form["name"])
    if not name:
        raise Refusal(_("Type a name first."))
    with stored.editing(game_id) as table:
        person = identities.find_person(table, name) or identities.new_person(table, name)
        if all(person_of(player) != person.id for player in table["players"]):
            taken = {player["colour"] for player in table["players"]}
            player = add_player(table, None)
            player["colour"] = person.colour if person.colour not in {"", *taken} else None
            identities.seat_person(table, player, person)
    return to_game(game_id)


@blueprint.post("/at/<game_id>/names")
def name_seats(game_id: str) -> ResponseReturnValue:
    """Name several seats at once. Each field is `name-` and a player's id."""
    meaning = "other" if "newcomers" in request.form else "same"
    with stored.editing(game_id) as table:
        for player in table["players"]:
            name = typed_name(request.form.get(f"name-{player['id']}", ""))
            if not name or same_person(name, player["name"]):
                continue
            if player["name"]:  # Another phone has named this seat meanwhile.
                raise Conflict
            is_taken = any(same_person(name, other["name"]) for other in table["players"])
            change_name(game_id, table, player, name, "namesake" if is_taken else meaning)
    return to_game(game_id, player=request.form.get("player"))


def _people() -> list[KnownPerson]:
    return store().records.people(browser_id())


def _find(people: list[KnownPerson], person_id: str) -> KnownPerson:
    for person in people:
        if person.id == person_id:
            return person
    raise Refusal(_("This person is in none of this browser’s games."), 404)
