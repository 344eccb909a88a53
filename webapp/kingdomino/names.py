"""What each player is called."""

from flask_babel import gettext as _

from scorer.game.names import told_apart
from webapp.kingdomino.stored import COLOURS, StoredTable
from webapp.language.words import colour_name


def name_keys(table: StoredTable) -> dict[str, str]:
    """By player id, in no language: the typed name, else the castle's colour, else the seat.

    Namesakes are numbered, so that no two players read alike.
    """
    players = enumerate(table["players"], 1)
    return _by_id(table, [one["name"] or one["colour"] or str(seat) for seat, one in players])


def default_name(key: str) -> str:
    """The key of a player who has typed no name, in the reader's language."""
    base, space, number = key.partition(" ")
    return (colour_name(base) if base in COLOURS else _("Player %(n)s", n=base)) + space + number


def names(table: StoredTable) -> dict[str, str]:
    """By player id, in the reader's language."""
    keys = zip(table["players"], name_keys(table).values(), strict=True)
    return _by_id(table, [key if player["name"] else default_name(key) for player, key in keys])


def _by_id(table: StoredTable, called: list[str]) -> dict[str, str]:
    ids = (player["id"] for player in table["players"])
    return dict(zip(ids, told_apart(called, "{} {}"), strict=True))
