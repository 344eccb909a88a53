"""How near to their best layouts one person has built, game by game."""

from collections.abc import Sequence
from typing import NamedTuple

from scorer.best.answer import BestLayout, search_best
from scorer.best.search import Steps
from scorer.table.standings import standings_of
from webapp.handling.context import store
from webapp.storage.records import PlayedGame


class Nearness(NamedTuple):
    built: int
    best: int

    @property
    def share(self) -> float:
        return self.built / self.best if self.best else 1


def nearness_of(games: Sequence[PlayedGame]) -> Steps[list[Nearness]]:
    """One entry for each game that has a proved best layout. Extra points are left out."""
    found = []
    for game in games:
        yield
        is_there = store().has(game.game_id)
        for entry in standings_of(store().get(game.game_id).state).entries if is_there else ():
            result = entry.result
            if entry.seat.id == game.player_id and not result.why_no_best:
                best = yield from search_best(result.kingdom, result.options, nearest=False)
                if isinstance(best, BestLayout) and best.proved:
                    found.append(Nearness(result.total - result.score.extra_points, best.total))
    return found
