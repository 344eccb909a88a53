"""The kingdoms that a photo still allows, as data to store and to narrow by a player's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from scorer.notation.grids import parse_square
from scorer.rules.kingdom import Position, Square

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.review.settle import Settled

Faces = Mapping[Position, Square | None]


class Way(NamedTuple):
    """One way for the doubtful places to be. Every way of a kingdom has the same places."""

    odds: float
    faces: Faces


@dataclass(frozen=True)
class Possibilities:
    """What the doubtful places of one kingdom may hold. A place may lie outside its grid."""

    ways: tuple[Way, ...] = (Way(1, {}),)
    """The likeliest first."""
    bounded: bool = False
    """Whether the truth is among the ways. If not, they only suggest answers for each place."""
    reasons: Mapping[Position, str] = field(default_factory=dict)
    """The code of the cause that explains each place's doubt."""
    details: tuple[str, ...] = ()
    """The kinds of trouble that were found, for causes that have words for each kind."""
    all_answered: bool = False
    """Whether it had doubtful places, and a player has answered for every one."""

    @classmethod
    def of(cls, settled: "Settled") -> "Possibilities":
        if settled.ways:
            found = cls(tuple(Way(*way) for way in settled.ways), bounded=True)
        else:
            found = cls.of_doubts(dict(settled.kingdom.squares()), settled.doubts)
        return replace(found, reasons=settled.reasons, details=settled.details)

    @classmethod
    def of_doubts(
        cls, squares: Faces, doubts: Mapping[Position, Sequence[Square | None]]
    ) -> "Possibilities":
        """From marked places and their alternatives alone, which put no bound on the total."""
        read = {place: squares.get(place) for place in doubts}
        others = (
            Way(0.5**order, read | {place: face})
            for place, faces in doubts.items()
            for order, face in enumerate(faces, start=1)
        )
        return cls((Way(1, read), *others))

    @property
    def likeliest(self) -> Faces:
        """What the places that are not answered yet most likely hold."""
        return self.ways[0].faces

    def answers_at(self, place: Position) -> tuple[Square | None, ...]:
        """What a place may hold, the likeliest first."""
        odds: dict[Square | None, float] = {}
        for way in self.ways:
            odds[way.faces[place]] = odds.get(way.faces[place], 0) + way.odds
        return tuple(sorted(odds, key=lambda face: -odds[face]))

    def shifted(self, by: Position) -> "Possibilities":
        """With every place moved down and across."""

        def moved(values: Mapping[Position, Any]) -> dict[Position, Any]:
            return {(row + by[0], col + by[1]): one for (row, col), one in values.items()}

        ways = tuple(Way(way.odds, moved(way.faces)) for way in self.ways)
        return replace(self, ways=ways, reasons=moved(self.reasons))

    def given(self, answers: Faces) -> "Possibilities":
        """What is left once a player has said what these places hold."""
        ways = list(self.ways)
        answered = [place for place in answers if place in self.likeliest]
        for place in answered:
            face = (square := answers[place]) and square.face
            agreeing = _agreeing(ways, place, face) if self.bounded else []
            ways = _without(agreeing or ways, place)
        all_answered = self.all_answered or (bool(answered) and not ways[0].faces)
        return replace(self, ways=tuple(ways), all_answered=all_answered)

    def to_dict(self) -> dict[str, Any]:
        """As JSON, for a stored game. Later releases must go on reading it."""
        places = list(self.likeliest)
        return {
            "places": [[int(row), int(col)] for row, col in places],
            "ways": [
                [float(f"{way.odds:.3g}"), " ".join(str(way.faces[p] or ".") for p in places)]
                for way in self.ways
            ],
            "bounded": self.bounded,
            "reasons": [str(self.reasons.get(place, "")) for place in places],
            "details": list(self.details),
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Possibilities":
        places = [(row, col) for row, col in stored["places"]]
        ways = (
            Way(odds, dict(zip(places, map(parse_square, faces.split()), strict=True)))
            for odds, faces in stored["ways"]
        )
        reasons = {p: code for p, code in zip(places, stored["reasons"], strict=True) if code}
        return cls(tuple(ways), stored["bounded"], reasons, tuple(stored["details"]))


def _agreeing(ways: Sequence[Way], place: Position, face: Square | None) -> list[Way]:
    """The ways that have this face there.

    Two unlikely things together are too unlikely to be listed. So when an answer shows that one
    of them is true, the doubts elsewhere in the kingdom are joined to it.
    """
    agreeing = [way for way in ways if way.faces[place] == face]
    if not agreeing or agreeing[0] is ways[0]:
        return agreeing
    before, now = ways[0], agreeing[0]
    changed = {p: one for p, one in now.faces.items() if one != before.faces[p]}
    joined = (
        Way(way.odds * now.odds / before.odds, {**way.faces, **changed})
        for way in ways[1:]
        if all(way.faces[p] == before.faces[p] for p in changed)
    )
    return agreeing + [way for way in joined if all(way.faces != one.faces for one in agreeing)]


def _without(ways: Sequence[Way], place: Position) -> list[Way]:
    """The distinct ways for the other places, the likeliest first."""
    odds: dict[tuple[tuple[Position, Square | None], ...], float] = {}
    for way in ways:
        rest = tuple(both for both in way.faces.items() if both[0] != place)
        odds[rest] = max(odds.get(rest, 0), way.odds)
    return [Way(odds[rest], dict(rest)) for rest in sorted(odds, key=lambda rest: -odds[rest])]
