"""Judges a table's winner, and counts the questions that truthful players would be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scorer.game.ranking import Entrant, rank_game
from scorer.game.reach import with_faces
from scorer.game.results import GameResult, KingdomResult
from scorer.game.twins import align
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.options import Options


@dataclass(frozen=True)
class WinnerJudgement:
    questions: int
    """How many it took until the winner was certain. None are needed at a good table."""
    wrong: bool
    """Whether the winner that was then called certain is not the true one."""


def judge_winner(
    truths: Sequence[Kingdom],
    found: Sequence[KingdomResult],
    partners: Mapping[int, int],
    *,
    someone_missing: bool,
) -> WinnerJudgement:
    """`partners` gives the index in `found` for the index of each true kingdom that was read.

    A look at a whole kingdom counts as one question, and so does settling who plays.
    """
    true_of = {read: truths[true] for true, read in partners.items()}
    entrants = [
        Entrant(
            one.kingdom,
            causes=one.causes,
            possibilities=one.reach.possibilities if one.reach else None,
        )
        for one in found
    ]
    game, questions = rank_game(entrants, Options(), someone_missing=someone_missing), 0
    while not game.winner_certain:
        questions += 1
        if game.is_incomplete and len(partners) < max(len(truths), len(found)):
            return WinnerJudgement(questions, wrong=False)
        if game.is_incomplete:
            entrants = [replace(one, distinct=True) for one in entrants]
        elif (index := game.questions[0].kingdom) in true_of:
            entrants[index] = _answered(entrants[index], game.questions[0].place, true_of[index])
        else:
            entrants[index] = Entrant(Kingdom(()), confirmed=True)  # It is nobody's.
        game = rank_game(entrants, Options())
    true_game = rank_game([Entrant(kingdom) for kingdom in truths], Options())
    return WinnerJudgement(
        questions, {partners.get(i) for i in _winners(true_game)} != _winners(game)
    )


def _winners(game: GameResult) -> set[int]:
    return {standing.index for standing in game.winners}


def _answered(entrant: Entrant, place: Position | None, truth: Kingdom) -> Entrant:
    """The kingdom after one truthful answer, with whatever that answer makes likeliest."""
    if place is None or entrant.possibilities is None:
        return Entrant(truth, confirmed=True)
    answer = {place: truth.at(align(entrant.kingdom, truth)[1].apply(place))}
    left = entrant.possibilities.given(answer)
    faces = {**left.likeliest, **answer}
    filled = [p for p, face in {**dict(entrant.kingdom.squares()), **faces}.items() if face]
    top, first = (min(axis) for axis in zip(*filled, strict=True))
    kingdom = with_faces(entrant.kingdom, faces)
    return replace(entrant, kingdom=kingdom, possibilities=left.shifted((-top, -first)))
