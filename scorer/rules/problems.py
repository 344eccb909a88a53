"""The ways in which a kingdom or a game can break the rules."""

from dataclasses import dataclass, field
from enum import StrEnum

from scorer.rules.kingdom import Position


class ProblemCode(StrEnum):
    NO_CASTLE = "no_castle"
    MANY_CASTLES = "many_castles"
    DISCONNECTED = "disconnected"
    TOO_BIG = "too_big"
    NO_SUCH_SQUARE = "no_such_square"
    EXPANSION_SQUARE = "expansion_square"
    TOO_MANY_SQUARES = "too_many_squares"
    TOO_MANY_DOMINOES = "too_many_dominoes"
    NOT_DOMINOES = "not_dominoes"
    PLACEMENT = "placement"
    TOO_MANY_GIANTS = "too_many_giants"
    STACKED = "stacked"
    # These concern a whole game.
    TWO_BOXES = "two_boxes"
    SAME_KINGDOM = "same_kingdom"
    TOO_MANY_PLAYERS = "too_many_players"


_MESSAGES = {
    ProblemCode.NO_CASTLE: "The kingdom has no castle.",
    ProblemCode.MANY_CASTLES: "The kingdom has {count} castles instead of one.",
    ProblemCode.DISCONNECTED: "Some squares are not joined to the rest of the kingdom.",
    ProblemCode.TOO_BIG: "The kingdom is {height}x{width}, but must fit in {size}x{size}.",
    ProblemCode.NO_SUCH_SQUARE: "No domino has the square {square}.",
    ProblemCode.EXPANSION_SQUARE: "Only Age of Giants has the square {square}.",
    ProblemCode.TOO_MANY_SQUARES: "There are {count} {square} squares, but a box has {limit}.",
    ProblemCode.TOO_MANY_DOMINOES: "This needs {count} {domino} dominoes, but a box has {limit}.",
    ProblemCode.NOT_DOMINOES: "The squares cannot all be paired into dominoes from the box.",
    ProblemCode.PLACEMENT: "Some dominoes do not lead back to the castle by matching terrain.",
    ProblemCode.TOO_MANY_GIANTS: "A square has more giants than crowns.",
    ProblemCode.STACKED: "Only the solitaire stacks dominoes, so the layers were ignored.",
    ProblemCode.TWO_BOXES: "One box could not build all these kingdoms together.",
    ProblemCode.SAME_KINGDOM: "The same kingdom appears more than once.",
    ProblemCode.TOO_MANY_PLAYERS: "There are {count} kingdoms, but this game has {limit} at most.",
}


@dataclass(frozen=True)
class Problem:
    """A broken rule, as a code with the values that a message in any language needs."""

    code: ProblemCode
    positions: tuple[Position, ...] = ()
    """The squares to look at, for a problem of one kingdom."""
    details: dict[str, int | str] = field(default_factory=dict)
    kingdoms: tuple[int, ...] = ()
    """The indexes of the kingdoms to look at, for a problem of a game."""

    @property
    def message(self) -> str:
        """In English, with rows and columns counted from 1."""
        message = _MESSAGES[self.code].format(**self.details)
        if not self.positions:
            return message
        shown = [f"row {row + 1}, column {col + 1}" for row, col in self.positions[:4]]
        if hidden := len(self.positions) - len(shown):
            shown.append(f"and {hidden} more")
        return f"{message} See {'; '.join(shown)}."

    def to_dict(self) -> dict[str, object]:
        return {
            "code": self.code.value,
            "message": self.message,
            "squares": [list(position) for position in self.positions],
        }
