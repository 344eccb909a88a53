"""A stored table, scored and ranked by `scorer`."""

from contextlib import suppress
from dataclasses import dataclass, replace

from scorer.api import Entrant, rank_game
from scorer.results import GameResult, KingdomResult
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import DUEL_SIZE, Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.ranking import DYNASTY_GAMES, rank_dynasty
from scorer.rules.scoring import Score
from webapp.handling.context import store
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.seating import names
from webapp.kingdomino.stored import KIND, StoredPlayer, StoredTable, options_of, table_of
from webapp.storage.store import Game, NoSuchGame


@dataclass(frozen=True)
class RankedPlayer:
    """A player who has a kingdom."""

    player: StoredPlayer
    name: str
    layout: MendedBoard
    result: KingdomResult
    rank: int

    @property
    def kingdom(self) -> Kingdom:
        return self.result.kingdom

    @property
    def score(self) -> Score:
        return self.result.score

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.result.problems if self.layout.squares else ()

    @property
    def needs_a_look(self) -> bool:
        return bool(self.layout.causes) or any(map(is_grave, self.problems))


@dataclass(frozen=True)
class TableStandings:
    entries: list[RankedPlayer]
    """Best first."""
    waiting: list[StoredPlayer]
    names: dict[str, str]
    result: GameResult

    @property
    def options(self) -> Options:
        return self.result.options

    @property
    def provisional(self) -> bool:
        layouts = (entry.layout for entry in self.entries)
        unsure = any(one.causes or not one.squares for one in layouts)
        return unsure or bool(self.waiting) or self.result.needs_review

    def entry_of(self, player: StoredPlayer) -> RankedPlayer | None:
        return next((entry for entry in self.entries if entry.player is player), None)


def is_grave(problem: Problem) -> bool:
    """A domino laid against the rules is usually the players' own doing, and was read right."""
    return problem.code != ProblemCode.PLACEMENT


def standings_of(table: StoredTable) -> TableStandings:
    options, called = options_of(table), names(table)
    seated = [(p, layout_of(p["board"])) for p in table["players"] if p["board"]]
    kingdoms = [layout.kingdom(options) for _, layout in seated]
    # The first release took one wide kingdom for a duel among any number, and its scores stand.
    if "format" not in table and any(options.for_game([k]).size == DUEL_SIZE for k in kingdoms):
        options = replace(options, size=DUEL_SIZE)
    result = rank_game([Entrant(kingdom) for kingdom in kingdoms], options)
    entries = []
    for one in result.ranking:
        player, layout = seated[one.index]
        entries.append(RankedPlayer(player, called[player["id"]], layout, one.result, one.rank))
    waiting = [player for player in table["players"] if player["board"] is None]
    return TableStandings(entries, waiting, called, result)


@dataclass(frozen=True)
class DynastyLine:
    name: str
    rank: int
    games: list[int | None]
    total: int


@dataclass(frozen=True)
class Dynasty:
    game_ids: list[str]
    lines: list[DynastyLine]
    """Best first."""
    decided: bool


def dynasty_of(game: Game, standings: TableStandings) -> Dynasty | None:
    """The sums up to this game, if it is a rematch. A deleted game drops out of them."""
    rounds = {}
    for game_id in table_of(game)["earlier"]:
        with suppress(NoSuchGame):
            rounds[game_id] = standings_of(table_of(store().get(game_id, KIND)))
    if not rounds:
        return None
    rounds[game.id] = standings
    called = {player: name for one in rounds.values() for player, name in one.names.items()}
    totals = [{e.player["id"]: e.score.total for e in one.entries} for one in rounds.values()]
    lines = [
        DynastyLine(called[player], rank, [points.get(player) for points in totals], total)
        for player, rank, total in rank_dynasty(totals)
    ]
    finished = all(one.entries and not one.provisional for one in rounds.values())
    return Dynasty(list(rounds), lines, finished and len(rounds) == DYNASTY_GAMES)
