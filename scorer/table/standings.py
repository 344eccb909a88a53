"""A table, scored and ranked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from scorer.game.ranking import Entrant, rank_game
from scorer.game.results import GameResult
from scorer.game.stakes import Stake
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.ranking import Ranking, rank_scores
from scorer.rules.rulesets.origins.checks import NO_TOTEM
from scorer.rules.rulesets.queendomino import NO_QUEEN, QUEEN_LACKS_TOWERS
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Board, Seat, Table
from scorer.table.pieces.parts import has_questions, outright_win, parts_in_play
from scorer.table.players import RankedPlayer
from scorer.table.progress import judged, left_behind
from scorer.table.questions import TableQuestion, put_to_players
from scorer.vision.review.causes import Cause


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
        asked: dict[tuple[int, Position | None], TableQuestion] = {}
        for one in self.result.questions:
            if not (entry := self._entry_at(one.kingdom)).unfinished:
                question = put_to_players(one, entry)
                asked.setdefault((one.kingdom, question.place), question)
        # Until it is known which kingdoms count, the other answers may not matter.
        return sorted(asked.values(), key=lambda one: one.kind not in ("spare_castle", "blinded"))

    @property
    def urgent_question(self) -> TableQuestion | None:
        """The question to show at once: one on which the winner, or the only total, depends.

        It waits until it is clear which kingdoms there are, and whose. No doubt may be left in a
        kingdom that somebody is about to count.
        """
        if self.twins or not self.questions:
            return None
        first = self.questions[0]
        if first.kind != "spare_castle" and any(one.is_in_doubt for one in self.table.seats):
            return None
        if self.still_playing:  # The next photo may answer it, and nobody wins yet.
            return first if first.kind == "spare_castle" else None
        is_urgent = first.stake is Stake.WINNER or len(self.entries) == 1 or self.hides_result
        return first if is_urgent else None

    @property
    def still_playing(self) -> bool:
        return self.result.finished is False

    @property
    def asks_if_finished(self) -> bool:
        """Whether only that is still open. Another kingdom or an answer may yet settle it."""
        return self.result.finished is None and not (
            self.result.is_incomplete or self.urgent_question
        )

    @property
    def left_behind(self) -> list[str]:
        """The names of those whose kingdom needs a newer photo."""
        return [] if self.result.finished else [one.name for one in left_behind(self.entries)]

    @property
    def hides_result(self) -> bool:
        """Whether the players want to count before they see it."""
        return self.table.counts_aloud and any(map(self.hides, self.entries))

    def hides(self, entry: RankedPlayer) -> bool:
        """Whether this total is still for somebody to count."""
        board = entry.board
        return self.table.counts_aloud and board.total is None and not board.is_counted

    @property
    def shown_order(self) -> list[RankedPlayer]:
        """Best first, unless that would give a hidden result away."""
        by_seat = sorted(self.entries, key=lambda one: self.table.seats.index(one.seat))
        return by_seat if self.hides_result else self.entries

    def questions_about(self, entry: RankedPlayer) -> list[TableQuestion]:
        return [question for question in self.questions if question.entry is entry]

    @property
    def warnings(self) -> list[Problem]:
        """The rules that the kingdoms break together, apart from those that are asked about."""
        # Twins get a question of their own, and it is they who overdraw the box.
        asked: set[str] = {ProblemCode.SAME_KINGDOM, *[ProblemCode.TWO_BOXES] * len(self.twins)}
        if any(entry.has_questions for entry in self.entries):
            asked.add(NO_QUEEN)
        asked.add(NO_TOTEM)  # Each is asked about until it has a holder, perhaps an unseen one.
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
    layouts = {seat.id: layout for seat, board, layout in seated if board.total is None}
    kingdoms = [one.kingdom(options).trimmed() for one in layouts.values()]
    kingdoms += [Kingdom(())] * (len(seated) - len(layouts))
    size = _size(table, kingdoms, options)
    if size != options.ruleset.size_for(kingdoms):
        options = replace(options, size=size)
    is_full = len(table.seats) >= replace(options, size=size).most_players
    more_may_come = table.more_may_come and not is_full
    missing = more_may_come or len(seated) < len(table.seats) or _someone_may_be_missing(table)
    for part in parts_in_play(options):
        part.imply(layouts, table, not missing)
    entrants = [_entrant(*one, options) for one in seated]
    result = rank_game(entrants, options, someone_missing=missing)
    entries = []
    for one in result.ranking:
        seat, board, layout = seated[one.index]
        entries.append(RankedPlayer(seat, names[seat.id], board, layout, one.result, one.rank))
    return TableStandings(table, entries, names, judged(result, table, entries), more_may_come)


def _size(table: Table, kingdoms: list[Kingdom], options: Options) -> int:
    """Where a number of players always builds 7x7, that number must first be known."""
    size = options.ruleset.size_for(kingdoms + [Kingdom(())] * (len(table.seats) - len(kingdoms)))
    is_wide = any(max(one.height, one.width) > STANDARD_SIZE for one in kingdoms)
    is_guess = size == DUEL_SIZE and table.more_may_come and not is_wide
    return options.size or (STANDARD_SIZE if is_guess else size)


def _entrant(seat: Seat, board: Board, layout: MendedBoard, options: Options) -> Entrant:
    if board.total is not None:
        entrant = Entrant.of_total(board.total, seat.extra - seat.penalty)
        return replace(entrant, head_start=seat.head_start, owner_in_doubt=seat.is_in_doubt)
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
        head_start=seat.head_start,
    )


def _someone_may_be_missing(table: Table) -> bool:
    """Whether a photo may have shown a kingdom that was not read. A seated player's did not."""
    seated = {seat.id for seat in table.seats if seat.board}
    return (
        table.turned_away
        or any(one.seat not in seated for one in table.unread)
        or any(one.needs_review for one in table.left_out)
    )
