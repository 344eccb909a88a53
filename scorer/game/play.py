"""The one way from inputs to a ranked game, for the library, the command line and the page.

It has two halves, `settle_inputs` and `rank_game`, because the page stores what the first gives
and lays the players' edits over it before the second. `score_inputs` lays typed corrections there.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer.game.lineup import Entry, keep_own_kingdom, line_up, player_names
from scorer.game.lineup import SettledKingdom as SettledKingdom
from scorer.game.results import GameResult, KingdomResult, Notice, ScoreResult, Standing
from scorer.inputs.found import Found as Found
from scorer.inputs.found import found_in as found_in
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.problems import ProblemCode
from scorer.rules.ranking import rank_scores
from scorer.rules.scoring import Adjustment, score_kingdom

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import LeftOut, Reading
    from scorer.vision.review.settle import Settled


@dataclass(frozen=True)
class Entrant:
    """A kingdom on its way from the first half to the second."""

    kingdom: Kingdom
    extra_points: int = 0
    """Penalties and house rules, plus or minus."""
    wins_outright: bool = False


def settle_game(readings: "Sequence[Reading]", options: Options) -> "list[Settled]":
    """The likeliest kingdoms that one box allows, for readings of different kingdoms."""
    if not readings:
        return []
    from scorer.vision.review.settle import settle

    return settle(readings, options.box, options.size)


def settle_inputs(inputs: Sequence[Found], options: Options) -> list[SettledKingdom]:
    """The first half: each photographed kingdom once, from all its views, as one box allows.

    The readings of one input are never merged, and nor are those of different players.
    """
    by_player = defaultdict(list)
    for index, found in enumerate(inputs):
        if found.readings:
            by_player[found.player].append(index)
    if not by_player:
        return []
    from scorer.vision.solve.views import merge_views

    merged = [
        replace(one, views=tuple(replace(view, photo=own[view.photo]) for view in one.views))
        for own in by_player.values()
        for one in merge_views([inputs[index].readings for index in own])
    ]
    merged.sort(key=lambda one: (one.views[0].photo, one.views[0].kingdom))
    settled = settle_game([one.reading for one in merged], options)
    return [SettledKingdom(*both) for both in zip(settled, merged, strict=True)]


def still_left_out(
    inputs: Sequence[Found], kingdoms: Sequence[SettledKingdom]
) -> "list[tuple[LeftOut, ...]]":
    """For each input, what it could not read and no other photo did."""
    if not any(found.left_out for found in inputs):
        return [()] * len(inputs)
    from scorer.vision.solve.views import found_elsewhere

    photos, merged = [found.readings for found in inputs], [one.merged for one in kingdoms]
    return [
        tuple(one for one in found.left_out if not found_elsewhere(one.outline, i, photos, merged))
        for i, found in enumerate(inputs)
    ]


def rank_game(entrants: Sequence[Entrant], options: Options) -> GameResult:
    """The second half: score these kingdoms at one size, and rank them."""
    options = options.for_game([entrant.kingdom for entrant in entrants])
    scores = [
        score_kingdom(one.kingdom, options, Adjustment(one.extra_points, one.wins_outright))
        for one in entrants
    ]
    ranking = rank_scores(scores)
    standings = tuple(
        Standing(index, rank, KingdomResult(entrants[index].kingdom, scores[index], options))
        for index, rank in ranking.places
    )
    return GameResult(standings, ranking.decided_by, ranking.margin, options)


def score_inputs(
    inputs: Sequence[Found], options: Options, name: str = "", notices: Sequence[Notice] = ()
) -> GameResult:
    """Both halves: rank all the kingdoms of these inputs as one game."""
    inputs = [keep_own_kingdom(found) for found in inputs]
    kingdoms = settle_inputs(inputs, options)
    entries, oddities = line_up(inputs, kingdoms)
    if any(entry.correction for entry in entries):
        entries = _settled_again(entries, options)
    game = rank_game([Entrant(entry.kingdom) for entry in entries], options)
    results = _with_repeats_flagged(game, [inputs[entry.source].player for entry in entries])
    names = player_names(inputs, entries)
    ranking = tuple(
        entries[one.index].standing(
            replace(one, result=results[one.index], player=names[one.index]), inputs
        )
        for one in game.ranking
    )
    scored = tuple(
        _input_result(inputs, index, left_out, list(zip(entries, results, strict=True)))
        for index, left_out in enumerate(still_left_out(inputs, kingdoms))
    )
    return replace(game, name=name, inputs=scored, ranking=ranking, notices=(*notices, *oddities))


def score_found(found: Found, options: Options) -> ScoreResult:
    """Score one input by itself. Its kingdoms carry the rules that they break together."""
    game = score_inputs([found], options)
    (scored,) = game.inputs
    kingdoms = list(scored.kingdoms)
    for problem in game.problems:
        # A photo need not be one game, so it may show any number of kingdoms, and twins.
        if problem.code not in (ProblemCode.SAME_KINGDOM, ProblemCode.TOO_MANY_PLAYERS):
            for index in problem.kingdoms or range(len(kingdoms)):
                shared = (*kingdoms[index].shared_problems, problem)
                kingdoms[index] = replace(kingdoms[index], shared_problems=shared)
    return replace(scored, kingdoms=tuple(kingdoms))


def _settled_again(entries: list[Entry], options: Options) -> list[Entry]:
    """Without the corrected readings, whose mistakes may have used up another player's domino."""
    read = {i: one.seen for i, one in enumerate(entries) if one.seen and not one.correction}
    again = settle_game([seen.merged.reading for seen in read.values()], options)
    entries = list(entries)
    for (index, seen), settled in zip(read.items(), again, strict=True):
        seen = replace(seen, settled=settled)
        entries[index] = replace(entries[index], kingdom=settled.kingdom, seen=seen)
    return entries


def _with_repeats_flagged(game: GameResult, players: Sequence[str | None]) -> list[KingdomResult]:
    """The results in order. Named players with one kingdom were probably given one photo."""
    results = [standing.result for standing in game.in_order]
    for problem in game.problems if any(players) else ():
        if problem.code == ProblemCode.SAME_KINGDOM:
            flagged = (replace(problem, needs_review=True),)
            for index in problem.kingdoms:
                results[index] = replace(results[index], shared_problems=flagged)
    return results


def _input_result(
    inputs: Sequence[Found],
    index: int,
    left_out: "tuple[LeftOut, ...]",
    scored: Sequence[tuple[Entry, KingdomResult]],
) -> ScoreResult:
    found = inputs[index]
    own = sorted(
        ((entry, result) for entry, result in scored if index in entry.numbers),
        key=lambda both: both[0].numbers[index],
    )
    # Each kingdom that a correction adds answers for one that the camera missed.
    if found.corrections and (added := len(own) - len(found.readings)) > 0:
        left_out = tuple(sorted(left_out, key=lambda one: not one.needs_review))[added:]
    kingdoms = tuple(entry.as_seen_in(result, inputs, index) for entry, result in own)
    return ScoreResult(found.source, kingdoms, found.error, left_out, found.notices, found.photo)
