"""Finds the squares of a lesson that may have been typed wrongly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorer.game.twins import align
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.legality import same_kingdom
from scorer.rules.rulebook import Ruleset
from scorer.rules.tiling import find_tiling
from scorer.teaching import thresholds
from scorer.teaching.lessons import Lesson

_MOST_STEPS = 1000
"""A search that stops here leaves the other face possible, which costs a question at worst."""


class Dispute(NamedTuple):
    """A square that looks as much like other faces as like the one that was typed."""

    lesson: int
    place: Position
    rivals: tuple[Square, ...]
    """The likeliest first."""


class TypedSquare(NamedTuple):
    lesson: int
    place: Position
    face: Square
    half: int
    """The same for a square in every photo of its kingdom, since a slip would be in them all."""


def can_be_built(kingdom: Kingdom, ruleset: Ruleset) -> bool:
    tiling = find_tiling([dict(kingdom.squares())], ruleset.box)
    return tiling.pairs is not None or tiling.gave_up


class LessonCheck:
    """If the kingdoms are one game's, the dominoes that they use up vouch for most squares."""

    def __init__(self, lessons: Sequence[Lesson], ruleset: Ruleset) -> None:
        self._box, self._kingdoms, games = ruleset.box, list[Kingdom](), list[str]()
        self.squares: list[TypedSquare] = []
        halves: dict[tuple[int, Position], int] = {}
        for number, kingdom in enumerate(one.kingdom for one in lessons):
            if not (same := [one for one in self._kingdoms if same_kingdom(one, kingdom)]):
                self._kingdoms.append(kingdom)
                games.append(lessons[number].game)
            first = same[0] if same else kingdom
            index, (_, pose) = self._kingdoms.index(first), align(kingdom, first)
            for place, face in kingdom.squares():
                half = halves.setdefault((index, pose.apply(place)), len(halves))
                self.squares.append(TypedSquare(number, place, face, half))
        self._halves = list(halves)
        self._layouts = [dict(one.squares()) for one in self._kingdoms]
        self._neighbours: dict[int, list[dict[Position, Square]]] = {}
        self._game_with_a_slip: dict[int, list[dict[Position, Square]]] = {}
        for game in set(games):
            own = {n: layout for n, layout in enumerate(self._layouts) if games[n] == game}
            others = {n: [own[other] for other in own if other != n] for n in own}
            if find_tiling([*own.values()], self._box).pairs is not None:
                self._neighbours |= others
            elif sum(len(one) - 1 for one in own.values()) <= 2 * len(self._box):
                self._game_with_a_slip |= others

    def dispute(self, index: int, scores: Mapping[Square, float]) -> Dispute | None:
        """`scores` are what a box that was not taught this square makes of it."""
        typed = self.squares[index]
        leads = {face: score - scores[typed.face] for face, score in scores.items()}
        rivals = [
            face
            for face in sorted(leads, key=lambda face: -leads[face])
            if face != typed.face and not face.is_castle and not typed.face.is_castle
            if (leads[face] > thresholds.OVERRULING_SCORE and face.terrain != typed.face.terrain)
            or (leads[face] > thresholds.RIVAL_SCORE and self._could_be(typed, face))
            or (leads[face] > thresholds.MENDING_SCORE and self._mends_its_game(typed, face))
        ]
        return Dispute(typed.lesson, typed.place, tuple(rivals)) if rivals else None

    def _mends_its_game(self, typed: TypedSquare, face: Square) -> bool:
        """Whether one box can build the game's kingdoms with this face here, and not without."""
        own, place = self._halves[typed.half]
        if own not in self._game_with_a_slip:
            return False
        layouts = [self._layouts[own] | {place: face}, *self._game_with_a_slip[own]]
        return find_tiling(layouts, self._box, max_steps=_MOST_STEPS).pairs is not None

    def _could_be(self, typed: TypedSquare, face: Square) -> bool:
        own, place = self._halves[typed.half]
        layouts = [self._layouts[own] | {place: face}, *self._neighbours.get(own, ())]
        tiling = find_tiling(layouts, self._box, max_steps=_MOST_STEPS)
        return tiling.pairs is not None or tiling.gave_up
