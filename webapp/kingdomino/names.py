"""What each player is called."""

from flask_babel import gettext as _

from webapp.kingdomino.stored import COLOURS, StoredTable
from webapp.language.words import colour_name
from webapp.storage.summaries import person_key


def name_keys(table: StoredTable) -> dict[str, str]:
    """By player id, in no language: the typed name, else the castle's colour, else the seat.

    Namesakes are numbered, so that no two players read alike.
    """
    given: dict[str, str] = {}
    for seat, player in enumerate(table["players"], 1):
        base = player["name"] or player["colour"] or str(seat)
        given[player["id"]] = _untaken(base, given)
    return given


def default_name(key: str) -> str:
    """The key of a player who has typed no name, in the reader's language."""
    base, space, number = key.partition(" ")
    return (colour_name(base) if base in COLOURS else _("Player %(n)s", n=base)) + space + number


def names(table: StoredTable) -> dict[str, str]:
    """By player id, in the reader's language."""
    given: dict[str, str] = {}
    for player, key in zip(table["players"], name_keys(table).values(), strict=True):
        given[player["id"]] = _untaken(key if player["name"] else default_name(key), given)
    return given


def same_name(one: str, other: str) -> bool:
    """Whether two typed names mean one person."""
    return bool(one) and person_key(one) == person_key(other)


def _untaken(base: str, given: dict[str, str]) -> str:
    options = [base, *(f"{base} {number}" for number in range(2, len(given) + 2))]
    return next(one for one in options if not any(same_name(one, name) for name in given.values()))
