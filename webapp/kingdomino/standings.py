"""A stored table, scored and ranked by `scorer`."""

from dataclasses import dataclass, replace
from functools import cached_property

from scorer.game.ranking import Entrant, rank_game
from scorer.game.results import GameResult, KingdomResult
from scorer.game.stakes import Stake
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.options import DUEL_SIZE, Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.scoring import Score
from scorer.vision.review.causes import Cause
from webapp.games.stored import place_key
from webapp.kingdomino.boards import MendedBoard, layout_of, placed_photos
from webapp.kingdomino.expansions.parts import has_questions, outright_win
from webapp.kingdomino.names import names
from webapp.kingdomino.stored import Board, PlacedPhoto, StoredPlayer, StoredTable, options_of


@dataclass(frozen=True)
class RankedPlayer:
    """A player who has a kingdom."""

    player: StoredPlayer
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
        return "total" not in self.board and _is_unfinished(self.layout)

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
    def needs_a_look(self) -> bool:
        return self.needs_review or self.has_questions or self.breaks_a_rule

    @property
    def grave_problems(self) -> list[Problem]:
        return list(filter(is_grave, self.problems))

    @property
    def breaks_a_rule(self) -> bool:
        """Whether no box could build it, and nobody has said yet that this is how it lies."""
        return bool(self.grave_problems) and not self.layout.confirmed

    @property
    def seat_in_doubt(self) -> bool:
        return self.board.get("seat") == "asked"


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
        return next((photo for photo in photos if key in photo["places"]), photos[0])


@dataclass(frozen=True)
class TableStandings:
    table: StoredTable
    entries: list[RankedPlayer]
    """Best first."""
    names: dict[str, str]
    result: GameResult

    @property
    def options(self) -> Options:
        return self.result.options

    @property
    def waiting(self) -> list[StoredPlayer]:
        return [player for player in self.table["players"] if player["board"] is None]

    @property
    def awaited(self) -> list[str]:
        """The names of those whose kingdom is still to come, in whole or in part."""
        unfinished = [entry.name for entry in self.entries if entry.unfinished]
        return unfinished + [self.names[player["id"]] for player in self.waiting]

    @property
    def someone_may_be_missing(self) -> bool:
        return _someone_may_be_missing(self.table)

    @property
    def more_may_come(self) -> bool:
        """Whether only the players can say that everyone is in."""
        return _more_may_come(self.table, self.options)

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
        if self.twins or not self.questions or any(one.seat_in_doubt for one in self.entries):
            return None
        first = self.questions[0]
        return first if first.stake is Stake.WINNER or len(self.entries) == 1 else None

    def questions_about(self, entry: RankedPlayer) -> list[TableQuestion]:
        return [question for question in self.questions if question.entry is entry]

    @property
    def provisional(self) -> bool:
        return not self.result.winner_certain

    @property
    def points_may_change(self) -> bool:
        return self.result.needs_review

    def _entry_at(self, index: int) -> RankedPlayer:
        return self.entries[[one.index for one in self.result.ranking].index(index)]

    def entry_of(self, player: StoredPlayer) -> RankedPlayer | None:
        return next((entry for entry in self.entries if entry.player is player), None)


def is_grave(problem: Problem) -> bool:
    """A domino laid against the rules is usually the players' own doing, and was read right."""
    return problem.code != ProblemCode.PLACEMENT


def standings_of(table: StoredTable) -> TableStandings:
    options, called = options_of(table), names(table)
    seated = [(one, board, layout_of(board)) for one in table["players"] if (board := one["board"])]
    options = options.for_squares([one for *_, layout in seated for one in layout.squares.values()])
    entrants = [_entrant(*one, options) for one in seated]
    # In games stored without a format, one wide kingdom made a duel of any number of players.
    sizes_alone = (options.for_game([entrant.kingdom]).size for entrant in entrants)
    if "format" not in table and DUEL_SIZE in sizes_alone:
        options = replace(options, size=DUEL_SIZE)
    missing = len(seated) < len(table["players"]) or _someone_may_be_missing(table)
    missing = missing or _more_may_come(table, options.for_game(one.kingdom for one in entrants))
    result = rank_game(entrants, options, someone_missing=missing)
    entries = []
    for one in result.ranking:
        player, board, layout = seated[one.index]
        name = called[player["id"]]
        entries.append(RankedPlayer(player, name, board, layout, one.result, one.rank))
    return TableStandings(table, entries, called, result)


def _entrant(player: StoredPlayer, board: Board, layout: MendedBoard, options: Options) -> Entrant:
    if "total" in board:
        return Entrant.of_total(board["total"], player.get("extra", 0))
    return Entrant(
        layout.kingdom(options),
        player.get("extra", 0),
        wins_outright=bool(outright_win(layout, options)),
        causes=tuple(map(Cause, layout.causes)),
        possibilities=layout.allowed.shifted((-layout.frame.top, -layout.frame.left)),
        confirmed=layout.confirmed,
        distinct=layout.distinct,
        unfinished=_is_unfinished(layout) or has_questions(board, layout, options),
        owner_in_doubt=board.get("seat") == "asked",
    )


def _is_unfinished(layout: MendedBoard) -> bool:
    return bool(layout.blanks) or not layout.squares


def _more_may_come(table: StoredTable, options: Options) -> bool:
    return table.get("more_may_come", False) and len(table["players"]) < options.most_players


def _someone_may_be_missing(table: StoredTable) -> bool:
    """Whether a photo may have shown a kingdom that was not read. A failed retake did not."""
    seated = {player["id"] for player in table["players"] if player["board"]}
    return (
        table.get("turned_away", False)
        or any(one["player"] not in seated for one in table["unread"])
        or any(one["needs_review"] for one in table.get("left_out", []))
    )
