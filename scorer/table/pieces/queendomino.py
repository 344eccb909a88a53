"""What each player is asked, because a photo cannot give it.

A question is a town's place, such as "2,3", the name of a count, or "queen". The answers are marks
on squares, and a board's `pieces` lists the questions that were answered.
"""

from collections.abc import Iterable
from dataclasses import replace

from scorer.common.messages import Message
from scorer.rules.kingdom import Mark, Position, Square, Terrain
from scorer.rules.rulesets.queendomino import (
    BUILDINGS,
    COINS,
    KNIGHT,
    QUEEN,
    QUEENDOMINO,
    SUPPLY,
    TOWER,
)
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Table
from scorer.table.pieces.marks import marks_edit
from scorer.table.places import place_key
from scorer.table.refusals import Malformed, Refused, Stale

_MOST_COINS = 999
COUNTS = {"coins": COINS, "knights": KNIGHT, "towers": TOWER}
HELD = (*COUNTS.values(), QUEEN)
WHO_HAS_THE_QUEEN = "queen"


def castle_of(layout: MendedBoard) -> Position | None:
    """The castle's place. What a player holds is written there."""
    return min((place for place, one in layout.squares.items() if one.is_castle), default=None)


def building_on(square: Square) -> Mark | None:
    return next((mark for mark in square.marks if mark in BUILDINGS), None)


def towns_of(layout: MendedBoard) -> dict[str, Position]:
    """Each town's question and place, in reading order. A stray building's square counts too."""
    return {
        place_key(place): place
        for place, square in sorted(layout.squares.items())
        if square.terrain == Terrain.TOWN or building_on(square)
    }


def count_of(layout: MendedBoard, kind: Mark) -> int | None:
    """How many the kingdom has, or `None` if it has no such mark."""
    marks = [mark for one in layout.squares.values() for mark in one.marks if mark.kind == kind]
    return sum(1 if mark.amount is None else mark.amount for mark in marks) if marks else None


def counts_that_score(layout: MendedBoard) -> list[str]:
    """Coins always score. Knights and towers do only where a building counts them."""
    built = filter(None, map(building_on, layout.squares.values()))
    counted = {COINS, *(BUILDINGS[mark].counts for mark in built)}
    return [name for name, kind in COUNTS.items() if kind in counted]


def all_questions(layout: MendedBoard) -> list[str]:
    return [*towns_of(layout), *counts_that_score(layout), WHO_HAS_THE_QUEEN]


def answered(layout: MendedBoard) -> set[str]:
    recorded = layout.pieces.get(QUEENDOMINO.name)
    if count_of(layout, COINS) is None:
        # The castle was never filled in, or it was replaced and lost all that it held.
        known = set(recorded or ()).intersection(towns_of(layout))
    else:
        # A kingdom that was typed with its coins came with all its pieces.
        known = set(all_questions(layout) if recorded is None else recorded)
    built = (key for key, place in towns_of(layout).items() if building_on(layout.squares[place]))
    held = (name for name, kind in COUNTS.items() if count_of(layout, kind) is not None)
    return {*known, *built, *held}


def open_questions(layout: MendedBoard) -> list[str]:
    known = answered(layout)
    return [question for question in all_questions(layout) if question not in known]


def _answering(layout: MendedBoard, questions: Iterable[str]) -> dict[str, list[str]]:
    """The `pieces` of an edit that answers these questions."""
    return {QUEENDOMINO.name: sorted({*answered(layout), *questions})}


def layouts_of(table: Table) -> dict[str, MendedBoard]:
    """The kingdoms that can hold pieces, by player: those that are whole and have a castle."""
    layouts = {s.id: layout_of(s.board) for s in table.seats if s.board and s.board.total is None}
    return {player: one for player, one in layouts.items() if castle_of(one) and not one.blanks}


def queens_host(table: Table) -> str:
    """The id of the player who has the queen, or an empty string."""
    return next((player for player, one in layouts_of(table).items() if count_of(one, QUEEN)), "")


def next_question(table: Table, player_id: str | None) -> tuple[str, str] | None:
    """The player and question to go on with: this player's, the others', and last the queen."""
    waiting = [
        (player, question)
        for player, layout in layouts_of(table).items()
        for question in open_questions(layout)
    ]
    return min(
        waiting, key=lambda one: (one[1] == WHO_HAS_THE_QUEEN, one[0] != player_id), default=None
    )


def build(table: Table, seat_id: str, place: Position, name: str, empty: list[Position]) -> Table:
    """Put a building on a town, or none. The towns in `empty` have none either."""
    layout = layout_of(table.board(seat_id))
    built = [mark for mark in BUILDINGS if mark.name == name]
    if (name and not built) or place_key(place) not in towns_of(layout):
        raise Malformed
    pieces = _answering(layout, map(place_key, [place, *empty]))
    return table.edited(seat_id, marks_edit(layout, BUILDINGS, {place: built}, pieces=pieces))


def give_count(table: Table, seat_id: str, name: str, number: int) -> Table:
    """Say how many a player has of one of `COUNTS`."""
    kind, layout = COUNTS[name], layout_of(table.board(seat_id))
    most = SUPPLY.get(kind, _MOST_COINS)
    if not 0 <= number <= most:
        raise Refused(Message("Give a number from 0 to {most}.", most=most))
    if (castle := castle_of(layout)) is None:
        raise Stale
    held = [replace(COINS, amount=number)] if kind == COINS else [kind] * number
    # Once her host is known, nobody else is asked about the queen.
    pieces = _answering(layout, [name, *[WHO_HAS_THE_QUEEN] * bool(queens_host(table))])
    marks = _only_on(layout, castle, held)
    return table.edited(seat_id, marks_edit(layout, [kind], marks, pieces=pieces))


def give_queen(table: Table, host: str) -> Table:
    """Give the queen to this seat, or to nobody here. That answers for every player."""
    layouts = layouts_of(table)
    if host and host not in layouts:
        raise Stale
    for seat_id, layout in layouts.items():
        marks = _only_on(layout, castle_of(layout), [QUEEN] * (seat_id == host))
        pieces = _answering(layout, [WHO_HAS_THE_QUEEN])
        table = table.edited(seat_id, marks_edit(layout, [QUEEN], marks, pieces=pieces))
    return table


def _only_on(
    layout: MendedBoard, castle: Position | None, held: list[Mark]
) -> dict[Position, list[Mark]]:
    holders = (place for place, one in layout.squares.items() if one.marks or place == castle)
    return {place: held * (place == castle) for place in holders}
