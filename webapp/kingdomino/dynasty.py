"""Three games in a row: their links to each other, and their sums."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

from scorer.rules.options import DUEL_SIZE
from scorer.rules.ranking import DYNASTY_GAMES, dynasty_is_certain, rank_dynasty
from webapp.handling.context import store
from webapp.kingdomino.people import (
    earlier_games,
    empty_seat,
    existing_table,
    number_namesakes,
    other_games,
    person_of,
)
from webapp.kingdomino.standings import TableStandings, standings_of
from webapp.kingdomino.stored import (
    KIND,
    Person,
    StoredTable,
    new_table,
    table_of,
)
from webapp.storage.changes import State
from webapp.storage.store import Game

_FIRST_FORMAT_WITH_PEOPLE = 3
# What shows a player to be someone from an earlier game, surest first.
_SIGNS: tuple[Callable[[Person, Person], bool], ...] = (
    lambda one, other: person_of(one) == person_of(other) != "",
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
    player: Person
    """Their seat in the latest game that they played."""


@dataclass(frozen=True)
class Dynasty:
    game_ids: list[str]
    lines: list[DynastyLine]
    """Best first."""
    decided: bool
    in_doubt: list[str]
    """The ids of the games in which a total may still change."""

    @property
    def winners(self) -> list[str]:
        return [line.name for line in self.lines if line.rank == 1]


def dynasty_of(game: Game, standings: TableStandings) -> Dynasty | None:
    """The sums up to this game, if it is a rematch."""
    tables = earlier_games(table_of(game))
    if not tables:
        return None
    rounds = [*map(standings_of, tables.values()), standings]
    tables[game.id] = table_of(game)
    people: list[list[Person]] = []
    called: dict[int, str] = {}
    totals, ranges = [], []
    for table, played in zip(tables.values(), rounds, strict=True):
        who = _recognise(table, people)
        for player in table["players"]:
            person = who[player["id"]]
            if player["name"] or not any(earlier["name"] for earlier in people[person]):
                called[person] = played.names[player["id"]]
        totals.append({who[entry.player["id"]]: entry.score.total for entry in played.entries})
        ranges.append(
            {
                who[entry.player["id"]]: entry.result.total_range or (0, 0)
                for entry in played.entries
            }
        )
    lines = [
        DynastyLine(
            called[person],
            rank,
            [points.get(person) for points in totals],
            total,
            people[person][-1],
        )
        for person, rank, total in rank_dynasty(totals)
    ]
    is_complete = len(rounds) == DYNASTY_GAMES and all(map(_totals_are_bounded, rounds))
    in_doubt = [id_ for id_, one in zip(tables, rounds, strict=True) if one.points_may_change]
    return Dynasty(list(tables), lines, is_complete and dynasty_is_certain(ranges), in_doubt)


def _totals_are_bounded(game: TableStandings) -> bool:
    """Whether the game has all its kingdoms, each with a total or at least a range."""
    # Five gems win a game before its points are all in.
    is_whole = game.result.decided_by != "outright" or not game.points_may_change
    return is_whole and not game.provisional


def _recognise(table: StoredTable, people: list[list[Person]]) -> dict[str, int]:
    """Add each player to their person's appearances, and say by id which person that is."""
    who: dict[str, int] = {}
    players = table["players"]
    # In older formats a new name on a seat was still the same player, and their sums stand.
    seats_tell = table.get("format", 1) < _FIRST_FORMAT_WITH_PEOPLE
    for sign in _SIGNS:
        for player in players:
            for person, appearances in enumerate(people):
                free = player["id"] not in who and person not in who.values()
                last = appearances[-1]
                may_be = seats_tell or person_of(player) == person_of(last)
                if free and may_be and sign(player, last):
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
    following["more_may_come"] = False
    following["rules"] = deepcopy(table["rules"])
    if standings_of(table).options.size == DUEL_SIZE and len(table["players"]) <= 2:
        following["rules"]["size"] = DUEL_SIZE
    following["earlier"] = played if len(played) < DYNASTY_GAMES else []
    number_namesakes(table)
    following["players"] = list(map(empty_seat, table["players"]))
    return following


def later_games(game: Game) -> list[str]:
    """The ids of the games whose Dynasty sums include this one."""
    table = table_of(game)
    return [one for one in other_games(table) if one not in table["earlier"]]


def close_the_gap(deleted: Game) -> None:
    """The game before a deleted one leads on to the game after it."""
    table = table_of(deleted)
    following = existing_table(table["rematch"])
    for game_id in list(earlier_games(table))[-1:]:
        _link(game_id, table["rematch"] if following and following["earlier"] else None)


def rejoin(restored: Game, replaced: State | None) -> None:
    """Put a game from a backup back between its Dynasty's other games."""
    if replaced:  # The links here are the ones that lead somewhere.
        with store().editing(restored.id, KIND, undoable=False) as game:
            game.state |= {"earlier": replaced["earlier"], "rematch": replaced["rematch"]}
        return
    table = table_of(restored)
    place, following = len(table["earlier"]), table["rematch"]
    for game_id, before in list(earlier_games(table).items())[-1:]:
        successor = existing_table(before["rematch"])
        if successor and before["rematch"] != restored.id:
            if len(successor["earlier"]) <= place:
                return  # Another game has been played in its place.
            following = before["rematch"]
        _link(game_id, restored.id)
    if existing_table(following):
        _link(restored.id, following)
    for game_id in later_games(store().get(restored.id)):
        with store().editing(game_id, KIND, undoable=False) as game:
            earlier = table_of(game)["earlier"]
            if len(earlier) > place and not store().has(earlier[place]):
                earlier[place] = restored.id


def _link(game_id: str, rematch: str | None) -> None:
    with store().editing(game_id, KIND, undoable=False) as game:
        table_of(game)["rematch"] = rematch
