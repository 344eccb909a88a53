"""What a solitaire shows: its start, its eras, and its line among past games."""

from dataclasses import dataclass
from functools import cached_property

from flask import render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from scorer.rules.kingdom import CASTLE, Position, Square
from scorer.solitaire.faults import Fault, FaultCode
from scorer.solitaire.result import EraResult, SolitaireResult
from scorer.solitaire.rules import ERAS, counted_crowns, score_era
from scorer.table.places import place_key
from scorer.table.results import PlayerResult
from scorer.vision.reading import BASE_FACES
from webapp.games.kinds import CoverPhoto, GameKind, game_blueprint, register_kind
from webapp.games.overlay import Overlay
from webapp.handling.context import browser_id, store
from webapp.solitaire import stored, wording
from webapp.solitaire.stored import KIND, StoredEra, StoredSolitaire
from webapp.storage.store import Game

blueprint = game_blueprint("solitaire")


def requested_place(fields: MultiDict[str, str], era: StoredEra) -> Position | None:
    """The position in the era's grid that a link or a form names, if on it or just beside it.

    They name the reading's place, which stays the same when the grid grows under a waiting tap.
    """
    row, col = (fields.get(name, type=int) for name in ("row", "col"))
    if row is None or col is None:
        return None
    (top, left), table = stored.to_reading(era, (0, 0)), stored.table_of(era).table
    is_near = -1 <= row - top <= table.height and -1 <= col - left <= table.width
    return (row - top, col - left) if is_near else None


@dataclass(frozen=True)
class ShownEra:
    era: StoredEra
    result: EraResult

    @property
    def number(self) -> int:
        return self.result.score.number

    @cached_property
    def overlay(self) -> Overlay | None:
        if not (sighting := self.era["sighting"]):
            return None
        return Overlay(sighting["picture"], sighting["places"])

    def in_photo(self, *positions: Position) -> list[Position]:
        return [stored.to_reading(self.era, position) for position in positions]

    def fields(self, position: Position) -> dict[str, int]:
        """What `requested_place` reads."""
        return dict(zip(("row", "col"), *self.in_photo(position), strict=True))

    @property
    def identity(self) -> str:
        return stored.identity(self.era)

    def counts(self, square: Square | None) -> bool:
        return bool(square and counted_crowns(square, self.number))

    def is_answered(self, position: Position) -> bool:
        return place_key(*self.in_photo(position)) in self.era["answers"]

    def mark(self, position: Position) -> str:
        if position in (*self.result.seen.questions, *self.result.seen.contested):
            return "doubtful"
        for fault in self.result.faults:
            in_era_before = isinstance(fault, Fault) and fault.code is FaultCode.VANISHED
            if position in fault.positions and not in_era_before:
                return "faulty"
        return "unsure" if position in self.result.seen.unsure else ""

    def chosen(self) -> Position | None:
        """The place that the link opens."""
        return requested_place(request.args, self.era)


def _best_total(besides: str = "") -> int | None:
    return store().summaries.best(browser_id(), KIND, besides)


@blueprint.get("")
def start() -> ResponseReturnValue:
    return render_template("solitaire/start.html", best=_best_total())


def show(game: Game) -> ResponseReturnValue:
    eras = stored.eras_of(game)
    result = stored.result_of(eras)
    number = request.args.get("era", 0, type=int)
    if not 1 <= number <= len(eras):
        asking = (
            era.score.number for era in result.eras if era.seen.questions or era.seen.warnings
        )
        number = next(asking, len(eras))
    return render_template(
        "solitaire/game.html",
        game=game,
        result=result,
        shown=ShownEra(eras[number - 1], result.eras[number - 1]) if eras else None,
        best=_best_total(besides=game.id),
        is_impossible=any(era.faults for era in result.eras),
        text=stored.text_of(eras),
        wording=wording,
        Square=Square,
        CASTLE=CASTLE,
        ERAS=ERAS,
        FACES=BASE_FACES,
    )


def results(state: StoredSolitaire) -> list[PlayerResult]:
    """A game is final, and may be a personal best, once it has four eras and nothing to check."""
    eras = state["eras"]
    if not eras:
        return []
    tables = [stored.table_of(era) for era in eras]
    points = [score_era(seen.table, number).points for number, seen in enumerate(tables, start=1)]
    finished = len(eras) == ERAS
    final = finished and not SolitaireResult.of(tables).needs_review
    detail = " + ".join(map(str, points))
    key = "finished" if finished else "unfinished"
    return [PlayerResult(key, sum(points), detail=detail, final=final, person=key)]


def _cover(state: StoredSolitaire) -> CoverPhoto | None:
    pictures = [era["sighting"]["picture"] for era in state["eras"] if era["sighting"]]
    return CoverPhoto(pictures[-1].photo, [0, 0, *pictures[-1].size]) if pictures else None


def _default_name(key: str) -> str:
    return _("Four eras") if key == "finished" else _("Unfinished")


def _undone(state: StoredSolitaire, replaced: StoredSolitaire) -> dict[str, int]:
    """Show the first era whose photo or answers came back."""
    pairs = zip(state["eras"], replaced["eras"], strict=False)
    for number, (era, was) in enumerate(pairs, start=1):
        if era | {"outcome": was["outcome"]} != was:
            return {"era": number}
    return {}


register_kind(
    blueprint,
    GameKind(
        KIND,
        lambda: _("Four-era solitaire"),
        "layers",
        show,
        _default_name,
        _undone,
        state=StoredSolitaire,
        results=results,
        cover=_cover,
    ),
)
