"""Scores a game from its inputs, for the library, the command line and the HTTP API."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.game.corrections import settle_again
from scorer.game.entries import Entry
from scorer.game.found import Found
from scorer.game.growth import GameGrowth
from scorer.game.lineup import keep_own_kingdom, line_up, player_names
from scorer.game.possibilities import Possibilities
from scorer.game.progress import with_progress
from scorer.game.ranking import Entrant, rank_game
from scorer.game.results import GameResult, KingdomResult, Notice, ScoreResult
from scorer.game.settling import settle_inputs, still_left_out
from scorer.game.stages import Shown
from scorer.rules.kingdom import Square
from scorer.rules.options import Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.rulebook import Ruleset

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import LeftOut

_UNKNOWN_ARTWORK = Message(
    "A photo of {game} cannot be read without a taught box, since its artwork is unknown. "
    "Type the kingdom instead."
)


def score_inputs(
    inputs: Sequence[Found],
    options: Options,
    name: str = "",
    notices: Sequence[Notice] = (),
    *,
    finished: bool = False,
) -> GameResult:
    """Rank all the kingdoms of these inputs as one game. `finished` says that it is over."""
    options = options.for_squares(_typed_squares(inputs))
    inputs = [keep_own_kingdom(_if_readable(found, options.ruleset)) for found in inputs]
    growth = GameGrowth(inputs)
    game = _score_latest(growth.latest_inputs(), options, growth.later)
    game = growth.added_to(game, lambda found: score_found(found, game.options))
    game = replace(game, name=name, notices=(*notices, *game.notices))
    photographed = [one.index for one in game.ranking if one.result.corners is not None]
    return game if finished else with_progress(game, options, photographed)


def _score_latest(
    inputs: Sequence[Found], options: Options, outgrown: Collection[Shown]
) -> GameResult:
    kingdoms = settle_inputs(inputs, options, outgrown)
    entries, oddities = line_up(inputs, kingdoms)
    if any(entry.correction for entry in entries):
        entries = settle_again(entries, kingdoms, options)
    game = rank_game([_entrant(entry, inputs[entry.source]) for entry in entries], options)
    results = _with_repeats_flagged(game, [inputs[entry.source].player for entry in entries])
    if missing := game.options.ruleset.not_in_photos:
        unread = Problem("pieces_not_read", missing, needs_review=True)
        results = [
            _with_problem(result, unread) if entry.is_read else result
            for entry, result in zip(entries, results, strict=True)
        ]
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
    return replace(game, inputs=scored, ranking=ranking, notices=tuple(oddities))


def score_found(found: Found, options: Options) -> ScoreResult:
    """Score one input by itself. Its kingdoms carry the rules that they break together."""
    game = score_inputs([found], options, finished=True)
    (scored,) = game.inputs
    kingdoms = list(scored.kingdoms)
    for problem in game.problems:
        # A photo need not be one game, so it may show any number of kingdoms, and twins.
        if problem.code not in (ProblemCode.SAME_KINGDOM, ProblemCode.TOO_MANY_PLAYERS):
            for index in problem.kingdoms or range(len(kingdoms)):
                kingdoms[index] = _with_problem(kingdoms[index], problem)
    return replace(scored, kingdoms=tuple(kingdoms))


def check_artwork(ruleset: Ruleset) -> None:
    """Raises `ScorerError` if photos of this game cannot be read."""
    if not ruleset.has_known_artwork:
        raise ScorerError("no_kingdom", _UNKNOWN_ARTWORK.filled(game=ruleset.title))


def _if_readable(found: Found, ruleset: Ruleset) -> Found:
    """Drop what the camera made of artwork that it does not know. A typed correction stays."""
    was_looked_at = found.readings or (found.error and found.error.code == "no_kingdom")
    try:
        check_artwork(ruleset)
    except ScorerError as error:
        if was_looked_at:
            failure = None if found.corrections else error
            return replace(found, readings=(), left_out=(), spares=(), error=failure)
    return found


def _entrant(entry: Entry, found: Found) -> Entrant:
    if entry.seen and entry.is_read:
        settled = entry.seen.settled
        return Entrant(
            entry.kingdom, causes=settled.causes, possibilities=Possibilities.of(settled)
        )
    return Entrant(entry.kingdom, typed=True, bare_total=found.bare_total)


def _typed_squares(inputs: Sequence[Found]) -> set[Square]:
    kingdoms = [found.typed for found in inputs if found.typed]
    kingdoms += [one.kingdom for found in inputs for one in found.corrections]
    return {square for kingdom in kingdoms for _, square in kingdom.squares()}


def _with_problem(result: KingdomResult, problem: Problem) -> KingdomResult:
    return replace(result, shared_problems=tuple(dict.fromkeys([*result.shared_problems, problem])))


def _with_repeats_flagged(game: GameResult, players: Sequence[str | None]) -> list[KingdomResult]:
    """The results in order, with a review for named players who have the very same kingdom."""
    results = [standing.result for standing in game.in_order]
    for problem in game.problems if any(players) else ():
        if problem.code == ProblemCode.SAME_KINGDOM:
            for index in problem.kingdoms:
                results[index] = _with_problem(results[index], replace(problem, needs_review=True))
    return results


def _input_result(
    inputs: Sequence[Found],
    index: int,
    left_out: "tuple[LeftOut, ...]",
    scored: Sequence[tuple[Entry, KingdomResult]],
) -> ScoreResult:
    """The part of a game that comes from input `index`."""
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
