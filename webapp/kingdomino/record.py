"""A game's lines among past games."""

from webapp.games.kinds import PlayerResult
from webapp.kingdomino.names import name_keys
from webapp.kingdomino.standings import standings_of
from webapp.kingdomino.stored import table_of
from webapp.storage.store import Game


def results(game: Game) -> list[PlayerResult]:
    """A kingdom whose entry by hand was never begun is no result."""
    standings = standings_of(table_of(game))
    entries, keys = (
        [one for one in standings.entries if one.layout.squares],
        name_keys(standings.table),
    )
    return [
        PlayerResult(
            keys[entry.player["id"]],
            entry.score.total,
            entry.rank if len(entries) > 1 else None,
            " / ".join(entry.kingdom.trimmed().lines()),
            final=not standings.provisional,
            named=bool(entry.player["name"]),
        )
        for entry in entries
    ]
