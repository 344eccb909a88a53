"""A person's page with its renaming and merging, and everyone's records under Past games."""

from collections import defaultdict

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.notation.totals import parse_total
from scorer.rules.kingdom import CASTLE, Square, Terrain
from scorer.table.people import MAX_NAME_LENGTH, People, Person, checked_head_start, typed_name
from webapp.games.kinds import game_blueprint, known_kinds
from webapp.games.views import to_game
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.kingdomino.sitting import Sitting
from webapp.kingdomino.wording import variant_title
from webapp.people.profile import Profile, TotalsPlot
from webapp.storage.records import PlayedGame, PlayerRecord

blueprint = game_blueprint("people")

_RIVALS_SHOWN = 12


@blueprint.get("/<person_id>")
def show(person_id: str) -> ResponseReturnValue:
    records = store().records(browser_id())
    known, regulars = _find(records.people, person_id), records.regulars()
    by_variant: defaultdict[str, list[PlayedGame]] = defaultdict(list)
    for game in records.games(known.id):
        by_variant[game.variant].append(game)
    variants = sorted(by_variant, key=lambda one: -len(by_variant[one]))
    variant = request.args.get("variant", "")
    variant = variant if variant in variants else next(iter(variants), "")
    profile = Profile(by_variant[variant])
    return render_template(
        "people/person.html",
        known=known,
        colour=next((one.colour for one in regulars if one.id == known.id), None),
        others=[one for one in regulars if one.id != known.id],
        may_change=records.people.may_change(known.id),
        merges=records.people.merges(known.id),
        variants=variants,
        variant=variant,
        person=profile,
        plot=TotalsPlot(profile) if len(profile.counted) > 1 else None,
        rivals=records.rivalries(known.id, variant)[:_RIVALS_SHOWN],
        variant_title=variant_title,
        CASTLE=CASTLE,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        Square=Square,
        Terrain=Terrain,
    )


@blueprint.post("/<person_id>/<any(name, merge, unmerge, apart, head_start):verb>")
def change(person_id: str, verb: str) -> ResponseReturnValue:
    """The form of a question about two lookalikes may come from a `game`, and leads back there."""
    form, game_id = request.form, request.form.get("game")
    with store().transaction():
        before = Sitting.of(game_id).company.people if game_id else store().people.of(browser_id())
        person = _find(before, person_id)
        if verb == "name":
            people = _renamed(before, person, typed_name(form["name"]))
        elif verb == "unmerge":
            people = before.parted(person.id, form["other"])
        elif verb == "head_start":
            points = checked_head_start(parse_total(form["points"].strip() or "0"))
            people = before.with_head_start(person.id, points)
        elif verb == "apart":
            people = before.kept_apart(_find(before, form["other"]).id, person.id)
        else:
            people = before.merged((other := _find(before, form["other"])).id, person.id)
            flash(
                _(
                    "The games of %(other)s now count for %(name)s.",
                    other=other.name,
                    name=person.name,
                )
            )
        store().people.save(browser_id(), before, people)
    if game_id:
        return to_game(game_id, player=form.get("player"))
    if "game" in form:
        return redirect(url_for("history.show"), 303)
    return redirect(url_for(".show", person_id=people[person.id].id), 303)


@blueprint.app_template_global()
def records_by_variant(people: People) -> dict[tuple[str, str], list[PlayerRecord]]:
    """By kind and variant, the most played first. Their points do not compare."""
    tables: dict[tuple[str, str], list[PlayerRecord]] = {}
    for record in store().records(browser_id(), people).table():
        if record.kind in known_kinds():
            tables.setdefault((record.kind, record.variant), []).append(record)
    return dict(sorted(tables.items(), key=lambda table: -sum(one.games for one in table[1])))


def _renamed(people: People, person: Person, name: str) -> People:
    if not name:
        raise Refusal(_("Type a name first."))
    if (namesake := people.named(name)) and people[namesake.id] != person:
        raise Refusal(_("Someone else has that name. If they are one person, merge them."))
    return people.renamed(person.id, name)


def _find(people: People, person_id: str) -> Person:
    if person_id in people.persons and set(people.group(person_id)).intersection(people.known):
        return people[person_id]
    raise Refusal(_("This person is in none of this browser’s games."), 404)
