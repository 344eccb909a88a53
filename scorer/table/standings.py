"""A table, scored and ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from scorer.common.messages import Message
from scorer.game.ranking import NOT_IN_ANY_BOX, Entrant, rank_game
from scorer.game.results import GameResult, KingdomResult
from scorer.game.stakes import Stake
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.ranking import Ranking, rank_scores
from scorer.rules.rulesets.queendomino import NO_QUEEN, QUEEN_LACKS_TOWERS
from scorer.rules.scoring import Score
from scorer.table.boards import MendedBoard, layout_of, placed_photos
from scorer.table.model import Board, PlacedPhoto, Seat, Table
from scorer.table.pieces.parts import has_questions, outright_win
from scorer.table.places import place_key
from scorer.vision.review.causes import Cause


@dataclass(frozen=True)
class RankedPlayer:
    """A player who has a kingdom or a total."""

    seat: Seat
    name: str
    board: Board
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
    def unfinished(self) -> bool:
        return self.board.total is None and self.layout.is_unfinished

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The rules that it breaks. None are shown while it is still being entered."""
        return () if self.unfinished else self.result.problems

    @property
    def needs_review(self) -> bool:
        """Whether the total waits for a player to say that it is right."""
        return bool(self.result.causes) if self.unfinished else self.result.needs_review

    @property
    def has_questions(self) -> bool:
        """Whether an expansion's pieces may still have to be tapped in."""
        return has_questions(self.board, self.layout, self.result.options)

    @property
    def is_exact(self) -> bool:
        return not (self.needs_review or self.has_questions or self.unfinished)

    @property
    def open_range(self) -> tuple[int, int] | None:
        """The lowest and highest total, where a doubt lets them differ and they are known."""
        span = self.result.total_range
        return span if span and span[0] < span[1] else None

    @property
    def needs_a_look(self) -> bool:
        return self.needs_review or self.has_questions or self.breaks_a_rule

    @property
    def grave_problems(self) -> list[Problem]:
        """A domino laid against the rules is usually the players' own doing, and was read right."""
        return [one for one in self.problems if one.code != ProblemCode.PLACEMENT]

    @property
    def breaks_a_rule(self) -> bool:
        """Whether no box could build it, and nobody has said yet that this is how it lies."""
        return any(
            p.code in NOT_IN_ANY_BOX or not self.layout.confirmed for p in self.grave_problems
        )

    @property
    def must_be_mended(self) -> bool:
        """Whether saying that it is right would settle nothing, as with a second queen."""
        return not self.result.causes and any(p.code in NOT_IN_ANY_BOX for p in self.problems)

    @property
    def outright_win(self) -> Message | None:
        """Why it wins whatever the points."""
        return outright_win(self.layout, self.result.options) if self.score.wins_outright else None


@dataclass(frozen=True, eq=False)
class TableQuestion:
    """One of the scorer's questions, about a place on a player's board or about all of it."""

    entry: RankedPlayer
    place: Position | None
    answers: list[Square | None]
    stake: Stake
    reason: str

    @property
    def photo(self) -> PlacedPhoto:
        """The first photo that shows its place."""
        photos = placed_photos(self.entry.board)
        key = self.place and place_key(self.place)
        return next((photo for photo in photos if key in photo.places), photos[0])


@dataclass(frozen=True)
class TableStandings:
    table: Table
    entries: list[RankedPlayer]
    """Best first."""
    names: Mapping[str, str]
    result: GameResult
    more_may_come: bool
    """Whether only the players can say that everyone is in."""

    @property
    def options(self) -> Options:
        return self.result.options

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.table.seats if seat.board is None]

    @property
    def awaited(self) -> list[str]:
        """The names of those whose kingdom is still to come, in whole or in part."""
        unfinished = [entry.name for entry in self.entries if entry.unfinished]
        return unfinished + [self.names[seat.id] for seat in self.waiting]

    @property
    def someone_may_be_missing(self) -> bool:
        return _someone_may_be_missing(self.table)

    @property
    def twins(self) -> list[tuple[RankedPlayer, RankedPlayer]]:
        """The pairs that seem to be one kingdom counted twice."""
        return [(self._entry_at(one), self._entry_at(other)) for one, other in self.result.twins]

    @cached_property
    def questions(self) -> list[TableQuestion]:
        """In order of what is at stake. A kingdom that is still being entered has none."""
        asked = []
        for one in self.result.questions:
            if not (entry := self._entry_at(one.kingdom)).unfinished:
                place = one.place and entry.layout.place_of(one.place)
                asked.append(TableQuestion(entry, place, list(one.answers), one.stake, one.reason))
        return asked

    @property
    def urgent_question(self) -> TableQuestion | None:
        """The question to show at once: one on which the winner, or the only total, depends.

        It waits until it is clear which kingdoms there are, and whose.
        """
        if self.twins or not self.questions or any(one.is_in_doubt for one in self.table.seats):
            return None
        first = self.questions[0]
        return first if first.stake is Stake.WINNER or len(self.entries) == 1 else None

    def questions_about(self, entry: RankedPlayer) -> list[TableQuestion]:
        return [question for question in self.questions if question.entry is entry]

    @property
    def warnings(self) -> list[Problem]:
        """The rules that the kingdoms break together, apart from those that are asked about."""
        # Twins get a question of their own, and it is they who overdraw the box.
        asked: set[str] = {ProblemCode.SAME_KINGDOM, *[ProblemCode.TWO_BOXES] * len(self.twins)}
        if any(entry.has_questions for entry in self.entries):
            asked.add(NO_QUEEN)
        # Players are asked for their towers only where a building counts them.
        return [
            one
            for one in self.result.problems
            if one.code not in asked and (one.needs_review or one.code != QUEEN_LACKS_TOWERS)
        ]

    @property
    def provisional(self) -> bool:
        return not self.result.winner_certain

    def parting(self, leader: RankedPlayer, follower: RankedPlayer) -> Ranking:
        """What parts two players. A third's bare total keeps a tie of theirs from being broken."""
        bare = (e.score for e in self.entries if e.result.is_bare_total and e.rank == follower.rank)
        return rank_scores([leader.score, follower.score, *bare])

    def entry_of(self, seat_id: str) -> RankedPlayer | None:
        return next((entry for entry in self.entries if entry.seat.id == seat_id), None)

    def _entry_at(self, index: int) -> RankedPlayer:
        return self.entries[[one.index for one in self.result.ranking].index(index)]


def standings_of(table: Table, names: Mapping[str, str] | None = None) -> TableStandings:
    """`names` are by the seats' ids, and only for showing."""
    names = names or {seat.id: "" for seat in table.seats}
    seated = [(one, one.board, layout_of(one.board)) for one in table.seats if one.board]
    squares = (one.squares.values() for _, board, one in seated if board.total is None)
    options = table.rules.options.for_squares([one for own in squares for one in own])
    entrants = [_entrant(*one, options) for one in seated]
    kingdoms = [one.kingdom.trimmed() for one in entrants]
    size = _size(table, kingdoms, options)
    if size != options.ruleset.size_for(kingdoms):
        options = replace(options, size=size)
    is_full = len(table.seats) >= replace(options, size=size).most_players
    more_may_come = table.more_may_come and not is_full
    missing = more_may_come or len(seated) < len(table.seats) or _someone_may_be_missing(table)
    result = rank_game(entrants, options, someone_missing=missing)
    entries = []
    for one in result.ranking:
        seat, board, layout = seated[one.index]
        entries.append(RankedPlayer(seat, names[seat.id], board, layout, one.result, one.rank))
    return TableStandings(table, entries, names, result, more_may_come)


def _size(table: Table, kingdoms: list[Kingdom], options: Options) -> int:
    """Where a number of players always builds 7x7, that number must first be known."""
    size = options.ruleset.size_for(kingdoms + [Kingdom(())] * (len(table.seats) - len(kingdoms)))
    is_wide = any(max(one.height, one.width) > STANDARD_SIZE for one in kingdoms)
    is_guess = size == DUEL_SIZE and table.more_may_come and not is_wide
    return options.size or (STANDARD_SIZE if is_guess else size)


def _entrant(seat: Seat, board: Board, layout: MendedBoard, options: Options) -> Entrant:
    if board.total is not None:
        entrant = Entrant.of_total(board.total, seat.extra - seat.penalty)
        return replace(entrant, owner_in_doubt=seat.is_in_doubt)
    return Entrant(
        layout.kingdom(options),
        seat.extra - seat.penalty,
        wins_outright=bool(outright_win(layout, options)),
        causes=tuple(map(Cause, layout.causes)),
        possibilities=layout.allowed.shifted((-layout.frame.top, -layout.frame.left)),
        confirmed=layout.confirmed,
        distinct=layout.distinct,
        unfinished=layout.is_unfinished or has_questions(board, layout, options),
        owner_in_doubt=seat.is_in_doubt,
    )


def _someone_may_be_missing(table: Table) -> bool:
    """Whether a photo may have shown a kingdom that was not read. A seated player's did not."""
    seated = {seat.id for seat in table.seats if seat.board}
    return (
        table.turned_away
        or any(one.seat not in seated for one in table.unread)
        or any(one.needs_review for one in table.left_out)
    )
