"""A game of La Guerre des Moutons as it is stored. Add only optional keys."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict, cast

from scorer.sheep.notation import parse_field
from scorer.sheep.result import SheepResult
from scorer.sheep.rules import Field
from webapp.handling.context import store
from webapp.storage.store import Game

KIND = "sheep"


class TalliedEnclosure(TypedDict):
    """One closed enclosure."""

    id: str
    colour: str
    sheep: int
    wolf: bool


class StoredFlock(TypedDict):
    cards: str | None
    """The field as a typed file; `None` for a quick tally."""
    tally: list[TalliedEnclosure]
    players: list[str]
    """Empty for every colour that appears."""
    bonuses: dict[str, int]


def flock_of(game: Game) -> StoredFlock:
    return cast(StoredFlock, game.state)


def field_of(flock: StoredFlock) -> Field:
    return parse_field(flock["cards"]) if flock["cards"] else {}


def result_of(flock: StoredFlock) -> SheepResult:
    if flock["cards"] is None:
        closed = [(one["colour"], one["sheep"], one["wolf"]) for one in flock["tally"]]
        return SheepResult.of_tally(closed, flock["players"], flock["bonuses"])
    return SheepResult.of(field_of(flock), flock["players"], flock["bonuses"])


@contextmanager
def editing(game_id: str) -> Iterator[StoredFlock]:
    with store().editing(game_id, KIND) as game:
        yield flock_of(game)


def seating(flock: StoredFlock) -> str:
    """Changes whenever the shepherds or their bonuses do."""
    return f"{flock['players']} {flock['bonuses']}"


def as_seen(enclosure: TalliedEnclosure) -> str:
    """Changes whenever the enclosure does."""
    return f"{enclosure['colour']} {enclosure['sheep']} {enclosure['wolf']}"


def fingerprint(cards: str | None) -> str:
    """Changes whenever the cards do."""
    return f"{zlib.crc32((cards or '').encode()):08x}"
