"""What a table leaves in the records, and the check of one that comes from a file."""

from collections import Counter
from collections.abc import Iterable

from scorer.common.messages import Message
from scorer.game.names import told_apart
from scorer.rules.options import STANDARD_SIZE
from scorer.rules.scoring import Score
from scorer.table.boards import check_board
from scorer.table.growing import spares_of
from scorer.table.model import COLOURS, Table
from scorer.table.official import terms_of, under
from scorer.table.people import People
from scorer.table.pieces.parts import check_pieces
from scorer.table.players import RankedPlayer
from scorer.table.readings import check_view
from scorer.table.refusals import Malformed, Refused
from scorer.table.results import UNREAD, PlayerResult
from scorer.table.seating import TOO_MANY, most_seats
from scorer.table.standings import standings_of


def default_keys(table: Table) -> dict[str, str]:
    """What each seat is called if it has no name, by its id: its castle's colour or its number."""
    numbered = sorted(enumerate(table.seats, 1), key=lambda both: bool(both[1].person))
    keys = told_apart((seat.colour or str(number) for number, seat in numbered), "{} {}")
    return {seat.id: key for (_, seat), key in zip(numbered, keys, strict=True)}


def results_of(table: Table) -> list[PlayerResult]:
    """Each player's result, best first. A kingdom whose entry was never begun has none."""
    standings, keys = standings_of(table), default_keys(table)
    entries = [one for one in standings.entries if one.layout.squares or one.result.is_bare_total]
    options, is_final = standings.options, not standings.provisional

    def result(entry: RankedPlayer) -> PlayerResult:
        low, high = entry.open_range or (None, None)
        return PlayerResult(
            keys[entry.seat.id],
            entry.score.total,
            entry.rank if len(entries) > 1 else None,
            UNREAD if entry.is_blinded else " / ".join(entry.kingdom.trimmed().lines()),
            final=is_final,
            counts=not table.is_sample,
            person=entry.seat.person,
            player_id=entry.seat.id,
            colour=entry.seat.colour or "",
            variant=f"{options.ruleset.name} {options.size or STANDARD_SIZE}",
            exact=entry.is_exact,
            low=low,
            high=high,
            terrains=points_by_terrain(entry.score),
            extra=entry.seat.extra,
            owner_in_doubt=entry.seat.is_in_doubt,
            head_start=entry.seat.head_start,
            still_playing=standings.still_playing,
        )

    return list(map(result, entries))


def points_by_terrain(score: Score) -> dict[str, int]:
    points: Counter[str] = Counter()
    for territory in score.territories:
        points[territory.terrain.value] += territory.points
    return dict(points)


def people_of(table: Table) -> dict[str, bool]:
    """The id of everyone whom the table refers to, and whether they are seated at it."""
    removed = {seat.person: False for seat in table.removed if seat.person}
    return removed | {seat.person: True for seat in table.seats if seat.person}


def check_table(table: Table) -> None:
    """Raise an error of some kind for a table that no play could have made."""
    colours = {seat.colour for seat in (*table.seats, *table.removed)}
    colours |= {board.colour for board in table.boards}
    ids = [one.id for one in table.seats], [one.id for one in table.boards]
    if colours - {None, *COLOURS} or any(map(_repeats, (*ids, (s.line for s in table.seats)))):
        raise Malformed
    spares_of(table)
    for board in table.boards:
        check_pieces(board, check_board(board))
        for view in board.views:
            check_view(view)


def after_undo(undone: Table, replaced: Table, people: People) -> Table:
    """Fit an earlier state to what has happened since, or refuse it."""
    table = under(undone, terms_of(replaced)) if replaced.is_official else undone
    if len(table.seats) > max(most_seats(table), len(replaced.seats)):
        raise Refused(TOO_MANY.filled(most=most_seats(table)))
    if _repeats(people.shared_id(seat.line) for seat in table.seats) or _repeats(
        board.id for board in table.boards
    ):
        raise Refused(Message("That would count one player twice, so it was not undone."))
    return table


def _repeats(ids: Iterable[str]) -> bool:
    return any(count > 1 for count in Counter(ids).values())
