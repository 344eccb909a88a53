"""Scores every kingdom that the photos allow, to find how far each doubt reaches."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.game.possibilities import Faces, Possibilities, Way
from scorer.game.results import KingdomResult
from scorer.game.stakes import Outcome, Reach, places_at_stake
from scorer.rules.kingdom import Kingdom, Square
from scorer.rules.options import Options
from scorer.rules.ranking import ranking_keys
from scorer.rules.scoring import Adjustment, Score, score_kingdom


def with_reach(
    results: Sequence[KingdomResult],
    possibilities: Sequence[Possibilities | None],
    adjustments: Sequence[Adjustment],
    stated: Options,
) -> list[KingdomResult]:
    """Give each doubtful kingdom its reach, and drop its causes if no answer changes anything.

    `stated` are the options as the players gave them, before the kingdoms showed their size.
    """
    if not any(result.causes for result in results):
        return list(results)
    allowed = [_allowed(*both) for both in zip(results, possibilities, strict=True)]
    ways = [_ways(*both) for both in zip(results, allowed, strict=True)]
    scored = [
        [_scored(results, adjustments, stated, index, way.faces) for way in own]
        for index, own in enumerate(ways)
    ]
    keys = iter(ranking_keys([score for own in scored for score, _ in own]))
    game = [
        [
            Outcome(*way, score.total, next(keys), resizes)
            for way, (score, resizes) in zip(*own, strict=True)
        ]
        for own in zip(ways, scored, strict=True)
    ]
    reached = list(results)
    for index, (result, own) in enumerate(zip(results, allowed, strict=True)):
        if result.causes:
            totals = [outcome.total for outcome in game[index]]
            reach = Reach(own, (min(totals), max(totals)), tuple(places_at_stake(game, index)))
            matters = reach.at_stake or not own.bounded
            reached[index] = replace(result, reach=reach) if matters else replace(result, causes=())
    return reached


def with_faces(kingdom: Kingdom, faces: Faces) -> Kingdom:
    """The kingdom with other faces at some places. The pieces on them stay."""
    squares: dict[tuple[int, int], Square] = dict(kingdom.squares())
    for place, face in faces.items():
        before = squares.pop(place, None)
        if face and before and before.is_castle == face.is_castle:
            squares[place] = replace(before, terrain=face.terrain, crowns=face.crowns)
        elif face:
            squares[place] = face
    return Kingdom.from_squares(squares)


def _allowed(result: KingdomResult, given: Possibilities | None) -> Possibilities:
    """Answering every marked place ends a doubt about squares, but no fault of the whole photo."""
    if not result.causes:
        return Possibilities(bounded=True)
    from scorer.vision.review.causes import ABOUT_SQUARES

    given = given or Possibilities()
    is_over = given.all_answered and ABOUT_SQUARES.issuperset(result.causes)
    return replace(given, bounded=True) if is_over else given


def _ways(result: KingdomResult, allowed: Possibilities) -> list[Way]:
    """The ways to score. The kingdom as it stands is always one of them."""
    if not allowed.bounded:
        return [Way(1, {})]
    standing = {p: (square := result.kingdom.at(p)) and square.face for p in allowed.likeliest}
    is_listed = any(way.faces == standing for way in allowed.ways)
    return [*allowed.ways] if is_listed else [*allowed.ways, Way(allowed.ways[-1].odds, standing)]


def _scored(
    results: Sequence[KingdomResult],
    adjustments: Sequence[Adjustment],
    stated: Options,
    index: int,
    faces: Faces,
) -> tuple[Score, bool]:
    """One kingdom's score with these faces, and whether they change another kingdom's total."""
    if not faces:
        return results[index].score, False
    kingdoms = [result.kingdom for result in results]
    kingdoms[index] = with_faces(kingdoms[index], faces)
    size = stated.size or results[index].options.ruleset.size_for(
        [kingdom.trimmed() for kingdom in kingdoms]
    )
    options = replace(results[index].options, size=size)
    resizes = size != results[index].score.size and any(
        score_kingdom(other.kingdom, options, adjustment).total != other.total
        for other, adjustment in zip(results, adjustments, strict=True)
        if other is not results[index]
    )
    return score_kingdom(kingdoms[index], options, adjustments[index]), resizes
