"""What a new name on a seat means: a correction, someone else, or a swap of seats."""

from typing import Literal

from scorer.game.names import same_person
from webapp.kingdomino import identities
from webapp.kingdomino.people import number_namesakes, person_of
from webapp.kingdomino.stored import StoredPlayer, StoredTable
from webapp.storage.records import KnownPerson

NameQuestion = Literal["swap", "merge", "correction", "dynasty"]


def question_about(table: StoredTable, player: StoredPlayer, name: str) -> NameQuestion | None:
    """What to ask before giving this name to this seat, if it could mean two things."""
    if not name or same_person(name, player["name"]):
        return None
    if any(same_person(name, other["name"]) for other in table["players"]):
        return "swap"
    if player["name"]:
        return "merge" if identities.find_person(table, name) else "correction"
    elsewhere = identities.nameless_seats(table, player).values()
    return "dynasty" if any(seat["board"] for seat in elsewhere) else None


def change_name(
    game_id: str, table: StoredTable, player: StoredPlayer, name: str, meaning: str
) -> tuple[str, KnownPerson] | None:
    """Give a seat a name, which means the "same" person, an "other" one or a "namesake".

    If that makes two people one, nothing changes yet: the caller gets the two to merge.
    """
    number_namesakes(table)
    old, known = person_of(player), identities.find_person(table, name)
    is_seated = known and any(person_of(other) == known.id for other in table["players"])
    if name and old and meaning == "same":
        if known is None or known.id == old:
            corrected = KnownPerson(old, name, "")
            identities.seat_person(table, player, corrected)
            identities.replace_person(old, corrected, identities.games_of(old, table) - {game_id})
            return None
        if not is_seated:
            return old, known
    if name and (known is None or meaning == "namesake"):
        known = identities.new_person(table, name)
    elif known:
        known = known._replace(name=name)  # The letter case and spacing that were typed.
    identities.seat_person(table, player, known)
    if name and not old and meaning == "same":
        identities.name_through_dynasty(game_id, table, player)
    return None
