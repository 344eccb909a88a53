"""What the players of a game that goes on may know, if they ask."""

from dataclasses import dataclass, replace

from scorer.advice.answer import Advice
from scorer.advice.unseen import Unseen
from scorer.common.messages import Message
from scorer.game.advising import with_advice
from scorer.game.results import KingdomResult
from scorer.notation.grids import parse_square
from scorer.rules.dominoes import Domino, designs_of
from scorer.rules.kingdom import Position
from scorer.table.boards import EditorFrame
from scorer.table.growing import spares_of
from scorer.table.places import parse_place
from scorer.table.players import RankedPlayer
from scorer.table.standings import TableStandings


@dataclass(frozen=True)
class TableAdvice:
    face_up: list[Domino]
    unseen: Unseen | Message
    by_seat: dict[str, Advice | Message]
    """Its positions are those of the player's own grid, which may have an empty border."""


def may_advise(standings: TableStandings) -> bool:
    return standings.still_playing and not standings.table.is_official


def advice_for(standings: TableStandings, offered: Domino | None = None) -> TableAdvice:
    """With a fit for each domino that lies face up, and for the one that is `offered`."""
    designs, entries = designs_of(standings.options.box), standings.entries
    face_up = [designs[one] for one in spares_of(standings.table) if one in designs]
    pairs = zip(standings.result.ranking, entries, strict=True)
    ranking = tuple(replace(one, result=_trimmed(entry)) for one, entry in pairs)
    game = with_advice(replace(standings.result, ranking=ranking), filter(None, [offered]), face_up)
    by_seat = {
        entry.seat.id: _in_own_grid(one.result.advice, entry)
        for one, entry in zip(game.ranking, entries, strict=True)
        if one.result.advice
    }
    return TableAdvice(face_up, game.unseen or Unseen(()), by_seat)


def _corner(entry: RankedPlayer) -> Position:
    """The place at the top left of its squares."""
    return EditorFrame.around(entry.layout.squares or [(0, 0)])[:2]


def _trimmed(entry: RankedPlayer) -> KingdomResult:
    """With the doubts that were never asked about, since they could not change the total."""
    seen, (top, left) = entry.board.seen, _corner(entry)
    answered = {key for edit in entry.board.edits for key in edit.put}
    doubts = {
        (row - top, col - left): tuple(map(parse_square, others))
        for key, others in (seen.doubts if seen and not entry.layout.confirmed else {}).items()
        if key not in answered
        for row, col in [parse_place(key)]
    }
    return replace(entry.result, kingdom=entry.kingdom.trimmed(), doubts=doubts)


def _in_own_grid(advice: Advice | Message, entry: RankedPlayer) -> Advice | Message:
    if isinstance(advice, Message):
        return advice
    (top, left), frame = _corner(entry), entry.layout.frame

    def moved(position: Position) -> Position:
        return position[0] + top - frame.top, position[1] + left - frame.left

    fits = (
        replace(one, places=(moved(one.places[0]), moved(one.places[1]))) if one.places else one
        for one in advice.fits
    )
    return replace(advice, fits=tuple(fits), dead=tuple(map(moved, advice.dead)))
