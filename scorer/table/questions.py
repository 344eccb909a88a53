"""The scorer's questions, in the form that players can answer most easily."""

from dataclasses import dataclass
from typing import Literal

from scorer.game.stakes import Question, Stake
from scorer.rules.kingdom import Position, Square
from scorer.table.boards import of_this_game, placed_photos
from scorer.table.model import PlacedPhoto
from scorer.table.places import place_key
from scorer.table.players import RankedPlayer
from scorer.vision.review.causes import Cause

QuestionKind = Literal["square", "discard", "views_differ", "drawing", "spare_castle", "blinded"]
"""The first three are about one place: what it holds, whether its domino was played, and which
photo is right. The others are about a whole kingdom: whether its drawing matches, whether it is
a player's at all, and that only another photo can tell."""


@dataclass(frozen=True, eq=False)
class TableQuestion:
    """About a place on a player's board, or about all of it."""

    entry: RankedPlayer
    kind: QuestionKind
    place: Position | None
    answers: list[Square | None]
    stake: Stake
    reason: str

    @property
    def photos(self) -> list[PlacedPhoto]:
        """Those that show its place."""
        photos = placed_photos(self.entry.board)
        key = self.place and place_key(self.place)
        return [photo for photo in photos if key in photo.places] or photos[:1]


def put_to_players(question: Question, entry: RankedPlayer) -> TableQuestion:
    allowed, causes = entry.layout.allowed, entry.result.causes
    if entry.is_blinded:
        return TableQuestion(entry, "blinded", None, [], Stake.WINNER, question.reason)
    if Cause.OUTLINE in causes and "spare_castle" in allowed.details:
        reason = Cause.OUTLINE.message_for(["spare_castle"])
        return TableQuestion(entry, "spare_castle", None, [], Stake.WINNER, reason)
    if question.place is None:
        return TableQuestion(entry, "drawing", None, [], question.stake, question.reason)
    place = entry.layout.place_of(question.place)
    answers = of_this_game(question.answers, entry.result.options)
    cause = allowed.reasons.get(place, causes[0])
    kind: QuestionKind = "square"
    if cause == Cause.VIEWS_DIFFER:
        kind = "views_differ"
    elif cause == Cause.OUTLINE and "discard" in allowed.details and None in answers:
        # With a third answer, "played" would not say what was played.
        kind = "discard" if len(answers) == 2 else kind
    return TableQuestion(entry, kind, place, answers, question.stake, question.reason)
