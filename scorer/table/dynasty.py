"""Three games in a row: the rematch, and the sums."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from scorer.rules.options import DUEL_SIZE
from scorer.rules.ranking import DYNASTY_GAMES, dynasty_is_certain, rank_dynasty
from scorer.table.model import Seat, Table
from scorer.table.official import ORGANISERS
from scorer.table.people import People
from scorer.table.refusals import Reserved
from scorer.table.results import UNREAD
from scorer.table.standings import TableStandings, standings_of


@dataclass(frozen=True)
class DynastyLine:
    name: str
    rank: int
    games: list[int | None]
    total: int
    seat: Seat
    """In the latest game that they played."""
    unread: list[bool]
    """For each game, whether their kingdom is lost in glare."""

    @property
    def game_texts(self) -> list[str]:
        texts = ("–" if points is None else str(points) for points in self.games)
        return [UNREAD if lost else text for text, lost in zip(texts, self.unread, strict=True)]

    @property
    def total_text(self) -> str:
        return UNREAD if any(self.unread) else str(self.total)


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


def dynasty_of(games: Mapping[str, TableStandings], people: People) -> Dynasty:
    """The sums over these games, which are by id and in order."""
    latest: dict[str, tuple[Seat, str]] = {}
    totals, ranges, blinded = [], [], []
    for game in games.values():
        lines = {seat.id: people.shared_id(seat.line) for seat in game.table.seats}
        latest |= {lines[seat.id]: (seat, game.names[seat.id]) for seat in game.table.seats}
        totals.append({lines[one.seat.id]: one.score.total for one in game.entries})
        ranges.append({lines[e.seat.id]: e.result.total_range or (0, 0) for e in game.entries})
        blinded.append({lines[one.seat.id] for one in game.entries if one.is_blinded})
    rows = [
        DynastyLine(
            latest[line][1],
            rank,
            [one.get(line) for one in totals],
            total,
            latest[line][0],
            [line in one for one in blinded],
        )
        for line, rank, total in rank_dynasty(totals)
    ]
    is_complete = len(games) == DYNASTY_GAMES and all(map(_totals_are_bounded, games.values()))
    results = {game_id: game.result for game_id, game in games.items()}
    in_doubt = [game_id for game_id, one in results.items() if one.needs_review or not one.finished]
    return Dynasty(list(games), rows, is_complete and dynasty_is_certain(ranges), in_doubt)


def rematch(table: Table, games_played: int, people: People) -> Table:
    """The next game after so many of a Dynasty: the same players, castles and rules.

    It begins a new Dynasty after a whole one, or after the sample.
    """
    if table.is_official:
        raise Reserved(ORGANISERS)
    is_duel = standings_of(table).options.size == DUEL_SIZE and len(table.seats) <= 2
    games_before = 0 if table.is_sample else games_played % DYNASTY_GAMES
    starts = {one.id: people.shared(one.person).head_start for one in table.seats if one.person}
    seats = (replace(seat.emptied(), head_start=starts.get(seat.id, 0)) for seat in table.seats)
    return Table(
        tuple(seat if games_before else replace(seat, plays_for="") for seat in seats),
        replace(table.rules, size=DUEL_SIZE) if is_duel else table.rules,
        more_may_come=False,
        games_before=games_before,
        stage="unknown",
    )


def _totals_are_bounded(game: TableStandings) -> bool:
    """Whether the game has all its kingdoms, each with a total or at least a range."""
    # Five gems win a game before its points are all in.
    is_whole = game.result.decided_by != "outright" or not game.result.needs_review
    return is_whole and not game.provisional
