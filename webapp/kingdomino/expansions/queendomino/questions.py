"""What each player is asked, because a photo cannot give it.

A question is a town's place, such as "2,3", the name of a count, or "queen". The answers are marks
on squares, and a board's `pieces` lists the questions that were answered.
"""

from collections.abc import Iterable

from scorer.rules.kingdom import Mark, Position, Square, Terrain
from scorer.rules.rulesets.queendomino import BUILDINGS, COINS, KNIGHT, QUEEN, QUEENDOMINO, TOWER
from webapp.games.stored import place_key
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.stored import StoredTable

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


def having_answered(layout: MendedBoard, questions: Iterable[str]) -> dict[str, list[str]]:
    """The `pieces` of an edit that answers these questions."""
    return {QUEENDOMINO.name: sorted({*answered(layout), *questions})}


def layouts_of(table: StoredTable) -> dict[str, MendedBoard]:
    """The kingdoms that can hold pieces, by player: those that are whole and have a castle."""
    layouts = {one["id"]: layout_of(one["board"]) for one in table["players"] if one["board"]}
    return {player: one for player, one in layouts.items() if castle_of(one) and not one.blanks}


def queens_host(table: StoredTable) -> str:
    """The id of the player who has the queen, or an empty string."""
    return next((player for player, one in layouts_of(table).items() if count_of(one, QUEEN)), "")


def next_question(table: StoredTable, player_id: str | None) -> tuple[str, str] | None:
    """The player and question to go on with: this player's, the others', and last the queen."""
    waiting = [
        (player, question)
        for player, layout in layouts_of(table).items()
        for question in open_questions(layout)
    ]
    return min(
        waiting, key=lambda one: (one[1] == WHO_HAS_THE_QUEEN, one[0] != player_id), default=None
    )
