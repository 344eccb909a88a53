"""The ways in which a kingdom or a game can break the rules."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.common.messages import Message
from scorer.rules.kingdom import Position
from scorer.rules.labels import places_label


class ProblemCode(StrEnum):
    """The problems that any game can have. A rulebook may add codes of its own."""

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
    FOREIGN_PIECE = "foreign_piece"
    STACKED = "stacked"
    # These concern a whole game.
    TWO_BOXES = "two_boxes"
    SAME_KINGDOM = "same_kingdom"
    TOO_MANY_PLAYERS = "too_many_players"
    TOO_MANY_QUESTS = "too_many_quests"


_MESSAGES = {
    ProblemCode.NO_CASTLE: Message("The kingdom has no castle."),
    ProblemCode.MANY_CASTLES: Message("The kingdom has {count} castles instead of one."),
    ProblemCode.DISCONNECTED: Message("Some squares are not joined to the rest of the kingdom."),
    ProblemCode.TOO_BIG: Message("The kingdom is {height}x{width}, but must fit in {size}x{size}."),
    ProblemCode.NO_SUCH_SQUARE: Message("No domino has the square {square}."),
    ProblemCode.EXPANSION_SQUARE: Message("Only {expansion} has the square {square}."),
    ProblemCode.TOO_MANY_SQUARES: Message(
        "There are {count} {square} squares, but a box has {limit}."
    ),
    ProblemCode.TOO_MANY_DOMINOES: Message(
        "This needs {count} {domino} dominoes, but a box has {limit}."
    ),
    ProblemCode.NOT_DOMINOES: Message(
        "The squares cannot all be paired into dominoes from the box."
    ),
    ProblemCode.PLACEMENT: Message(
        "Some dominoes do not lead back to the castle by matching terrain."
    ),
    ProblemCode.FOREIGN_PIECE: Message("Some of these pieces are not from {game}."),
    ProblemCode.STACKED: Message("Only the solitaire stacks dominoes, so the layers were ignored."),
    ProblemCode.TWO_BOXES: Message("One box could not build all these kingdoms together."),
    ProblemCode.SAME_KINGDOM: Message("The same kingdom appears more than once."),
    ProblemCode.TOO_MANY_PLAYERS: Message(
        "There are {count} kingdoms, but this game has {limit} at most."
    ),
    ProblemCode.TOO_MANY_QUESTS: Message(
        "{count} quests were scored, but a game draws two, counting Middle Kingdom and Harmony."
    ),
}


@dataclass(frozen=True)
class Problem:
    """A broken rule."""

    code: str
    summary: Message
    """What is wrong, for a reader who can see the squares marked."""
    positions: tuple[Position, ...] = ()
    """The squares to look at, for a problem of one kingdom."""
    kingdoms: tuple[int, ...] = ()
    """The indexes of the kingdoms to look at, for a problem of a game."""
    needs_review: bool = False
    """Whether it puts the total in doubt. Most do not: people lay out kingdoms freely."""

    @classmethod
    def of(
        cls,
        code: ProblemCode,
        positions: tuple[Position, ...] = (),
        kingdoms: tuple[int, ...] = (),
        **values: object,
    ) -> "Problem":
        return cls(code, _MESSAGES[code].filled(**values), positions, kingdoms)

    @property
    def message(self) -> Message:
        """The summary, and where to look."""
        return with_places(self.summary, self.positions)

    def to_dict(self) -> dict[str, object]:
        return {
            "code": str(self.code),
            "message": self.message,
            "squares": [list(position) for position in self.positions],
        }


def with_places(summary: Message, positions: tuple[Position, ...]) -> Message:
    if not positions:
        return summary
    return Message("{summary} See {places}.", summary=summary, places=places_label(positions))
