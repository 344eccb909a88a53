"""Whom to offer for the seats that have no name yet."""

from collections.abc import Sequence
from typing import NamedTuple

from scorer.table.naming import Company

_MOST_OFFERED = 10


class Regular(NamedTuple):
    """A person, with the castle of their latest game."""

    id: str
    name: str
    colour: str
    game: str = ""
    """Anything that is the same for those who last played together."""


def usual_people(company: Company, latest_first: Sequence[Regular]) -> list[Regular]:
    """Those of this game and its Dynasty, then the latest to have played."""
    near = [(company.people[one.person], one.colour or "") for one in company.seats if one.person]
    known: dict[str, Regular] = {}
    for one in [
        *(Regular(person.id, person.name, colour) for person, colour in near),
        *latest_first,
    ]:
        known.setdefault(one.id, one)
    return [] if company.table.is_official else list(known.values())[:_MOST_OFFERED]


def without_a_seat(company: Company, people: Sequence[Regular]) -> list[Regular]:
    return [one for one in people if not company.seat_of(company.people[one.id])]


def as_last_time(company: Company, people: Sequence[Regular]) -> dict[str, Regular]:
    """For the seats without a name, by id: who last played with each castle.

    One castle that was not read goes to the one person who is left of those who played together.
    """
    free = without_a_seat(company, people)
    by_colour = {one.colour: one for one in reversed(free)}
    nameless = [one for one in company.table.seats if not one.person]
    seated = {s.id: by_colour.pop(s.colour) for s in nameless if s.colour and s.colour in by_colour}
    games = {one.game for one in seated.values()}
    left = [one for one in free if one.game in games and one not in seated.values()]
    unknown = [one for one in nameless if one.id not in seated]
    if len(games) == len(left) == len(unknown) == 1 and not unknown[0].colour:
        seated[unknown[0].id] = left[0]
    return seated
