"""This browser's latest game, as the front page shows it."""

from dataclasses import dataclass

from scorer.table.standings import TableStandings
from webapp.handling.context import browser_id, store
from webapp.kingdomino.figures import KingdomFigure
from webapp.kingdomino.scene import TablePhoto, table_photos, whole_table
from webapp.kingdomino.sitting import KIND, Sitting
from webapp.kingdomino.verdict import GameVerdict, verdict_of
from webapp.language.words import speak_of
from webapp.storage.store import Game

_LOOKED_THROUGH = 5
"""Samples and games that never got a kingdom are passed over, but not without end."""


@dataclass(frozen=True)
class LastGame:
    game: Game
    standings: TableStandings
    verdict: GameVerdict | None
    scene: TablePhoto | None
    figures: dict[str, KingdomFigure]


def last_game() -> LastGame | None:
    for game_id in store().summaries.latest(browser_id(), KIND, _LOOKED_THROUGH):
        if any(one.counts for one in store().summaries.results(game_id)):
            standings = (play := Sitting.of(game_id)).standings()
            speak_of(standings.options.ruleset)
            return LastGame(
                play.game,
                standings,
                verdict_of(standings, play.dynasty(standings)),
                whole_table(standings, table_photos(standings)),
                {one.seat.id: KingdomFigure(one) for one in standings.entries},
            )
    return None
