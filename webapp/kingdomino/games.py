"""Beginning a game, and knowing that everyone is in."""

from scorer.rules.options import SWITCHES
from webapp.handling.context import author, store
from webapp.kingdomino.people import existing_table
from webapp.kingdomino.stored import KIND, StoredTable, new_table, set_switch, table_of


def begin_game() -> str:
    """Create an empty game, and return its id."""
    return store().create(KIND, dict(first_table())).id


def first_table() -> StoredTable:
    """An empty table with the bonuses and expansions of this browser's last game."""
    table = new_table()
    last = existing_table(store().summaries.last_begun(author(), KIND))
    for name, on in last["rules"].items() if last else ():
        if name in SWITCHES:
            set_switch(table, name, on=bool(on))
    return table


def everyone_is_in(table: StoredTable) -> None:
    """Let the game have a winner. A game that nobody is in yet stays open."""
    if table.get("more_may_come") and table["players"]:
        table["more_may_come"] = False


def leave_game(game_id: str) -> None:
    """Someone who begins another game has finished with this one."""
    with store().editing(game_id, KIND, undoable=False) as game:
        everyone_is_in(table_of(game))
