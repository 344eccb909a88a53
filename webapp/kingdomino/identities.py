"""Seating, renaming and merging people.

A person is an id, which every game that they play keeps beside their name. So a new name is
written into each of those games, and a backup needs nothing else to keep people apart.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from secrets import token_hex

from flask_babel import gettext as _

from scorer.game.names import same_person, told_apart
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.kingdomino.people import absent_people, number_namesakes, other_games, person_of
from webapp.kingdomino.stored import KIND, Person, StoredPlayer, StoredTable, table_of
from webapp.storage.records import KnownPerson
from webapp.storage.summaries import person_named

_REGULARS_GAMES = 100
"""Regulars are looked for in this many of the latest games."""
_REGULARS_OFFERED = 10


def regulars(table: StoredTable) -> list[KnownPerson]:
    """Who could be seated: those who left this game or Dynasty, then the latest to have played."""
    seated = {person_of(player) for player in table["players"]}
    known = _known(table, _REGULARS_GAMES)
    return [person for person in known if person.id not in seated][:_REGULARS_OFFERED]


def last_times_seating(table: StoredTable) -> dict[str, KnownPerson]:
    """For each seat without a name, by its id: the regular who last played with its castle."""
    by_colour = {person.colour: person for person in reversed(regulars(table))}
    nameless = (player for player in table["players"] if not player["name"] and player["colour"])
    return {
        player["id"]: by_colour.pop(player["colour"] or "")
        for player in nameless
        if player["colour"] in by_colour
    }


def find_person(table: StoredTable, name: str) -> KnownPerson | None:
    """Whoever has this name at the table, in its Dynasty or in this browser's games."""
    return next((one for one in _known(table) if same_person(one.name, name)), None)


def new_person(table: StoredTable, name: str) -> KnownPerson:
    """Someone who has not played yet. A name that is taken gets a number."""
    known = _known(table)
    name = told_apart([*(one.name for one in known), name], "{} {}")[-1]
    # Whoever first had this name may have been renamed since, and has kept the id.
    is_taken = any(one.id == person_named(name) for one in known)
    return KnownPerson(token_hex(8) if is_taken else person_named(name), name, "")


def seat_person(table: StoredTable, player: StoredPlayer, person: KnownPerson | None) -> None:
    """Put someone, or nobody, in a seat of this game alone. If they have another seat, swap."""
    for other in table["players"]:
        if person and other is not player and person_of(other) == person.id:
            _write(other, known_as(player))
    _write(player, person)


def known_as(player: Person) -> KnownPerson | None:
    person = person_of(player)
    return KnownPerson(person, player["name"], player["colour"] or "") if person else None


def nameless_seats(table: StoredTable, player: Person) -> dict[str, StoredPlayer]:
    """By game id, this seat in each of the Dynasty's other games where it has no name."""
    return {
        game_id: other
        for game_id, game in other_games(table).items()
        for other in game["players"]
        if other["id"] == player["id"] and not other["name"]
    }


def name_through_dynasty(game_id: str, table: StoredTable, player: StoredPlayer) -> None:
    """Give this seat's person to the same seat in the other games, where that has no name."""
    for other_id in nameless_seats(table, player):
        with _editing(other_id) as other:
            if all(person_of(one) != person_of(player) for one in other["players"]):
                seat = next(one for one in other["players"] if one["id"] == player["id"])
                _write(seat, known_as(player))
                seat["named_in"] = game_id


def unname_through_dynasty(game_id: str, table: StoredTable, player: Person) -> None:
    """Take back `name_through_dynasty`."""
    for other_id in other_games(table):
        with _editing(other_id) as other:
            for seat in other["players"]:
                if seat["id"] == player["id"] and seat.get("named_in") == game_id:
                    _write(seat, None)


def games_of(person: str, table: StoredTable | None = None) -> set[str]:
    """The ids of this browser's games with this person, and of the games that follow `table`."""
    game_ids = set(store().records.game_ids(browser_id(), person))
    if table:
        game_ids |= {*other_games(table), *filter(None, [table["rematch"]])}
    # A rematch that still waits for its kingdoms has no results to be found by.
    game_ids |= {store().summaries.last_begun(browser_id(), KIND) or ""}
    return set(filter(store().has, game_ids))


def replace_person(old: str, new: KnownPerson, game_ids: Iterable[str]) -> None:
    """Write `new` wherever `old` sits: the same id renames them, and another merges the two."""
    for game_id in game_ids:
        with _editing(game_id) as table:
            seated = {person_of(player) for player in table["players"]}
            if old != new.id and {old, new.id} <= seated:
                message = _("These two have played in the same game, so they are not one person.")
                raise Refusal(message)
            for player in [*table["players"], *table.get("gone", [])]:
                if person_of(player) == old:
                    player.update({"person": new.id, "name": new.name})


@contextmanager
def _editing(game_id: str) -> Iterator[StoredTable]:
    with store().editing(game_id, KIND, undoable=False) as game:
        number_namesakes(table_of(game))
        yield table_of(game)


def _write(player: StoredPlayer, person: KnownPerson | None) -> None:
    player.pop("named_in", None)
    player.pop("person", None)
    player["name"] = person.name if person else ""
    if person:
        player["person"] = person.id


def _known(table: StoredTable, last_games: int = -1) -> list[KnownPerson]:
    near = filter(None, map(known_as, [*table["players"], *absent_people(table)]))
    known: dict[str, KnownPerson] = {}
    for person in [*near, *store().records.people(browser_id(), last_games)]:
        known.setdefault(person.id, person)
    return list(known.values())
