"""A person is one person, in a game that they leave and rejoin, and through a Dynasty."""

from contextlib import suppress

from scorer.game.names import same_person
from webapp.handling.context import store
from webapp.kingdomino.stored import KIND, MAX_PLAYERS, Person, StoredTable, table_of
from webapp.storage.store import NoSuchGame


def existing_table(game_id: str | None) -> StoredTable | None:
    with suppress(NoSuchGame):
        return table_of(store().get(game_id, KIND)) if game_id else None
    return None


def earlier_games(table: StoredTable) -> dict[str, StoredTable]:
    """Of its Dynasty, by id and in order. A deleted game drops out."""
    return {one: found for one in table["earlier"] if (found := existing_table(one))}


def other_games(table: StoredTable) -> dict[str, StoredTable]:
    """Of its Dynasty: the earlier ones, then the later."""
    games = earlier_games(table)
    while (game_id := table["rematch"]) and game_id not in games:
        following = existing_table(game_id)
        if following is None or not following["earlier"]:
            break
        games[game_id] = table = following
    return games


def absent_people(table: StoredTable) -> list[Person]:
    """Who has left this game or plays in another of its Dynasty, the latest first."""
    known = [player for other in other_games(table).values() for player in other["players"]]
    here: list[Person] = list(table["players"])
    for person in reversed([*known, *table.get("gone", [])]):
        if not any(_is_same(person, other) for other in here):
            here.append(_person(person))
    return here[len(table["players"]) :]


def remember(table: StoredTable, leaving: Person) -> None:
    """So that their name comes back with their castle."""
    if leaving["name"]:
        others = [one for one in table.get("gone", []) if not _is_same(one, leaving)]
        table["gone"] = [*others, _person(leaving)][-MAX_PLAYERS:]


def rename_elsewhere(table: StoredTable, player: Person, old_name: str) -> None:
    """In the Dynasty's other games, but for one where the new name is another player's."""
    for game_id in other_games(table):
        with store().editing(game_id, KIND, undoable=False) as game:
            others = table_of(game)["players"]
            taken = any(same_person(player["name"], other["name"]) for other in others)
            if taken and not same_person(player["name"], old_name):
                continue
            for other in others:
                unnamed = other["id"] == player["id"] and not other["name"]
                if unnamed or same_person(old_name, other["name"]):
                    other["name"] = player["name"]
                    break


def _is_same(one: Person, other: Person) -> bool:
    return one["id"] == other["id"] or same_person(one["name"], other["name"])


def _person(player: Person) -> Person:
    return Person(id=player["id"], name=player["name"], colour=player["colour"])
