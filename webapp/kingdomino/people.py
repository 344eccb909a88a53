"""Who sits in each seat, and who has played in this game or in the others of its Dynasty."""

from contextlib import suppress
from typing import cast

from webapp.handling.context import store
from webapp.kingdomino.names import name_keys
from webapp.kingdomino.stored import KIND, MAX_PLAYERS, Person, StoredPlayer, StoredTable, table_of
from webapp.storage.store import NoSuchGame
from webapp.storage.summaries import person_named


def existing_table(game_id: str | None) -> StoredTable | None:
    with suppress(NoSuchGame):
        return table_of(store().get(game_id, KIND)) if game_id else None
    return None


def earlier_games(table: StoredTable) -> dict[str, StoredTable]:
    """The Dynasty's games before this one, by id and in order, without deleted ones."""
    return {one: found for one in table["earlier"] if (found := existing_table(one))}


def other_games(table: StoredTable) -> dict[str, StoredTable]:
    """The Dynasty's other games by id: the earlier ones, then the later."""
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
            here.append(_copy_of(person))
    return here[len(table["players"]) :]


def remember(table: StoredTable, leaving: Person) -> None:
    """Note who leaves the game, so that their name comes back if their castle does."""
    if leaving["name"]:
        others = [one for one in table.get("gone", []) if not _is_same(one, leaving)]
        table["gone"] = [*others, _copy_of(leaving)][-MAX_PLAYERS:]


def person_of(player: Person) -> str:
    """The id of the person in this seat, or "" if it has no name."""
    return player.get("person", person_named(player["name"])) if player["name"] else ""


def number_namesakes(table: StoredTable) -> None:
    """Store the numbers that tell namesakes apart, so that neither becomes the other later.

    Games of formats 1 and 2 may hold one name twice. Call this before the seats change.
    """
    for player, key in zip(table["players"], name_keys(table).values(), strict=True):
        if player["name"] and "person" not in player:
            player["name"] = key


def _copy_of(player: Person) -> Person:
    """The seat and its person, without a kingdom."""
    copy = Person(id=player["id"], name=player["name"], colour=player["colour"])
    if player["name"]:
        copy["person"] = person_of(player)
    return copy


def empty_seat(person: Person) -> StoredPlayer:
    return cast(StoredPlayer, {**_copy_of(person), "board": None})


def _is_same(one: Person, other: Person) -> bool:
    if one["name"] and other["name"]:
        return person_of(one) == person_of(other)
    return one["id"] == other["id"]
