"""A stored table, scored and ranked by `scorer`."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from scorer.rules.bonuses import Quest
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import check_game, check_kingdom
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.ranking import DYNASTY_GAMES, Ranking, rank_dynasty, rank_scores
from scorer.rules.scoring import Options, Score, score_kingdom
from webapp.handling.context import store
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.seating import names
from webapp.kingdomino.stored import KIND, StoredPlayer, StoredRules, StoredTable, table_of
from webapp.storage.store import Game, NoSuchGame


@dataclass(frozen=True)
class RankedPlayer:
    """A player who has a kingdom."""

    player: StoredPlayer
    name: str
    layout: MendedBoard
    kingdom: Kingdom
    score: Score
    rank: int


@dataclass(frozen=True)
class TableStandings:
    entries: list[RankedPlayer]
    """Best first."""
    waiting: list[StoredPlayer]
    names: dict[str, str]
    options: Options
    ranking: Ranking

    @property
    def provisional(self) -> bool:
        layouts = (entry.layout for entry in self.entries)
        return bool(self.waiting) or any(one.causes or not one.squares for one in layouts)

    def entry_of(self, player: StoredPlayer) -> RankedPlayer | None:
        return next((entry for entry in self.entries if entry.player is player), None)

    def problems_of(self, entry: RankedPlayer) -> list[Problem]:
        return _kingdom_problems(entry.kingdom, self.options) if entry.layout.squares else []

    def needs_a_look(self, entry: RankedPlayer) -> bool:
        return bool(entry.layout.causes) or any(map(is_grave, self.problems_of(entry)))

    def shared_problems(self) -> list[Problem]:
        return _game_problems(tuple(entry.kingdom for entry in self.entries), self.options)


# Every open page redraws after each change, and only one kingdom has changed.
_kingdom_problems = lru_cache(maxsize=64)(check_kingdom)
_game_problems = lru_cache(maxsize=16)(check_game)


def is_grave(problem: Problem) -> bool:
    """A domino laid against the rules is usually the players' own doing, and was read right."""
    return problem.code is not ProblemCode.PLACEMENT


def standings_of(table: StoredTable) -> TableStandings:
    rules, called = table["rules"], names(table)
    seated = [(p, layout_of(p["board"])) for p in table["players"] if p["board"]]
    kingdoms = [layout.kingdom(giants=rules["giants"]) for _, layout in seated]
    options = _options(rules).for_game(kingdoms)
    scores = [score_kingdom(kingdom, options) for kingdom in kingdoms]
    ranking = rank_scores(scores)
    entries = []
    for index, rank in ranking.places:
        player, layout = seated[index]
        name = called[player["id"]]
        entries.append(RankedPlayer(player, name, layout, kingdoms[index], scores[index], rank))
    waiting = [player for player in table["players"] if player["board"] is None]
    return TableStandings(entries, waiting, called, options, ranking)


def _options(rules: StoredRules) -> Options:
    quests = [Quest.parse(quest) for quest in rules["quests"] if quest and rules["giants"]]
    return Options(
        size=rules["size"],
        middle_kingdom=rules["middle_kingdom"],
        harmony=rules["harmony"],
        giants=rules["giants"],
        quests=tuple(quests),
    )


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
