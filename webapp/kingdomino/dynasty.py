"""Three games in a row: their links to each other, and their sums."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass

from scorer.game.names import same_person
from scorer.rules.ranking import DYNASTY_GAMES, rank_dynasty
from webapp.handling.context import store
from webapp.kingdomino.people import earlier_games, existing_table
from webapp.kingdomino.standings import TableStandings, standings_of
from webapp.kingdomino.stored import (
    KIND,
    Person,
    StoredPlayer,
    StoredTable,
    new_table,
    table_of,
)
from webapp.storage.store import Game

# What shows a player to be someone from an earlier game, surest first. The name comes before the
# seat, since people may change castles by changing the names on them.
_SIGNS: tuple[Callable[[Person, Person], bool], ...] = (
    lambda one, other: same_person(one["name"], other["name"]),
    lambda one, other: one["id"] == other["id"],
    lambda one, other: (
        one["colour"] is not None
        and one["colour"] == other["colour"]
        and not (one["name"] and other["name"])
    ),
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
    """The sums up to this game, if it is a rematch."""
    tables = earlier_games(table_of(game))
    if not tables:
        return None
    rounds = [*map(standings_of, tables.values()), standings]
    tables[game.id] = table_of(game)
    people: list[list[Person]] = []
    called: dict[int, str] = {}
    totals = []
    for table, played in zip(tables.values(), rounds, strict=True):
        who = _recognise(table["players"], people)
        for player in table["players"]:
            person = who[player["id"]]
            if player["name"] or not any(earlier["name"] for earlier in people[person]):
                called[person] = played.names[player["id"]]
        totals.append({who[entry.player["id"]]: entry.score.total for entry in played.entries})
    lines = [
        DynastyLine(called[person], rank, [points.get(person) for points in totals], total)
        for person, rank, total in rank_dynasty(totals)
    ]
    finished = len(rounds) == DYNASTY_GAMES and not any(one.points_may_change for one in rounds)
    return Dynasty(list(tables), lines, finished)


def _recognise(players: Sequence[Person], people: list[list[Person]]) -> dict[str, int]:
    """Add each player to their person's appearances, and say by id which person that is."""
    who: dict[str, int] = {}
    for sign in _SIGNS:
        for player in players:
            for person, appearances in enumerate(people):
                free = player["id"] not in who and person not in who.values()
                if free and sign(player, appearances[-1]):
                    who[player["id"]] = person
    for player in players:
        if player["id"] not in who:
            who[player["id"]] = len(people)
            people.append([])
        people[who[player["id"]]].append(player)
    return who


def next_table(game_id: str, table: StoredTable) -> StoredTable:
    """The rematch: the same players and rules, in the same Dynasty unless that is complete."""
    played = [*earlier_games(table), game_id]
    following = new_table()
    following["rules"] = deepcopy(table["rules"])
    following["earlier"] = played if len(played) < DYNASTY_GAMES else []
    following["players"] = [
        StoredPlayer(id=one["id"], name=one["name"], colour=one["colour"], board=None)
        for one in table["players"]
    ]
    return following


def close_the_gap(deleted: Game) -> None:
    """The game before a deleted one leads on to the game after it."""
    table = table_of(deleted)
    following = existing_table(table["rematch"])
    for game_id in list(earlier_games(table))[-1:]:
        with store().editing(game_id, KIND, undoable=False) as game:
            table_of(game)["rematch"] = (
                table["rematch"] if following and following["earlier"] else None
            )
