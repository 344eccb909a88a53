"""Turns the games that were scored from a tournament's folder into its result."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.game.results import GameResult, Notice, Standing
from scorer.inputs.rounds import LAYOUT, Schedule, ScheduledTable
from scorer.tournament.checks import check_rounds
from scorer.tournament.results import TableGame, TournamentResult
from scorer.tournament.rounds import Round, SeatResult
from scorer.tournament.standings import RankBy

_ALONE = Message(
    "{path} is alone at its table, which is no win. Move it to the table that it was played at, "
    "or write bye in a text file of that name."
)
_WHOLE_TABLE = Message(
    "{path} shows a whole table, so its kingdoms are named by their castles. To give them their "
    "players, rename it like this: {example}"
)
_UNFINISHED = Message(
    "{path} may show a game that is still being played. Photograph its end, or add --finished."
)
_NO_SUCH_CASTLE = Message("{path} shows no kingdom for {castle}, so {player} has no score.")


def tournament_of(
    schedule: Schedule,
    results: Iterable[GameResult],
    rank_by: RankBy = "points",
    final: str | None = None,
) -> TournamentResult:
    """Each of `results` is named after its table's folder. `final` is a round's name."""
    tables = {table.folder: table for table in schedule.tables}
    games, notices = [], list(schedule.notices)
    seats: dict[str, list[tuple[SeatResult, ...]]] = {name: [] for name in schedule.rounds}
    for result in results:
        table = tables[result.name]
        if not result.inputs:  # Its files held no kingdom, and its notices name them.
            notices += result.notices
            continue
        game = _with_owners(TableGame(table.round, table.name, result), table, notices)
        games.append(game)
        if own := tuple(_seats(game.game, table)):
            seats[table.round].append(own)
        if not result.finished:
            notices.append(Notice(_UNFINISHED.filled(path=table.folder), needs_review=True))
        if len(own) == 1:
            notices.append(Notice(_ALONE.filled(path=result.inputs[0].source), needs_review=True))
    every_round = (
        Round(name, tuple(own), tuple(schedule.byes.get(name, ())), is_final=name == final)
        for name, own in seats.items()
    )
    rounds = tuple(one for one in every_round if one.players)
    error = None
    if not any(one.game.ranking for one in games):
        message = Message("No round has a kingdom that was scored. {advice}", advice=LAYOUT)
        error = ScorerError("no_kingdom", message)
    notices += check_rounds(rounds, games)
    return TournamentResult(schedule.folder, rounds, rank_by, tuple(games), tuple(notices), error)


def _seats(game: GameResult, table: ScheduledTable) -> Iterator[SeatResult]:
    """Those who were scored, and then those whose file failed or whose castle was not found."""
    for one in game.ranking:
        yield SeatResult(one.player, one.total, one.rank, one.result.needs_review)
    failed = {scored.source for scored in game.failures}
    expected = [file.player for file in table.files if file.player and file.path in failed]
    expected += [player for file in table.files for _, player in file.owners]
    scored = {one.player for one in game.ranking}
    yield from (SeatResult(player) for player in dict.fromkeys(expected) if player not in scored)


def _with_owners(played: TableGame, table: ScheduledTable, notices: list[Notice]) -> TableGame:
    """Give the kingdoms in a photo of the whole table to the players whom its name lists."""
    ranking = {one.index: one for one in played.game.ranking}
    for file in table.files:
        shown = [one for one in played.game.in_order if one.source == file.path]
        if len(shown) < 2 and not file.owners:
            continue
        owners, unowned = dict(file.owners), []
        for one in shown:
            player = owners.pop(_castle_of(one, shown), None) or owners.pop(str(one.number), None)
            unowned += [] if player else [one]
            ranking[one.index] = replace(one, player=player or f"{one.player} ({played.title})")
        if unowned:
            example = ", ".join(f"{_castle_of(one, shown)}=NAME" for one in shown)
            message = _WHOLE_TABLE.filled(path=file.path, example=example)
            notices.append(Notice(message, needs_review=True))
        for castle, player in owners.items():
            message = _NO_SUCH_CASTLE.filled(path=file.path, castle=castle, player=player)
            notices.append(Notice(message, needs_review=True))
    return replace(played, game=replace(played.game, ranking=tuple(ranking.values())))


def _castle_of(standing: Standing, shown: list[Standing]) -> str:
    """The castle's colour where that tells the kingdom apart, and otherwise its number."""
    colour = standing.result.castle_colour
    is_distinct = [one.result.castle_colour for one in shown].count(colour) == 1
    return colour if colour and is_distinct else str(standing.number)
