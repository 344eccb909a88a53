"""What La Guerre des Moutons shows: its start, its field or tally, and its past results."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorer.sheep import rules
from scorer.sheep.notation import name_place, write_card
from scorer.sheep.rules import Field
from webapp.kinds import GameKind, Result, register_kind
from webapp.sheep import drawing, stored, wording
from webapp.sheep.changing import MAX_NUMBER
from webapp.sheep.drafts import Draft
from webapp.store import Game

blueprint = Blueprint(
    "sheep", __name__, url_prefix="/sheep", template_folder="templates", static_folder="static"
)

TITLE = "La Guerre des Moutons"


def _draft(field: Field) -> Draft | None:
    """The card that the link opens."""
    wanted = request.args.get("row", type=int), request.args.get("col", type=int)
    for place in [*field, *drawing.free_places(field)]:
        if place == wanted:
            return Draft.at(field, place, request.args.get("card", ""))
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
        seating=stored.seating(flock),
        drawing=drawing,
        rules=rules,
        wording=wording,
        name_place=name_place,
        write_card=write_card,
        MAX_NUMBER=MAX_NUMBER,
        TITLE=TITLE,
    )


def results(game: Game) -> list[Result]:
    ranking = stored.result_of(stored.flock_of(game)).ranking
    return [
        Result(
            wording.kind_name(shepherd.colour),
            shepherd.total,
            shepherd.rank if len(ranking) > 1 else None,
            " / ".join(map(str, shepherd.enclosures)),
        )
        for shepherd in ranking
    ]


register_kind(blueprint, GameKind(stored.KIND, lambda: TITLE, "sheep", show, results))
