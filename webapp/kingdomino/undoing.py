"""What follows from the game's Undo."""

from typing import Any, cast

from webapp.handling.refusals import Refusal
from webapp.kingdomino import identities
from webapp.kingdomino.people import person_of
from webapp.kingdomino.seating import too_many_players
from webapp.kingdomino.stored import StoredPlayer, StoredTable, last_step, most_seats, table_of
from webapp.storage.store import Game


def after_undo(game: Game, replaced: dict[str, Any]) -> dict[str, str]:
    """Take names back in the other games too, and return the query that shows what changed."""
    table = table_of(game)
    if len(table["players"]) > most_seats(table):  # Another phone has taken the seat meanwhile.
        raise Refusal(too_many_players())
    before = {player["id"]: player for player in cast(StoredTable, replaced)["players"]}
    changed = []
    for player in table["players"]:
        was = before.get(player["id"])
        if was and was["name"] != player["name"]:
            _take_back_name(game, player, was)
        # Settling touches the neighbours too, so a kingdom that was itself changed comes first.
        if was != player:
            changed.append((was is not None and _step(was) == _step(player), player["id"]))
    return {"player": min(changed, key=lambda one: one[0])[1]} if changed else {}


def _take_back_name(game: Game, player: StoredPlayer, was: StoredPlayer) -> None:
    person = identities.known_as(player)
    if person is None:
        identities.unname_through_dynasty(game.id, table_of(game), player)
    elif person.id == person_of(was):
        others = identities.games_of(person.id, table_of(game)) - {game.id}
        identities.replace_person(person.id, person, others)


def _step(player: StoredPlayer) -> str | None:
    return last_step(player["board"]) if player["board"] else None
