"""A game whose photos show its kingdoms at several stages: only the last of each is ranked."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from scorer.common.messages import Message
from scorer.game.found import Correction, Found
from scorer.game.results import EarlierStage, GameResult, Notice, ScoreResult, Standing
from scorer.game.stages import Shown, correction_of, later_stages
from scorer.rules.dominoes import Domino, designs_of

_OUTGROWN = Message("{path} is of an earlier stage of its kingdom, and was not counted.")


class GameGrowth:
    def __init__(self, inputs: Sequence[Found]) -> None:
        self._inputs = inputs
        self.later = later_stages(inputs)
        self._earlier_photos = sorted({index for index, _ in self.later})

    def latest_inputs(self) -> list[Found]:
        """The inputs, without the corrections of kingdoms that have grown since."""
        inputs = list(self._inputs)
        for index in self._earlier_photos:
            kept = (one for one in inputs[index].corrections if one not in self._outgrown(index))
            inputs[index] = replace(inputs[index], corrections=tuple(kept))
        return inputs

    def added_to(self, game: GameResult, score_alone: Callable[[Found], ScoreResult]) -> GameResult:
        """The game of the latest stages, with the earlier ones and with what lies on the table."""
        inputs, notices = list(game.inputs), list(game.notices)
        alone = {index: score_alone(self._inputs[index]) for index in self._earlier_photos}
        for index, scored in alone.items():
            # What an earlier photo left out matters only while it may be one more player.
            unread = [one for one in inputs[index].left_out if one.needs_review]
            is_answered = len(scored.kingdoms) + len(unread) <= len(game.ranking)
            inputs[index] = replace(scored, left_out=() if is_answered else tuple(unread))
            for one in self._outgrown(index):
                has_pieces = any(square.marks for _, square in one.kingdom.squares())
                notices.append(Notice(_OUTGROWN.filled(path=one.source), has_pieces))
        ranking = tuple(self._with_earlier(one, game, alone) for one in game.ranking)
        return replace(
            game,
            inputs=tuple(inputs),
            ranking=ranking,
            notices=tuple(notices),
            spares=self._spares(game),
        )

    def _outgrown(self, index: int) -> list[Correction]:
        found = self._inputs[index]
        readings = (found.readings[number] for own, number in self.later if own == index)
        return list(filter(None, (correction_of(found, reading) for reading in readings)))

    def _with_earlier(
        self, standing: Standing, game: GameResult, alone: dict[int, ScoreResult]
    ) -> Standing:
        own: list[Shown] = [early for early, late in self.later.items() if late in standing.shown]
        results = [(alone[i].source, alone[i].kingdoms[number]) for i, number in reversed(own)]
        earlier = tuple(EarlierStage(source, result.total) for source, result in results)
        taken = {one.result.castle_colour for one in game.ranking}
        colours = {result.castle_colour for _, result in results} - taken - {None}
        if len(colours) == 1 and not standing.result.castle_colour:
            standing = replace(
                standing, result=replace(standing.result, castle_colour=colours.pop())
            )
        return replace(standing, earlier=earlier)

    def _spares(self, game: GameResult) -> tuple[Domino, ...]:
        """Two photos of one moment may show the same dominoes, so each counts once."""
        designs, spares = designs_of(game.options.box), Counter[Domino]()
        for index, found in enumerate(self._inputs):
            if index not in self._earlier_photos:
                spares |= Counter(designs[one] for one in found.spares if one in designs)
        return tuple(spares.elements())
