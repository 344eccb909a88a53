"""What a player of Origins is asked, because the squares cannot give it.

Fire tokens and cavemen are marks on squares. Resources are not stored: each lies where the rules
put it, until another piece takes its place or a player says that it was spent.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from scorer.rules.kingdom import Kingdom, Mark, Position, Square, Terrain, around
from scorer.rules.options import Options
from scorer.rules.rulebook import Ruleset
from scorer.rules.rulesets.origins.box import (
    CAVEMEN,
    FIRE_TOKENS,
    FORAGERS,
    RESOURCE,
    takes_caveman,
    takes_fire,
    takes_resource,
)
from scorer.rules.rulesets.origins.checks import unthrown
from scorer.rules.rulesets.origins.modes import ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Edit, Table
from scorer.table.pieces.marks import marks_edit
from scorer.table.places import place_key
from scorer.table.refusals import Malformed, Stale

MODES = (ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE)
CRATERS = {token.name: craters for craters, token in FIRE_TOKENS.items()}
"""A token's name is also the question of where it landed."""
WHICH_CAVEMEN, WHICH_RESOURCES = "cavemen", "resources"
_ON_SQUARES = (*FIRE_TOKENS.values(), *CAVEMEN, RESOURCE)


class Answers(Struct, frozen=True, omit_defaults=True):
    """What a board's `pieces` keeps for one mode."""

    volcanoes: tuple[str, ...] = ()
    """Those whose tokens are all laid, as far as they were thrown."""
    has_cavemen: bool = False
    """Whether all of them are in."""
    asked: tuple[str, ...] = ()
    """The places whose resources a player has looked over."""
    spent: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()
    """The totems of players whose kingdoms were not entered."""


def answers_of(layout: MendedBoard, mode: Ruleset) -> Answers:
    return convert(layout.pieces.get(mode.name, {}), Answers)


def answering(layout: MendedBoard, mode: Ruleset, **changes: Any) -> dict[str, Any]:
    """The `pieces` of an edit that changes these answers, as they are after a reload."""
    answers = to_builtins(replace(answers_of(layout, mode), **changes))
    return {mode.name: {k: sorted(v) if isinstance(v, tuple) else v for k, v in answers.items()}}


def mode_of(table: Table) -> Ruleset:
    """Raises `Stale` if another phone has chosen another game."""
    if (ruleset := table.rules.options.ruleset) not in MODES:
        raise Stale
    return ruleset


def squares_in(layout: MendedBoard, mode: Ruleset) -> dict[Position, Square]:
    """The squares with this mode's pieces, and the resources that the rules put there."""
    spent, shown = answers_of(layout, mode).spent, Options(ruleset=mode).shown
    squares = {place: shown(square) for place, square in sorted(layout.squares.items())}
    return squares | {
        place: square.with_marks([RESOURCE])
        for place, square in squares.items()
        if mode != ORIGINS
        and takes_resource(square)
        and not square.marks
        and place_key(place) not in spent
    }


def imply_resources(mode: Ruleset, layouts: Mapping[str, MendedBoard], *_: object) -> None:
    for layout in layouts.values():
        stocked = squares_in(layout, mode).items()
        layout.implied = {
            place: [RESOURCE]
            for place, square in stocked
            if RESOURCE in square.marks and RESOURCE not in layout.squares[place].marks
        }


def open_questions(mode: Ruleset, layout: MendedBoard) -> list[str]:
    answers, questions = answers_of(layout, mode), []
    for name, craters in CRATERS.items():
        is_known = set(_volcanoes(layout, craters)) <= set(answers.volcanoes)
        questions += [name] * (not is_known and bool(landings(layout, craters)))
    if mode == ORIGINS_TRIBE:
        questions += [WHICH_CAVEMEN] * (not answers.has_cavemen)
        is_known = set(map(place_key, resources_that_score(layout))) <= set(answers.asked)
        questions += [WHICH_RESOURCES] * (not is_known)
    return questions


def landings(layout: MendedBoard, craters: int) -> list[Position]:
    """Where one more token could lie, thrown by a volcano with so many craters."""
    token, squares = FIRE_TOKENS[craters], layout.squares
    if sum(token in one.marks for one in squares.values()) >= len(_volcanoes(layout, craters)):
        return []

    def stray(laid: Mapping[Position, Square]) -> int:
        return len(unthrown(Kingdom.from_squares({**squares, **laid}), craters))

    before = stray({})
    return [
        place
        for place, square in sorted(squares.items())
        if takes_fire(square)
        and set(square.marks).isdisjoint(FIRE_TOKENS.values())
        and stray({place: square.with_marks([token])}) == before
    ]


def resources_that_score(layout: MendedBoard) -> list[Position]:
    """The places where a caveman would score a resource, whether or not it is still there."""
    squares = squares_in(layout, ORIGINS_TRIBE)
    return [
        place
        for place, square in squares.items()
        if takes_resource(square) and set(square.marks) <= {RESOURCE}
        if any(
            FORAGERS[mark].count_on(square.with_marks([RESOURCE]))
            for beside in around(place)
            if beside in squares
            for mark in squares[beside].marks
            if mark in FORAGERS
        )
    ]


def pieces_for(layout: MendedBoard, mode: Ruleset, place: Position) -> list[Mark]:
    """What the rules allow on this square, in place of what lies there."""
    square = layout.squares[place]
    tokens = [
        token
        for craters, token in FIRE_TOKENS.items()
        if token in square.marks or place in landings(layout, craters)
    ]
    resource = [RESOURCE] * (mode != ORIGINS and takes_resource(square))
    return [*tokens, *resource, *CAVEMEN * (mode == ORIGINS_TRIBE and takes_caveman(square))]


def lay(table: Table, seat_id: str, place: Position, name: str) -> Table:
    """One piece on a square, in place of any other. No name takes off what lies there."""
    layout, mode = layout_of(table.board(seat_id)), mode_of(table)
    if name not in ("", *(mark.name for mark in _ON_SQUARES)):
        raise Malformed
    laid = [mark for mark in pieces_for(layout, mode, place) if mark.name == name]
    if name and not laid:
        raise Stale
    if not name and RESOURCE in squares_in(layout, mode)[place].marks:
        return table.edited(seat_id, _stocking(layout, mode, [place], ()))
    if RESOURCE in laid:
        return table.edited(seat_id, _stocking(layout, mode, [place], [place]))
    return table.edited(seat_id, marks_edit(layout, _ON_SQUARES, {place: laid}))


def say_no_more(table: Table, seat_id: str, question: str) -> Table:
    """No further token of this kind was thrown, or no further caveman was recruited."""
    layout, mode = layout_of(table.board(seat_id)), mode_of(table)
    if question == WHICH_CAVEMEN:
        return table.edited(seat_id, Edit(pieces=answering(layout, mode, has_cavemen=True)))
    if question not in CRATERS:
        raise Malformed
    known = {*answers_of(layout, mode).volcanoes, *_volcanoes(layout, CRATERS[question])}
    return table.edited(seat_id, Edit(pieces=answering(layout, mode, volcanoes=tuple(known))))


def set_resources(
    table: Table, seat_id: str, offered: Collection[Position], kept: Collection[Position]
) -> Table:
    """Of the places that were offered, those in `kept` still have their resource."""
    layout = layout_of(table.board(seat_id))
    if mode_of(table) != ORIGINS_TRIBE or not set(offered) <= set(resources_that_score(layout)):
        raise Stale
    return table.edited(seat_id, _stocking(layout, ORIGINS_TRIBE, offered, kept))


def after_typing(table: Table, seat_id: str) -> Table:
    """A typed kingdom that has any resource has them all, so the others were spent."""
    layout, mode = layout_of(table.board(seat_id)), mode_of(table)
    shown = Options(ruleset=mode).shown
    free = {
        place: square
        for place, square in layout.squares.items()
        if takes_resource(square) and set(shown(square).marks) <= {RESOURCE}
    }
    if kept := [place for place, square in free.items() if RESOURCE in square.marks]:
        return table.edited(seat_id, _stocking(layout, mode, free, kept, is_asked=False))
    return table


def _stocking(
    layout: MendedBoard,
    mode: Ruleset,
    places: Collection[Position],
    kept: Iterable[Position],
    *,
    is_asked: bool = True,
) -> Edit:
    """An edit that clears these places, and leaves a resource on those in `kept`."""
    answers, keys = answers_of(layout, mode), set(map(place_key, places))
    spent = {*answers.spent, *keys}.difference(map(place_key, kept))
    asked = {*answers.asked, *(keys if is_asked else ())}
    pieces = answering(layout, mode, spent=tuple(spent), asked=tuple(asked))
    own = [mark for mark in _ON_SQUARES if mark in mode.marks]
    return marks_edit(layout, own, dict.fromkeys(places, ()), pieces=pieces)


def _volcanoes(layout: MendedBoard, craters: int) -> list[str]:
    volcano = Square(Terrain.VOLCANO, craters)
    return [f"{place_key(p)} {volcano}" for p, one in layout.faces.items() if one == volcano]
