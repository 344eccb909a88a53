"""Bare totals, for players whose kingdom was counted at the table or is already put away."""

from webapp.games.stored import short_id
from webapp.kingdomino.boards import blank_board
from webapp.kingdomino.seating import give, seat
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.stored import Edit, StoredPlayer, StoredTable

HIGHEST_TOTAL = 999


def give_total(table: StoredTable, player: StoredPlayer, points: int) -> None:
    """Give the player this total in place of any kingdom. It includes all their bonuses."""
    board = blank_board(1)
    board["edits"].append(Edit(id=short_id(), checked=True))
    board["total"] = points
    player.pop("extra", None)
    give(table, player, board)
    seat(table)
    settle_table(table)
