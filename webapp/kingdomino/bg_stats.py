"""A link that offers a finished play to the BG Stats app."""

import hashlib
import json
from datetime import UTC
from urllib.parse import quote

from scorer.rules.options import DUEL_SIZE
from scorer.table.people import People
from scorer.table.players import RankedPlayer
from scorer.table.standings import TableStandings
from webapp.storage.store import Game

# The app's own scheme. Its https:// form would send the names to a web host if the app is absent.
_ADDRESS = "bgstats://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(game: Game, standings: TableStandings, people: People) -> str:
    """Every boolean is sent, since Android refuses a play that lacks one."""
    options, ruleset = standings.options, standings.options.ruleset
    # A game's id lets its holder change it, and Restore gives a new one. Its start stays.
    play_id = hashlib.sha256(game.created.isoformat().encode()).hexdigest()[:16]
    in_play = [
        *([ruleset.title] if ruleset.title != ruleset.logged_as.name else []),
        *(["Mighty Duel"] if options.size == DUEL_SIZE else []),
        *(expansion.title for expansion in options.expansions),
        *(quest.label for quest in options.quests),
    ]

    def player(entry: RankedPlayer) -> dict[str, object]:
        return {
            "name": entry.name,
            "sourcePlayerId": people.shared_id(entry.seat.person) or f"{play_id}-{entry.seat.id}",
            **({} if entry.is_blinded else {"score": entry.score.total}),
            "rank": entry.rank,
            "winner": entry.rank == 1 and len(standings.entries) > 1,
            "startPlayer": False,
        }

    play = {
        "sourceName": "Kingdomino scorer",
        "sourcePlayId": play_id,
        "playDate": f"{game.played.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "board": ", ".join(in_play),
        "game": ruleset.logged_as.for_bg_stats() | {"highestWins": True, "noPoints": False},
        "players": list(map(player, standings.entries)),
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
