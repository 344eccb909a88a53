"""A stored table, scored and ranked by `scorer`."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from scorer.game.play import Entrant, rank_game
from scorer.game.results import GameResult, KingdomResult
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import DUEL_SIZE, Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.scoring import Score
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.expansions.parts import has_questions, outright_win
from webapp.kingdomino.likeness import look_alike
from webapp.kingdomino.names import names
from webapp.kingdomino.stored import Board, StoredPlayer, StoredTable, options_of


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
        return bool(self.layout.blanks) or not self.layout.squares

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Half a kingdom breaks many rules, and that helps nobody."""
        return () if self.unfinished else self.result.problems

    @property
    def needs_review(self) -> bool:
        """Whether the total waits for a player to say that it is right."""
        odd = not (self.unfinished or self.layout.confirmed) and self.result.needs_review
        return odd or bool(self.layout.causes)

    @property
    def has_questions(self) -> bool:
        """Whether an expansion's pieces may still have to be tapped in."""
        return has_questions(self.board, self.layout, self.result.options)

    @property
    def needs_a_look(self) -> bool:
        return self.needs_review or self.has_questions or any(map(is_grave, self.problems))

    @property
    def seat_in_doubt(self) -> bool:
        return self.board.get("seat") == "asked"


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
        """A failed retake hides nobody."""
        seated = {entry.player["id"] for entry in self.entries}
        return (
            self.table.get("turned_away", False)
            or any(one["player"] not in seated for one in self.table["unread"])
            or any(one["needs_review"] for one in self.table.get("left_out", []))
        )

    @cached_property
    def twins(self) -> list[tuple[RankedPlayer, RankedPlayer]]:
        """Pairs that seem to be one kingdom, counted twice, until both are confirmed."""
        pairs = (
            pair
            for pair in combinations(self.entries, 2)
            if not all(one.layout.confirmed for one in pair)
        )
        return [(one, other) for one, other in pairs if look_alike(one.kingdom, other.kingdom)]

    @property
    def provisional(self) -> bool:
        """Whether there is no winner yet. An outright win does not wait for the points."""
        if self.result.decided_by == "outright":
            return self.entries[0].seat_in_doubt
        return self.points_may_change

    @cached_property
    def points_may_change(self) -> bool:
        return (
            not self.entries
            or bool(self.awaited)
            or self.someone_may_be_missing
            or any(
                one.needs_review or one.has_questions or one.seat_in_doubt for one in self.entries
            )
            or bool(self.twins)
        )

    def seems_a_twin(self, entry: RankedPlayer) -> bool:
        return not entry.layout.confirmed and any(one is entry for two in self.twins for one in two)

    def entry_of(self, player: StoredPlayer) -> RankedPlayer | None:
        return next((entry for entry in self.entries if entry.player is player), None)


def is_grave(problem: Problem) -> bool:
    """A domino laid against the rules is usually the players' own doing, and was read right."""
    return problem.code != ProblemCode.PLACEMENT


def standings_of(table: StoredTable) -> TableStandings:
    options, called = options_of(table), names(table)
    seated = [(one, board, layout_of(board)) for one in table["players"] if (board := one["board"])]
    entrants = [
        Entrant(
            layout.kingdom(options), player.get("extra", 0), bool(outright_win(layout, options))
        )
        for player, _board, layout in seated
    ]
    # The first release took one wide kingdom for a duel among any number, and its scores stand.
    sizes_alone = (options.for_game([entrant.kingdom]).size for entrant in entrants)
    if "format" not in table and DUEL_SIZE in sizes_alone:
        options = replace(options, size=DUEL_SIZE)
    result = rank_game(entrants, options)
    entries = []
    for one in result.ranking:
        player, board, layout = seated[one.index]
        name = called[player["id"]]
        entries.append(RankedPlayer(player, name, board, layout, one.result, one.rank))
    return TableStandings(table, entries, called, result)
