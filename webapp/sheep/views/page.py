"""What La Guerre des Moutons shows: its start, its field or tally, and its past results."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorer.sheep import rules
from scorer.sheep.notation import name_place, write_card
from scorer.sheep.rules import COLOURS, Field
from scorer.table.results import PlayerResult
from webapp.games.kinds import GameKind, game_blueprint, register_kind
from webapp.sheep import drawing, stored, wording
from webapp.sheep.drafts import CardDraft
from webapp.sheep.views.flock import MAX_NUMBER
from webapp.storage.store import Game

blueprint = game_blueprint("sheep")

TITLE = "La Guerre des Moutons"


def _draft(field: Field) -> CardDraft | None:
    """The card that the link opens, unless another has been laid there since it was begun."""
    wanted = request.args.get("row", type=int), request.args.get("col", type=int)
    for place in [*field, *drawing.free_places(field)]:
        lying = write_card(field.get(place, ()))
        if place == wanted and request.args.get("was", lying) == lying:
            return CardDraft.at(field, place, request.args.get("card", ""))
    return None


@blueprint.get("")
def start() -> ResponseReturnValue:
    return render_template("sheep/start.html", TITLE=TITLE)


def show(game: Game) -> ResponseReturnValue:
    flock = stored.flock_of(game)
    field = stored.field_of(flock)
    result = stored.result_of(flock)
    return render_template(
        "sheep/game.html",
        game=game,
        flock=flock,
        field=field,
        result=result,
        statuses={patch: one.status for one in result.enclosures for patch in one.patches},
        draft=None if flock["cards"] is None else _draft(field),
        fingerprint=stored.fingerprint(flock["cards"]),
        seating=stored.seating(flock),
        as_seen=stored.as_seen,
        drawing=drawing,
        rules=rules,
        wording=wording,
        name_place=name_place,
        write_card=write_card,
        MAX_NUMBER=MAX_NUMBER,
        TITLE=TITLE,
    )


def results(flock: stored.StoredFlock) -> list[PlayerResult]:
    result = stored.result_of(flock)
    return [
        PlayerResult(
            shepherd.colour,
            shepherd.total,
            shepherd.rank if len(result.ranking) > 1 else None,
            " / ".join(map(str, shepherd.enclosures)),
            final=bool(result.winners) and not result.needs_review,
            person=shepherd.colour,
        )
        for shepherd in result.ranking
    ]


register_kind(
    blueprint,
    GameKind(
        stored.KIND,
        lambda: TITLE,
        "sheep",
        show,
        wording.kind_name,
        state=stored.StoredFlock,
        results=results,
        check=lambda flock: [*map(COLOURS.index, (*flock["players"], *flock["bonuses"]))],
    ),
)
