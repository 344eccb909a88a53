"""A solitaire as it is stored. Old games must always load, so add only optional keys.

Squares are in notation, and a place is "row,column" in the grid of the era's own reading.
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

import numpy as np

from scorer.notation.grids import parse_square
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.solitaire.inference.views import View, view_of_photo
from scorer.solitaire.notation import write_eras
from scorer.solitaire.result import EraTable, SolitaireResult
from scorer.table.places import Picture, PlaceInPhoto, grid_of, notation, parse_place, place_key
from scorer.vision.reading import KINDS, Reading
from scorer.vision.review.causes import Cause
from webapp.storage.store import Game

KIND = "solitaire"

_OUTPUTS = (*map(notation, KINDS), "foreign")
_LEAST_KEPT = 2e-5


class EraReading(TypedDict):
    """What the camera read. It never changes."""

    picture: Picture
    places: dict[str, PlaceInPhoto]
    causes: list[str]


class EraOutcome(TypedDict):
    """What was made of the photos and the answers, kept so that an old score never changes."""

    grid: list[str]
    origin: str
    """The grid's top left place. The places below are counted from it."""
    questions: dict[str, list[str]]
    unsure: list[str]
    follows: bool
    contested: NotRequired[list[str]]


class StoredEra(TypedDict):
    sighting: EraReading | None
    """`None` for a typed era, whose every square is an answer."""
    answers: dict[str, str]
    checked: bool
    """Whether the player has compared the drawing with the table, after a warning."""
    outcome: EraOutcome
    after_gap: NotRequired[bool]
    """Whether the file sent before this photo could not be read."""


class StoredSolitaire(TypedDict):
    eras: list[StoredEra]


def eras_of(game: Game) -> list[StoredEra]:
    return cast(list[StoredEra], game.state["eras"])


def identity(era: StoredEra) -> str:
    """Changes when the era's photo is replaced."""
    return era["sighting"]["picture"].photo if era["sighting"] else "typed"


def inputs_of(eras: Sequence[StoredEra]) -> list[tuple[str, dict[str, str]]]:
    """All that the outcomes are made from."""
    return [(identity(era), era["answers"]) for era in eras]


def text_of(eras: Sequence[StoredEra]) -> str:
    return write_eras([grid_of(era["outcome"]["grid"]) for era in eras])


def typed_era(table: Kingdom) -> StoredEra:
    answers = {place_key(place): notation(square) for place, square in table.squares()}
    outcome = outcome_of(EraTable(table), (0, 0))
    return StoredEra(sighting=None, answers=answers, checked=False, outcome=outcome)


def photographed_era(reading: Reading, picture: Picture) -> StoredEra:
    """Its outcome is empty until the layers are inferred."""
    places = {}
    for row, col in np.ndindex(reading.probabilities.shape[:2]):
        ranked = sorted(zip(reading.probabilities[row, col].tolist(), _OUTPUTS, strict=True))
        places[place_key((row, col))] = PlaceInPhoto(
            corners=reading.corners[row, col].astype(float).round(5).tolist(),
            chances={name: round(p, 6) for p, name in reversed(ranked) if p >= _LEAST_KEPT},
        )
    sighting = EraReading(picture=picture, places=places, causes=list(map(str, reading.causes)))
    return typed_era(Kingdom(())) | {"sighting": sighting}


def outcome_of(seen: EraTable, origin: Position) -> EraOutcome:
    return EraOutcome(
        grid=seen.table.lines(),
        origin=place_key(origin),
        questions={place_key(p): list(map(notation, o)) for p, o in seen.questions.items()},
        unsure=list(map(place_key, seen.unsure)),
        follows=seen.follows,
        contested=list(map(place_key, seen.contested)),
    )


def view_of(era: StoredEra) -> View:
    if era["sighting"] is None:
        return {}
    places = {parse_place(key): place for key, place in era["sighting"]["places"].items()}
    probabilities = np.zeros((*np.max(list(places), axis=0) + 1, len(_OUTPUTS)))
    for position, place in places.items():
        probabilities[position] = [place.chances.get(name, 0) for name in _OUTPUTS]
    return view_of_photo(probabilities)


def answers_of(era: StoredEra) -> dict[Position, Square | None]:
    return {parse_place(key): parse_square(square) for key, square in era["answers"].items()}


def result_of(eras: Sequence[StoredEra]) -> SolitaireResult:
    return SolitaireResult.of([table_of(era) for era in eras])


def table_of(era: StoredEra) -> EraTable:
    outcome = era["outcome"]
    causes = era["sighting"]["causes"] if era["sighting"] and not era["checked"] else []
    return EraTable(
        grid_of(outcome["grid"]),
        {parse_place(key): tuple(map(parse_square, o)) for key, o in outcome["questions"].items()},
        tuple(map(parse_place, outcome["unsure"])),
        outcome["follows"] or era["checked"],
        tuple(map(Cause, causes)),
        () if era["checked"] else tuple(map(parse_place, outcome.get("contested", ()))),
        era.get("after_gap", False),
    )


def to_reading(era: StoredEra, position: Position) -> Position:
    """From a place of the era's grid to the same place of its reading."""
    top, left = parse_place(era["outcome"]["origin"])
    return position[0] + top, position[1] + left
